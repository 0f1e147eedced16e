#pragma once

#include <optional>

#include "history/history.hpp"

namespace statescope::detail {

// What it takes to cut History back to the end of a frame. Events need no copy: the later ones are dropped.
class Bookmark {
 public:
  explicit Bookmark(const History& history);

  void Restore(History& history) const;
  std::size_t Bytes() const;

  void Write(ByteWriter& out) const;
  // Empty unless it is a sound bookmark in this History's past.
  static std::optional<Bookmark> Read(ByteReader& in, const History& history);

 private:
  // Enough to bring a machine back even if it has ended and been dropped since.
  struct Memo {
    MachineId id;
    MachineId parent;
    Moment born;
    TypeId type;
    std::uint32_t ordinal;
    std::uint32_t number;
    Status status;
    std::string name;
    std::string reason;
  };

  Bookmark() = default;
  static void Revive(History& history, const Memo& memo);

  Moment m_at = 0;
  Moment m_loaded_at = kNever;
  MachineId m_scanned_to = 0;
  std::vector<Memo> m_machines;  // In order of creation.
  std::vector<StateStats> m_stats;
  std::vector<ProblemEntry> m_problems;
  std::uint64_t m_unlisted_problems = 0;
};

}  // namespace statescope::detail
