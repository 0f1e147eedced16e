#include "history/conditions.hpp"

#include <cmath>

#include "base/strings.hpp"

namespace statescope::detail {
namespace {

constexpr std::ptrdiff_t kLogBytes = Heap::Cost(sizeof(ConditionLog));

ConditionLog* FindLog(const MachineLog& machine, ConditionId condition) {
  ConditionLog* log = machine.conditions;
  while (log != nullptr && log->id != condition) log = log->next;
  return log;
}

}  // namespace

ConditionInfo ConditionInfo::Read(ByteReader& in, std::size_t site_count) {
  return {std::string(in.String(kMaxTextBytes)), in.Number<SiteId>(site_count - 1), in.Choice(Comparison::Unequal),
          in.Choice(ValueKind::Float), in.Choice(ValueKind::Float)};
}

ConditionBook::ConditionBook(std::size_t history_budget)
    : store(history_budget / 2 + history_budget / 16), m_history_budget(history_budget) {}

ConditionId ConditionBook::Find(const ConditionInfo& info) const {
  const auto found = m_ids.find(info);
  return found != m_ids.end() ? found->second : ConditionId{0};
}

void ConditionBook::Define(ConditionInfo info) {
  if (m_infos.size() == kCapacity) return;
  const std::size_t bytes = 2 * (sizeof info + info.text.size()) + 4 * sizeof(void*);
  m_info_bytes += bytes;
  store.Charge(static_cast<std::ptrdiff_t>(bytes));
  m_ids.emplace(info, static_cast<ConditionId>(m_infos.size()));
  m_infos.push_back(std::move(info));
}

// Each series keeps its last four events however full the budget is, so the number of logs needs a limit too.
bool ConditionBook::IsFull() const {
  return m_log_count * (kLogBytes + ConditionLog::kSeriesCount * 5 * sizeof(Event)) >
         (store.Budget() - m_withheld) / 4 * 3;
}

ConditionLog* ConditionBook::LogOf(MachineLog& machine, ConditionId condition) {
  ConditionLog** link = &machine.conditions;
  std::size_t count = 0;
  for (; *link != nullptr; link = &(*link)->next, ++count) {
    if ((*link)->id == condition) return *link;
  }
  if (count == ConditionLog::kMostPerMachine || IsFull()) {
    has_refused = true;
    return nullptr;
  }
  ++m_log_count;
  store.Charge(kLogBytes);
  return *link = store.heap.New<ConditionLog>(condition, m_infos[condition]);
}

std::optional<bool> ConditionBook::LastResult(const MachineLog& machine, ConditionId condition) {
  const ConditionLog* const log = FindLog(machine, condition);
  for (std::size_t i = log != nullptr ? log->outcomes.size() : 0; i > 0; --i) {
    if (log->OutcomeAt(i - 1) != Outcome::Unreached) return log->OutcomeAt(i - 1) == Outcome::True;
  }
  return std::nullopt;
}

void ConditionBook::Add(MachineLog& machine, const Check& check, Moment now) {
  ConditionLog* const log = LogOf(machine, check.condition);
  if (log == nullptr) return;
  Series& outcomes = log->outcomes;
  if (check.gap > 1) Close(*log, FrameOf(now) - std::min(FrameOf(now), check.gap));
  now = std::max(now, log->recorded);
  log->recorded = now;
  log->key = machine.status.key;
  // If the condition was closed in this frame or the last, it missed no frame, so the Unreached event is removed.
  if (!outcomes.empty() && !log->IsOpen() && outcomes.back().Frame() + 1 >= FrameOf(now)) store.Pop(outcomes);
  const auto outcome = static_cast<std::uint64_t>(check.holds ? Outcome::True : Outcome::False);
  const bool is_new_stay = log->closest.stay != machine.status.entered;
  if (outcomes.empty() || outcomes.back().data != outcome || outcomes.back().at < machine.status.entered)
    store.Push(outcomes, {now, outcome});
  if (check.is_untracked) Close(*log, FrameOf(now));

  const ConditionInfo& info = m_infos[check.condition];
  if (!info.HasOperands()) return;
  AddOperand(log->left, check.left, now);
  AddOperand(log->right, check.right, now);
  if (check.holds || !info.HasDistance()) return;
  const double best =
      std::abs(ValueView{info.left, log->closest.left}.Number() - ValueView{info.right, log->closest.right}.Number());
  if (is_new_stay || std::abs(check.left.Number() - check.right.Number()) < best || std::isnan(best))
    log->closest = {machine.status.entered, now, check.left.bits, check.right.bits};
}

void ConditionBook::AddOperand(Series& series, const ValueView& value, Moment now) {
  if (!series.HoldsText()) {
    if (series.empty() || series.back().data != value.bits) store.Push(series, {now, value.bits});
    return;
  }
  const bool is_same = !series.empty() && series.back().data >> 24 == (value.bits << 24 >> 24) &&
                       store.texts[series.back().Text()] == value.text;
  if (!is_same) store.Push(series, {now, value.bits << 24 | store.Keep(value.text)});
}

void ConditionBook::Close(ConditionLog& log, std::uint64_t last_frame) {
  if (!log.IsOpen()) return;
  log.recorded = std::max(log.recorded, StartOf(last_frame));
  store.Push(log.outcomes, {log.recorded, static_cast<std::uint64_t>(Outcome::Unreached)});
}

void ConditionBook::Close(MachineLog& machine, MachineKey key, ConditionId condition, std::uint64_t last_frame) {
  ConditionLog* const log = FindLog(machine, condition);
  if (log != nullptr && log->key == key) Close(*log, last_frame);
}

void ConditionBook::CloseStale(MachineLog& machine) {
  for (ConditionLog* log = machine.conditions; log != nullptr; log = log->next) {
    if (log->key != machine.status.key) Close(*log, FrameOf(log->recorded));
  }
}

void ConditionBook::CutBack(MachineLog& machine, Moment cut) {
  if (!machine.IsLive()) cut = std::min(cut, EndOf(FrameOf(machine.ended)));
  for (ConditionLog* log = machine.conditions; log != nullptr; log = log->next) {
    for (std::size_t i = 0; i < ConditionLog::kSeriesCount; ++i) store.DropFrom(log->SeriesAt(i), cut + 1);
    if (log->closest.at > cut) log->closest = {};
    log->recorded = std::min(log->recorded, cut & ~Moment{1});
    Close(*log, FrameOf(cut));
  }
}

void ConditionBook::Merge(MachineLog& target, MachineLog& source) {
  for (ConditionLog* log = source.conditions; log != nullptr; log = log->next) {
    ConditionLog* const kept = LogOf(target, log->id);
    if (kept == nullptr) continue;
    for (std::size_t i = 0; i < ConditionLog::kSeriesCount; ++i) store.Merge(kept->SeriesAt(i), log->SeriesAt(i));
    kept->key = log->key;
    kept->recorded = std::max(kept->recorded, log->recorded);
  }
}

void ConditionBook::Forget(MachineLog& machine) {
  while (ConditionLog* const log = machine.conditions) {
    machine.conditions = log->next;
    for (std::size_t i = 0; i < ConditionLog::kSeriesCount; ++i) store.Clear(log->SeriesAt(i));
    store.heap.Delete(log);
    store.Charge(-kLogBytes);
    --m_log_count;
  }
}

bool ConditionBook::FitBeside(const Store& transitions) {
  if (m_log_count == 0) return true;
  const std::size_t spare = transitions.Budget() - std::min(transitions.Budget(), transitions.Bytes());
  const std::size_t withheld = m_history_budget / 2 - std::min(m_history_budget / 2, spare);
  store.Charge(static_cast<std::ptrdiff_t>(withheld - std::exchange(m_withheld, withheld)));
  store.Tidy();
  return store.Trim() && m_log_count * 2 * kLogBytes < (store.Budget() - m_withheld) / 2;
}

}  // namespace statescope::detail
