#include "views/diff.hpp"

#include <algorithm>

#include "analysis/at_cursor.hpp"
#include "analysis/causes.hpp"
#include "base/strings.hpp"
#include "history/reason.hpp"

namespace statescope::detail {
namespace {

using Identity = std::pair<std::string_view, std::uint32_t>;
using Pair = std::pair<const MachineLog*, const MachineLog*>;

// Returns the first visit of each series from which both are whole.
std::pair<std::size_t, std::size_t> LineUp(const Series& a, const Series& b) {
  if (a.IsLostAtMost() || b.IsLostAtMost()) {
    // The counts of dropped visits are not known, so only the frames can line the runs up.
    const auto gap_end = [](const Series& of) {
      return of.Lost() == 0 ? 0 : of.empty() ? kNever : EndOf(of[0].Frame());
    };
    const Moment end = std::max(gap_end(a), gap_end(b));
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
    auto [i, j] = LineUp(a->visits, b->visits);
    result.skipped += std::max(a->visits.Lost() + i, b->visits.Lost() + j);
    result.is_skipped_at_most |= a->visits.IsLostAtMost() || b->visits.IsLostAtMost();
    for (; i < a->visits.size() && j < b->visits.size() && Same(a->visits[i], b->visits[j]); ++i, ++j)
      ++result.compared;
    const Moment at =
        std::min(i < a->visits.size() ? a->visits[i].at : kNever, j < b->visits.size() ? b->visits[j].at : kNever);
    if (at != kNever) Consider({{a, i}, {b, j}, at});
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
      if (at == kNever) continue;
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
    const History& other = a != nullptr ? m_b : m_a;
    const TextId name = other.store.texts.Find((a != nullptr ? m_a : m_b).NameOf(lone));
    const bool was_dropped = other.machines.dropped_machines != 0 && !lone.IsLive() &&
                             (name == 0 || other.store.texts.Namesakes(name) > lone.ordinal);
    if (was_dropped) {
      result.skipped += lone.visits.size();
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
};

}  // namespace

RunComparison CompareRuns(const History& a, const History& b, DiffOptions options) {
  std::map<Identity, Pair> pairs;
  for (const MachineLog* machine : a.machines.InOrder()) pairs[{a.NameOf(*machine), machine->ordinal}].first = machine;
  for (const MachineLog* machine : b.machines.InOrder()) pairs[{b.NameOf(*machine), machine->ordinal}].second = machine;
  Comparer comparer(a, b, options);
  for (const auto& [identity, pair] : pairs) comparer.Compare(pair.first, pair.second);
  return comparer.result;
}

}  // namespace statescope::detail
