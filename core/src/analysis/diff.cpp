#include "analysis/diff.hpp"

#include <algorithm>

namespace statescope::detail {
namespace {

using Identity = std::pair<std::string_view, std::uint32_t>;
using Pair = std::pair<const MachineLog*, const MachineLog*>;

class Comparer {
 public:
  Comparer(const History& a, const History& b, Timing timing) : m_a(a), m_b(b), m_timing(timing) {}

  void Compare(const MachineLog* a, const MachineLog* b) {
    if (a == nullptr || b == nullptr) return CompareLone(a, b);
    // Both counts start at the machine's first transition, whatever has been dropped since.
    const std::uint64_t start = std::max(a->visits.Lost(), b->visits.Lost());
    std::size_t i = static_cast<std::size_t>(std::min<std::uint64_t>(start - a->visits.Lost(), a->visits.size()));
    std::size_t j = static_cast<std::size_t>(std::min<std::uint64_t>(start - b->visits.Lost(), b->visits.size()));
    result.skipped += start;
    for (; i < a->visits.size() && j < b->visits.size() && Same(a->visits[i], b->visits[j]); ++i, ++j)
      ++result.compared;
    const Moment at =
        std::min(i < a->visits.size() ? a->visits[i].at : kNever, j < b->visits.size() ? b->visits[j].at : kNever);
    if (at != kNever) Consider({{a, i}, {b, j}, at});
  }

  Comparison result;

 private:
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
};

}  // namespace

Comparison CompareRuns(const History& a, const History& b, Timing timing) {
  std::map<Identity, Pair> pairs;
  for (const MachineLog* machine : a.machines.InOrder()) pairs[{a.NameOf(*machine), machine->ordinal}].first = machine;
  for (const MachineLog* machine : b.machines.InOrder()) pairs[{b.NameOf(*machine), machine->ordinal}].second = machine;
  Comparer comparer(a, b, timing);
  for (const auto& [identity, pair] : pairs) comparer.Compare(pair.first, pair.second);
  return comparer.result;
}

}  // namespace statescope::detail
