#include "views/diff.hpp"

#include <algorithm>

#include "analysis/at_cursor.hpp"
#include "analysis/causes.hpp"
#include "base/strings.hpp"
#include "history/reason.hpp"
#include "history/stays.hpp"

namespace statescope::detail {
namespace {

// The frames in which either run had the machine muted, or would have had.
std::vector<FrameRange> MutedInEither(const History& own, const History& other, const MachineLog& machine) {
  std::vector<FrameRange> muted = own.MutedFrames(machine);
  for (const FrameRange frames : own.MutedFrames(machine, other.rules)) muted.push_back(frames);
  return muted;
}

// Returns the first visit of each series from which both are whole.
std::pair<std::size_t, std::size_t> LineUp(const MachineLog& of_a, const MachineLog& of_b, bool was_muted,
                                           Timing timing) {
  const Series& a = of_a.visits;
  const Series& b = of_b.visits;
  const auto is_uncounted = [](const MachineLog& of) {
    return of.visits.IsLostAtMost() || (of.visits.Lost() == 0 && LacksItsStart(of));
  };
  if (was_muted || is_uncounted(of_a) || is_uncounted(of_b)) {
    // Nothing says how many visits are missing, so only the frames can line the runs up.
    const auto gap_end = [](const MachineLog& of) {
      return !LacksItsStart(of) ? 0 : of.visits.empty() ? kNever : EndOf(of.visits[0].Frame());
    };
    const Moment end = std::max(gap_end(of_a), gap_end(of_b));
    if (end != 0 && timing == Timing::Ignore) return {a.size(), b.size()};
    return {a.CountUntil(end), b.CountUntil(end)};
  }
  // Lost() counts from the machine's first transition in both runs, so skipping the larger count lines them up.
  const auto skip = [start = std::max(a.Lost(), b.Lost())](const Series& of) {
    return static_cast<std::size_t>(std::min<std::uint64_t>(start - of.Lost(), of.size()));
  };
  return {skip(a), skip(b)};
}

class Comparer {
 public:
  Comparer(const History& a, const History& b, DiffOptions options)
      : m_a(a), m_b(b), m_timing(options.timing), m_values(options.values) {}

  void Compare(const MachineLog* a, const MachineLog* b) {
    if (a == nullptr || b == nullptr) return CompareLone(a, b);
    m_muted = MutedInEither(m_a, m_b, *a);
    result.has_muted |= !m_muted.empty();
    auto [i, j] = LineUp(*a, *b, !m_muted.empty(), m_timing);
    if (m_muted.empty() || a->visits.Lost() + b->visits.Lost() != 0)
      result.skipped += std::max(a->visits.Lost() + i, b->visits.Lost() + j);
    result.is_skipped_at_most |= a->visits.IsLostAtMost() || b->visits.IsLostAtMost();
    for (;; ++i, ++j, ++result.compared) {
      i = NextUnmuted(a->visits, i);
      j = NextUnmuted(b->visits, j);
      if (i == a->visits.size() || j == b->visits.size() || !Same(a->visits[i], b->visits[j])) break;
    }
    const Moment at =
        std::min(i < a->visits.size() ? a->visits[i].at : kNever, j < b->visits.size() ? b->visits[j].at : kNever);
    // Without the frames to go by, nothing says which visits match after a mute.
    const auto reaches_mute = [&](const Series& visits, std::size_t index) {
      return FirstMutedFrame() <= (index < visits.size() ? visits[index].Frame() : kLastFrame - 1);
    };
    const bool is_unsure = m_timing == Timing::Ignore && (reaches_mute(a->visits, i) || reaches_mute(b->visits, j));
    if (at != kNever && !is_unsure) Consider({{a, i}, {b, j}, at});
    if (m_values) CompareValues(*a, *b);
  }

  RunComparison result;

 private:
  struct Value {
    Moment at;
    std::string text;
  };
  struct Values {
    std::uint64_t whole_from = 0;  // No value has been dropped from this frame on.
    std::vector<Value> list;
  };

  std::size_t NextUnmuted(const Series& visits, std::size_t index) const {
    while (index < visits.size()) {
      const auto muted = std::find_if(
          m_muted.begin(), m_muted.end(),
          [frame = visits[index].Frame()](FrameRange range) { return range.first <= frame && frame <= range.last; });
      if (muted == m_muted.end()) break;
      index = visits.CountUntil(EndOf(muted->last));
    }
    return index;
  }

  std::uint64_t FirstMutedFrame() const {
    std::uint64_t first = kLastFrame;
    for (const FrameRange frames : m_muted) first = std::min(first, frames.first);
    return first;
  }

  static std::map<std::string, Values> ValuesOf(const History& history, const MachineLog& machine) {
    std::map<std::string, Values> values;
    const auto open = [&](const std::string& name, const Series& series) -> std::vector<Value>& {
      if (series.Lost() != 0) values[name].whole_from = series.empty() ? kLastFrame : series[0].Frame() + 1;
      return values[name].list;
    };
    for (const WatchLog* watch : machine.Watches()) {
      std::vector<Value>& list = open(std::string(history.TextOf(watch->name)), watch->samples);
      for (std::size_t i = 0; i < watch->samples.size(); ++i) {
        const Event sample = watch->samples[i];
        const bool is_real = watch->kind == ValueKind::Real || watch->kind == ValueKind::Float;
        list.push_back({sample.at, is_real ? Shortest(*watch, sample) : ValueText(history, *watch, sample)});
      }
    }
    for (const auto& [name, series] : {std::pair("a note", &machine.Marks()), {"a reason", &machine.visits}}) {
      std::vector<Value>& list = open(name, *series);
      for (std::size_t i = 0; i < series->size(); ++i) {
        const Event event = (*series)[i];
        if (event.Kind() == EventKind::LinkedNote)
          list.push_back({event.at, "\"" + CauseIn(history, event).text + "\""});
        if (event.Text() != 0 && (event.IsVisit() || event.Kind() == EventKind::Note))
          list.push_back({event.at, "\"" + ReadReason(history, event.Text()).Text() + "\""});
      }
    }
    return values;
  }

  // Formats the sample with just enough digits to tell it from every other number.
  static std::string Shortest(const WatchLog& watch, const Event& sample) {
    const double number = watch.NumberOf(sample);
    return watch.kind == ValueKind::Float ? ShortestDecimal(static_cast<float>(number)) : ShortestDecimal(number);
  }

  void CompareValues(const MachineLog& a, const MachineLog& b) {
    std::map<std::string, Values> of_a = ValuesOf(m_a, a);
    std::map<std::string, Values> of_b = ValuesOf(m_b, b);
    for (const auto& [name, values] : of_b) of_a[name];
    for (const auto& [name, values] : of_a) {
      const std::vector<Value>& other = of_b[name].list;
      const auto is_known = [from = std::max(values.whole_from, of_b[name].whole_from)](const Value& value) {
        return FrameOf(value.at) >= from;
      };
      const auto [i, j] = std::mismatch(
          std::find_if(values.list.begin(), values.list.end(), is_known), values.list.end(),
          std::find_if(other.begin(), other.end(), is_known), other.end(), [&](const Value& x, const Value& y) {
            return x.text == y.text && (m_timing == Timing::Ignore || FrameOf(x.at) == FrameOf(y.at));
          });
      const Moment at = std::min(i != values.list.end() ? i->at : kNever, j != other.end() ? j->at : kNever);
      // A value that changed during a mute is recorded late, so values are compared only up to the first mute.
      if (FrameOf(at) >= FirstMutedFrame()) continue;
      const bool lasts = name != "a note" && name != "a reason";
      const auto text = [&](const std::vector<Value>& list, auto place) -> std::string {
        if (place != list.end() && (m_timing == Timing::Ignore || FrameOf(place->at) == FrameOf(at)))
          return place->text;
        return lasts && place != list.begin() ? (place - 1)->text : "none";
      };
      Consider({{&a, a.visits.CountBefore(StartOf(FrameOf(at)))},
                {&b, b.visits.CountBefore(StartOf(FrameOf(at)))},
                at,
                name + " is " + text(values.list, i) + " against " + text(other, j)});
    }
  }

  void CompareLone(const MachineLog* a, const MachineLog* b) {
    const MachineLog& lone = a != nullptr ? *a : *b;
    const History& own = a != nullptr ? m_a : m_b;
    const History& other = a != nullptr ? m_b : m_a;
    const TextId name = other.store.texts.Find(own.NameOf(lone));
    const bool was_dropped = other.machines.dropped_machines != 0 && !lone.IsLive() &&
                             (name == 0 || other.store.texts.Namesakes(name) > lone.ordinal);
    // A rewind makes a forgotten machine again, and that one's frame of birth is then no longer its own.
    const auto is_rewound_past = [&](const TimeJump& jump) { return jump.rewound_from != 0 && jump.at >= lone.born; };
    const auto may_have_remade = [&](const History& run) {
      return run.MayHaveDroppedUnborn() && std::any_of(run.time_jumps.begin(), run.time_jumps.end(), is_rewound_past);
    };
    if (!MutedInEither(own, other, lone).empty()) {
      result.has_muted = true;
    } else if (was_dropped) {
      result.skipped += lone.visits.size();
    } else if (may_have_remade(own) || may_have_remade(other)) {
      ++result.unpaired;
    } else {
      Consider({{a, 0}, {b, 0}, lone.visits.empty() ? lone.born : lone.visits[0].at});
    }
  }

  bool Same(const Event& a, const Event& b) const {
    return m_a.names.NameOf(m_a.names.StateAt(a.Where())) == m_b.names.NameOf(m_b.names.StateAt(b.Where())) &&
           (m_timing == Timing::Ignore || a.Frame() == b.Frame());
  }

  void Consider(const Difference& difference) {
    if (!result.first || difference.at < result.first->at) result.first = difference;
  }

  const History& m_a;
  const History& m_b;
  Timing m_timing;
  bool m_values;
  std::vector<FrameRange> m_muted;  // For the machine that is being compared.
};

}  // namespace

RunComparison CompareRuns(const History& a, const History& b, DiffOptions options) {
  Comparer comparer(a, b, options);
  const MachinePairs machines = PairMachines(a, b, options.timing);
  comparer.result.unpaired = machines.unpaired;
  for (const auto& [of_a, of_b] : machines.pairs) comparer.Compare(of_a, of_b);
  return comparer.result;
}

}  // namespace statescope::detail
