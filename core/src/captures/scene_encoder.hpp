#pragma once

#include <vector>

#include "captures/sections.hpp"
#include "history/history.hpp"

namespace statescope::detail {

// Encodes the positions and pictures that History has when this is made, a piece at a time. History may change between
// the pieces. What it thins meanwhile is left out, and the records that follow the checkpoint supply the other changes.
class SceneEncoder {
 public:
  SceneEncoder(const History& history, const std::vector<const MachineLog*>& machines);

  // About how many bytes it will write in all.
  std::size_t Bytes() const { return m_bytes; }
  bool IsDone() const { return m_next_machine == m_machines.size() && m_next_picture == m_pictures.size(); }
  // Returns how many bytes it wrote.
  std::size_t EncodePiece(SectionWriter& out);

 private:
  std::size_t EncodePositions(SectionWriter& out);

  const History& m_history;
  std::uint64_t m_frame;
  std::vector<MachineId> m_machines;
  std::size_t m_next_machine = 0;
  std::optional<std::uint64_t> m_written_until;  // The last frame that was written of that machine.
  std::vector<std::weak_ptr<const Picture>> m_pictures;
  std::size_t m_next_picture = 0;
  std::size_t m_bytes = 0;
};

}  // namespace statescope::detail
