#include "captures/checkpoint.hpp"

#include <algorithm>

#include "captures/fields.hpp"
#include "captures/tables.hpp"

namespace statescope::detail {

Checkpoint::Checkpoint(const History& history, const std::vector<const MachineLog*>& machines, SectionWriter& out)
    : m_events_lease(history.store.LeaseBlocks()),
      m_conditions_lease(history.machines.conditions.store.LeaseBlocks()),
      m_scene(history, machines),
      m_bytes(m_scene.Bytes()) {
  EncodeTables(history, machines, out);
  m_blocks.reserve(history.store.BlockCount() + history.machines.conditions.store.BlockCount());
  const auto number = [](auto kind) { return static_cast<std::uint64_t>(kind); };
  const auto add_if_used = [&](const Series& series, std::initializer_list<std::uint64_t> heading) {
    if (!series.empty() || series.Lost() != 0) Add(series, heading, out);
  };

  for (const MachineLog* machine : machines) {
    add_if_used(machine->visits, {machine->id, number(SeriesKind::Visits)});
    add_if_used(machine->Marks(), {machine->id, number(SeriesKind::Marks)});
    // A watch is written even if a resimulation has emptied it, so that it keeps its place among the others.
    for (const WatchLog* watch : machine->Watches())
      Add(watch->samples, {machine->id, number(SeriesKind::Watch), watch->name, number(watch->kind)}, out);
    for (ConditionLog* log = machine->conditions; log != nullptr; log = log->next) {
      for (std::size_t i = 0; i < ConditionLog::kSeriesCount; ++i)
        add_if_used(log->SeriesAt(i), {machine->id, number(SeriesKind::Condition), log->id, i});
    }
  }
  m_bytes += m_packed.size();
}

void Checkpoint::Add(const Series& series, std::initializer_list<std::uint64_t> heading, SectionWriter& out) {
  char numbers[6 * kLongestNumber];
  char* end = numbers;
  for (const std::uint64_t number : heading) end = PutNumber(end, number);
  end = PutNumber(PutNumber(end, series.Lost()), series.SiteBefore(0) + (series.IsLostAtMost() ? kLostAtMost : 0));
  const std::string_view start(numbers, static_cast<std::size_t>(end - numbers));

  const std::size_t blocks = series.BlockCount();
  BlockBuffer buffer;
  std::string_view tail;
  if (!series.empty()) {
    const std::size_t first = blocks != 0 ? 0 : series.m_skipped;
    const Block header(series.m_tail + first, series.m_tail_size - first);
    header.Write(series.m_tail + first, buffer.bytes);
    tail = {buffer.bytes, header.Bytes()};
  }
  // A series that is left for later gets an empty item now, which keeps a machine's watches in their order.
  const bool is_written_now = blocks == 0 && !tail.empty();
  out.Item(tag::kBlocks).Raw(start).Number(0).Number(is_written_now).Raw(is_written_now ? tail : std::string_view());
  if (blocks == 0) return;

  for (const std::string_view bytes : {start, tail}) m_packed.insert(m_packed.end(), bytes.begin(), bytes.end());
  for (std::size_t i = 0; i < blocks; ++i) m_blocks.push_back(&series.BlockAt(i));
  m_bytes += series.m_blocks->block_bytes;
  m_parts.push_back({static_cast<std::uint32_t>(blocks), static_cast<std::uint16_t>(tail.size()),
                     static_cast<std::uint8_t>(start.size()), series.m_skipped});
}

bool Checkpoint::Write(std::size_t bytes, SectionWriter& out) {
  STATESCOPE_ASSERT(!IsStale());
  std::size_t written = 0;
  while (written < bytes && m_next_part < m_parts.size()) written += WriteItem(out);
  while (written < bytes && !m_scene.IsDone()) written += m_scene.EncodePiece(out);
  return m_next_part == m_parts.size() && m_scene.IsDone();
}

// A long series takes several items, so that a section stays small.
std::size_t Checkpoint::WriteItem(SectionWriter& out) {
  constexpr std::uint32_t kMostBlocks = 64;
  Part& part = m_parts[m_next_part];
  const std::string_view packed(m_packed.data() + m_next_packed, m_packed.size() - m_next_packed);
  const std::uint32_t blocks = std::min(part.blocks, kMostBlocks);
  part.blocks -= blocks;
  const std::string_view tail = packed.substr(part.heading_bytes, part.blocks == 0 ? part.tail_bytes : 0);

  ByteWriter& item = out.Item(tag::kBlocks);
  const std::size_t start = item.Bytes().size();
  item.Raw(packed.substr(0, part.heading_bytes)).Number(std::exchange(part.skipped, 0));
  item.Number(blocks + (tail.empty() ? 0 : 1));
  for (std::uint32_t i = 0; i < blocks; ++i) item.Raw(m_blocks[m_next_block++]->View());
  item.Raw(tail);
  if (part.blocks == 0) {
    m_next_packed += std::size_t{part.heading_bytes} + part.tail_bytes;
    ++m_next_part;
  }
  return item.Bytes().size() - start;
}

std::string EncodeHistory(const History& history) {
  SectionWriter out;
  Checkpoint checkpoint(history, out);
  out.Reserve(checkpoint.Bytes());
  checkpoint.Write(SIZE_MAX, out);
  out.Item(tag::kEnd);
  return out.Take();
}

}  // namespace statescope::detail
