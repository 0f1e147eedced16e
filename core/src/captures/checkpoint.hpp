// All of History at one moment, as the sections of a capture. It can be written in any number of steps, and History may
// change between them.
//
// The tables and the short series are written at once. Most events lie in blocks, which never change, so the checkpoint
// only lists their addresses, and leases them from the store.
#pragma once

#include <vector>

#include "captures/scene_encoder.hpp"
#include "captures/sections.hpp"
#include "history/history.hpp"

namespace statescope::detail {

class Checkpoint {
 public:
  // A good size for one call to Write(), since it takes little memory.
  static constexpr std::size_t kPieceBytes = 256 << 10;

  // Writes the tables and the short series to `out`.
  Checkpoint(const History& history, SectionWriter& out) : Checkpoint(history, history.machines.InOrder(), out) {}

  // Writes about that many more bytes, and returns whether nothing is left. The caller then writes the END section.
  bool Write(std::size_t bytes, SectionWriter& out);
  // About how many bytes are left for Write() once this has been made.
  std::size_t Bytes() const { return m_bytes; }
  // Whether the store has ended the lease on the blocks. A stale checkpoint must not be written any further.
  bool IsStale() const { return !*m_events_lease || !*m_conditions_lease; }

 private:
  // One series that has blocks. Its heading and its packed tail lie in m_packed, and its blocks in m_blocks.
  struct Part {
    std::uint32_t blocks;
    std::uint16_t tail_bytes;
    std::uint8_t heading_bytes;
    std::uint8_t skipped;
  };

  Checkpoint(const History& history, const std::vector<const MachineLog*>& machines, SectionWriter& out);
  void Add(const Series& series, std::initializer_list<std::uint64_t> heading, SectionWriter& out);
  // Returns how many bytes it wrote.
  std::size_t WriteItem(SectionWriter& out);

  std::shared_ptr<const bool> m_events_lease;
  std::shared_ptr<const bool> m_conditions_lease;
  std::vector<Part> m_parts;
  PagedVector<char> m_packed;
  PagedVector<const Block*> m_blocks;
  std::size_t m_next_part = 0;
  std::size_t m_next_packed = 0;
  std::size_t m_next_block = 0;
  SceneEncoder m_scene;  // It is written last, so a file that is cut off loses pictures before it loses events.
  std::size_t m_bytes;
};

// The sections of a whole capture.
std::string EncodeHistory(const History& history);

}  // namespace statescope::detail
