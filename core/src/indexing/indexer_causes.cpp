// The records that say why: conditions, and links between machines.
#include "history/labels.hpp"
#include "history/linked_note.hpp"
#include "indexing/indexer.hpp"

namespace statescope::detail {

void Indexer::AddCheck(MachineLog& machine, Record record) {
  ConditionBook& book = m_history.machines.conditions;
  const std::uint32_t argument = record.Argument();
  const auto id = static_cast<ConditionId>(argument);
  if (id == 0 || id >= book.Infos().size() || machine.muted) return;
  machine.status.has_values = true;
  const ConditionInfo& info = book.Infos()[id];
  ByteReader tail(record.tail);
  Check check{id,
              (argument & kHolds) != 0,
              (argument & kUntracked) != 0,
              argument >> kGapShift,
              {info.left, tail.Fixed(8)},
              {info.right, tail.Fixed(8)}};
  if (!tail.AtEnd()) {
    check.left.text = tail.Raw(tail.Fixed(1));
    check.right.text = Cut(tail.Rest());
  }
  if (problems.listener != nullptr && ConditionBook::LastResult(machine, id) == !check.holds)
    problems.listener->ConditionChanged(machine, info, check);
  book.Add(machine, check, m_history.Tick());
}

void Indexer::CloseCondition(const Record& record) {
  const MachineKey key = KeyOf(record.stamp);
  if (MachineLog* const machine = m_history.machines.ById(LinkedId(key))) {
    const std::uint64_t last_frame =
        std::min(ByteReader(record.tail).Fixed(8), FrameOf(std::min(m_history.Now(), machine->ended)));
    m_history.machines.conditions.Close(*machine, key, static_cast<ConditionId>(record.Argument()), last_frame);
    ++m_history.revision;
  }
}

// The id of the machine with that key. An ended machine cannot be found by key, so its id is taken to be the key.
MachineId Indexer::LinkedId(MachineKey key) const {
  const MachineLog* const live = m_history.machines.ByKey(key);
  return live != nullptr ? live->id : IdFor(key);
}

std::string Indexer::LinkedLabel(MachineKey key, std::string_view fallback) const {
  if (const MachineLog* const known = m_history.machines.ById(LinkedId(key))) return LabelOf(m_history, *known);

  if (!fallback.empty()) return std::string(fallback);
  return key == MachineKey::Null ? "nobody" : "a machine that is not recorded";
}

void Indexer::AddLinkedNote(MachineLog& machine, const Record& record) {
  ByteReader tail(record.tail);
  const MachineKey key{tail.Fixed(8)};
  const std::string_view text = tail.Raw(record.Argument() % kHearsOfUpdate);
  const std::string label = LinkedLabel(key, tail.Rest());

  AddMark(machine, EventKind::LinkedNote, 0, m_history.store.Keep(LinkedNote{text, label, LinkedId(key)}.Packed()),
          (record.Argument() & kHearsOfUpdate) != 0 ? LinkedNote::kUntilUpdate : 1);
}

void Indexer::NoteUpdate(MachineLog& machine) {
  const Series& marks = machine.Marks();
  const std::size_t first = LinkedNote::FirstAwaiting(marks, machine.status.entered);
  if (first == marks.size()) return;
  m_history.store.Change(machine.extras->marks, first, [&](Event mark) {
    if (!LinkedNote::AwaitsUpdate(mark)) return mark;
    const std::uint64_t frames = m_history.Frame() - std::min(m_history.Frame(), mark.Frame());
    return Event::Of(mark.at, mark.Kind(), mark.Where(), mark.Text(),
                     static_cast<std::uint16_t>(std::min<std::uint64_t>(frames, LinkedNote::kUntilUpdate - 1)));
  });
}

}  // namespace statescope::detail
