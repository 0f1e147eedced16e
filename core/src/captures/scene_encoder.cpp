#include "captures/scene_encoder.hpp"

#include <algorithm>

namespace statescope::detail {

SceneEncoder::SceneEncoder(const History& history, const std::vector<const MachineLog*>& machines)
    : m_history(history),
      m_frame(history.Frame()),
      m_pictures(history.pictures.All().begin(), history.pictures.All().end()) {
  constexpr std::size_t kUsualPositionBytes = 8;
  for (const auto& picture : history.pictures.All()) m_bytes += picture->bytes.size();
  if (history.machines.positions.Tracks().empty()) return;
  for (const MachineLog* machine : machines) {
    if (machine->track == nullptr) continue;
    m_machines.push_back(machine->id);
    m_bytes += machine->track->positions.size() * kUsualPositionBytes;
  }
}

std::size_t SceneEncoder::EncodePiece(SectionWriter& out) {
  if (m_next_machine != m_machines.size()) return EncodePositions(out);
  const std::shared_ptr<const Picture> picture = m_pictures[m_next_picture++].lock();
  if (!picture) return 0;
  // Each picture has a section to itself, so that damage to one loses only that one.
  out.Item(tag::kPicture).Number(picture->frame).Raw(picture->bytes);
  out.Close();
  return picture->bytes.size();
}

std::size_t SceneEncoder::EncodePositions(SectionWriter& out) {
  constexpr std::size_t kPositionsPerItem = 1024;
  constexpr std::size_t kLongestPosition = 20;
  const MachineLog* const machine = m_history.machines.ById(m_machines[m_next_machine]);
  const Track* const track = machine != nullptr ? machine->track : nullptr;
  const std::size_t first = track != nullptr && m_written_until ? track->CountUntil(*m_written_until) : 0;
  const std::size_t end = track != nullptr ? std::min(track->CountUntil(m_frame), first + kPositionsPerItem) : 0;
  if (first >= end) {
    ++m_next_machine;
    m_written_until.reset();
    return 0;
  }

  // A coordinate is stored as the bits in which it differs from the one before, which are few and low.
  char bytes[kPositionsPerItem * kLongestPosition];
  char* next = bytes;
  Position before{};
  const auto change = [](float a, float b) { return BitCast<std::uint32_t>(a) ^ BitCast<std::uint32_t>(b); };
  for (std::size_t i = first; i < end; ++i) {
    const Position& position = track->positions[i];
    const auto frames = static_cast<std::uint32_t>(position.frame - before.frame);
    next = PutNumber(next, frames << 2 | (position.is_at_change != 0 ? 2U : 0U) | position.has_gap);
    next = PutNumber(next, change(position.point.x, before.point.x));
    next = PutNumber(next, change(position.point.y, before.point.y));
    next = PutNumber(next, change(position.point.height, before.point.height));
    before = position;
  }
  out.Item(tag::kPositions)
      .Number(machine->id)
      .Number(end - first)
      .Raw({bytes, static_cast<std::size_t>(next - bytes)});
  m_written_until = std::uint64_t{before.frame};
  return static_cast<std::size_t>(next - bytes);
}

}  // namespace statescope::detail
