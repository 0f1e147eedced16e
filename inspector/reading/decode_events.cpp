#include "reading/decode_events.hpp"

#include "captures/fields.hpp"
#include "reading/field_reader.hpp"

namespace statescope::detail {
namespace {

bool HoldsSamples(SeriesKind kind) { return kind == SeriesKind::Watch || kind == SeriesKind::Condition; }

}  // namespace

bool EventDecoder::DecodeItem(std::string_view section, ByteReader& in) {
  if (section != tag::kBlocks && section != tag::kEvents && section != tag::kChecks) return false;
  const Target target = ReadTarget(section, in);
  if (in.Failed()) return true;
  if (section == tag::kBlocks) {
    DecodeBlocks(in, target);
  } else if (target.kind == SeriesKind::Loop) {
    DecodeLoop(in, target);
  } else {
    std::uint64_t frame = 0;
    for (auto count = in.Number(in.Rest().size()); count > 0 && !in.Failed(); --count)
      Add(in, target, ReadListed(in, target, frame));
  }
  return true;
}

Store& EventDecoder::StoreOf(const Target& target) const {
  return target.kind == SeriesKind::Condition ? m_history.machines.conditions.store : m_history.store;
}

EventDecoder::Target EventDecoder::ReadTarget(std::string_view section, ByteReader& in) {
  MachineTable& machines = m_history.machines;
  MachineLog* const machine = machines.ById(in.Number());
  Target target{section == tag::kChecks ? SeriesKind::Condition : in.Choice(SeriesKind::Condition), machine};
  if (machine == nullptr) {
    in.Fail();
    return target;
  }
  // The lowest bit of a Moment is a flag, so it is set here to allow an event with either value.
  target.latest = std::min(machine->ended | 1, EndOf(m_history.Frame()));
  if (target.kind == SeriesKind::Condition) {
    const auto id = in.Number<ConditionId>(machines.conditions.Infos().size() - 1);
    const auto index = in.Number<std::size_t>(ConditionLog::kSeriesCount - 1);
    if (id == 0) in.Fail();
    if (ConditionLog* const log = in.Failed() ? nullptr : machines.conditions.LogOf(*machine, id))
      target = {target.kind, machine, &log->SeriesAt(index), log->recorded, index == 0};
  } else if (target.kind == SeriesKind::Watch) {
    const std::string_view name = m_history.TextOf(m_texts[in.Number<std::size_t>(m_texts.size() - 1)]);
    WatchLog* const watch = machines.WatchOf(*machine, name, in.Choice(ValueKind::Link));
    if (watch == nullptr) in.Fail();
    if (watch != nullptr) target.series = &watch->samples;
  } else {
    target.series = target.kind == SeriesKind::Marks ? &machines.ExtrasOf(*machine).marks : &machine->visits;
  }

  const std::uint64_t lost = in.Number();
  const std::uint64_t gap = section != tag::kChecks ? in.Number() : 0;
  const std::uint64_t last_lost_site = gap & ~kLostAtMost;
  if (!HoldsSamples(target.kind) && last_lost_site >= m_history.names.Sites().size()) in.Fail();
  if (in.Failed() || target.series == nullptr) return target;
  // A series may be split over several items. In formats 1 and 2, an item that counts more lost events replaces the
  // earlier ones.
  if (lost > target.series->Lost()) StoreOf(target).Clear(*target.series);
  if (lost >= target.series->Lost())
    Store::SetLost(*target.series, lost, HoldsSamples(target.kind) ? SiteId{0} : static_cast<SiteId>(last_lost_site));
  if (section == tag::kBlocks && (gap & kLostAtMost) != 0) Store::SetLostAtMost(*target.series);
  return target;
}

void EventDecoder::DecodeBlocks(ByteReader& in, const Target& target) {
  auto skipped = in.Number<std::size_t>(Block::kMostEvents - 1);
  for (auto count = in.Number(); count > 0 && !in.Failed(); --count) {
    BlockBuffer buffer;
    const Block* const block = Block::Read(in.Rest(), buffer.bytes);
    if (block == nullptr) return in.Fail();
    in.Raw(block->Bytes());
    Event events[Block::kMostEvents];
    block->Unpack(events);
    for (std::size_t i = std::exchange(skipped, 0); i < block->Count(); ++i) Add(in, target, events[i]);
  }
}

Event EventDecoder::ReadListed(ByteReader& in, const Target& target, std::uint64_t& frame) const {
  const Moment at = StartOf(frame) + ReadMoment(in, m_history.Frame() - frame);
  frame = FrameOf(at);
  if (HoldsSamples(target.kind)) return {at, in.Fixed(8)};
  const EventKind kind = in.Choice(kLastEventKind);
  const auto site = in.Number<SiteId>();
  const auto text = in.Number<TextId>(Event::kLastText);
  return Event::Of(at, kind, site, text, in.Number<std::uint16_t>());
}

void EventDecoder::DecodeLoop(ByteReader& in, const Target& target) {
  constexpr std::size_t kLongestRound = 32;
  std::vector<Event> round;
  std::uint64_t frame = 0;
  for (auto count = in.Number(kLongestRound); count > 0; --count) round.push_back(ReadListed(in, target, frame));
  const auto frames = in.Number<std::uint32_t>();
  std::uint64_t count = in.Number(kLastFrame);
  m_looped_visits += count;
  if (round.empty() || frames == 0 || HasTooManyLoopedVisits()) return in.Fail();
  for (std::size_t i = 0; count > 0 && !in.Failed(); --count, i = i + 1 < round.size() ? i + 1 : 0) {
    Add(in, target, round[i]);
    round[i].at += StartOf(frames);
  }
}

bool EventDecoder::IsSound(const Target& target, const Event& event) const {
  const Moment flag = target.kind != SeriesKind::Condition ? WatchLog::kLate : 0;
  if (event.at > target.latest || (!target.series->empty() && (event.at | flag) < target.series->back().at))
    return false;
  if (HoldsSamples(target.kind))
    return !target.holds_outcomes || event.data <= static_cast<std::uint64_t>(Outcome::Unreached);
  const bool is_mark = target.kind == SeriesKind::Marks;
  const std::size_t sites = m_history.names.Sites().size();
  const bool has_other_site = is_mark && event.Kind() != EventKind::LinkedNote;
  return event.Kind() <= kLastEventKind && event.IsVisit() != is_mark && event.Where() < sites &&
         (!has_other_site || event.Extra() < sites);
}

void EventDecoder::Add(ByteReader& in, const Target& target, Event event) {
  if (in.Failed() || target.series == nullptr) return;
  if (!IsSound(target, event)) return in.Fail();
  Store& store = StoreOf(target);
  if (target.series->HoldsText()) {
    const std::vector<TextId>& texts = target.kind == SeriesKind::Condition ? m_operand_texts : m_texts;
    if (event.Text() >= texts.size()) return in.Fail();
    event.data = event.data - event.Text() + store.texts.Retain(texts[event.Text()]);
  }
  if (target.series == &target.machine->visits) return m_history.AddVisit(*target.machine, event);
  store.Push(*target.series, event);
}

}  // namespace statescope::detail
