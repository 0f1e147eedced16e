// Where each machine stood. A machine's track has one position for each frame in which it moved, so a machine that
// stands still adds nothing. Tracks live in the memory that the rest of History leaves spare, and never push out a
// transition: when that memory runs short, they are thinned. Thinning marks the position before each gap that it makes,
// so a reader can always tell "it stood here" from "it was here, and then somewhere that was not kept".
#pragma once

#include <vector>

#include "history/machine_log.hpp"

namespace statescope::detail {

// In the game's own units. It is also the tail of a Position record.
struct Point {
  bool operator==(const Point& other) const { return x == other.x && y == other.y && height == other.height; }
  bool IsFinite() const;

  float x = 0;
  float y = 0;
  float height = 0;
};

struct Position {
  static constexpr std::uint32_t kLastFrame = (1U << 30) - 1;

  Point point;
  std::uint32_t frame : 30;
  std::uint32_t has_gap : 1;       // The machine moved again before the next position, and that was not kept.
  std::uint32_t is_at_change : 1;  // The machine changed state here, so thinning keeps this position longer.
};

struct Track {
  // How many of the positions are from that frame or an earlier one.
  std::size_t CountUntil(std::uint64_t frame) const;

  std::vector<Position> positions;  // In order of frames. Going back may leave it empty.
  MachineLog* machine = nullptr;
  std::size_t place = 0;  // Its index in PositionBook::Tracks().
  // A copy of the last position, so that most moves need not read the vector's memory. While the track is empty, its
  // frame is Position::kLastFrame.
  Position latest{{}, Position::kLastFrame, 0, 0};
};

class PositionBook {
 public:
  static constexpr std::size_t kLongestTrack = 65536;

  explicit PositionBook(std::size_t history_budget) : m_budget(history_budget), m_allowance(history_budget / 2) {}
  PositionBook(const PositionBook&) = delete;
  PositionBook& operator=(const PositionBook&) = delete;
  ~PositionBook() = default;

  // The last call in a frame wins. Returns false if it changed nothing, since the machine was there already.
  bool Move(MachineLog& machine, std::uint64_t frame, Point point);
  // For the readers of captures. The position must be later than the machine's others.
  void Append(MachineLog& machine, Position position);
  // Drops the positions after that frame.
  void CutBack(MachineLog& machine, std::uint64_t frame);
  // The machine takes over the positions of a copy that has turned out to continue it.
  void Merge(MachineLog& machine, const MachineLog& copy);
  void Forget(MachineLog& machine);
  // Call once in each frame. It thins a few tracks if the rest of History has grown into their memory.
  void FitBeside(std::size_t history_bytes);

  const std::vector<Track*>& Tracks() const { return m_tracks; }
  std::size_t Bytes() const { return m_bytes; }

  std::uint64_t revision = 0;
  MachineId refused = 0;  // The first machine whose position was not a finite number.

 private:
  bool MoveInAnyCase(MachineLog& machine, std::uint64_t frame, Point point);
  Track& TrackOf(MachineLog& machine);
  // How many positions each track could hold if all held equally many.
  std::size_t FairShare() const;
  void MakeRoom(Track& track);
  void SetCapacity(Track& track, std::size_t capacity);
  void Thin(std::vector<Position>& positions);

  std::size_t m_budget;
  std::size_t m_allowance;
  std::size_t m_bytes = 0;
  std::vector<Track*> m_tracks;
  std::size_t m_turn = 0;
  std::vector<std::uint32_t> m_losses;  // Scratch space for Thin(), kept to save allocations.
};

}  // namespace statescope::detail
