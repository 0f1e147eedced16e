#include "views/machine_pairs.hpp"

#include <algorithm>
#include <tuple>

#include "history/labels.hpp"

namespace statescope::detail {
namespace {

bool IsOrdinalUnsure(const History& own, const History& other, const MachineLog& machine) {
  const auto has_namesakes = [name = own.NameOf(machine)](const History& run) {
    const TextId text = run.store.texts.Find(name);
    return text != 0 && run.store.texts.Namesakes(text) > 1;
  };
  const auto names_it = [&](const MutedStretch& stretch) { return IsCalled(own, machine, stretch.machine); };
  const auto has_forgotten = [&](const History& run) {
    return run.MayHaveDroppedUnborn() || std::any_of(run.rules.muted.begin(), run.rules.muted.end(), names_it);
  };
  return (has_forgotten(own) || has_forgotten(other)) && (has_namesakes(own) || has_namesakes(other));
}

}  // namespace

MachinePairs PairMachines(const History& a, const History& b, Timing timing) {
  using Birth = std::tuple<std::string_view, std::uint64_t, std::uint32_t>;  // A name, a frame, and the C API's id.
  using Pair = std::pair<const MachineLog*, const MachineLog*>;
  MachinePairs result;
  std::map<std::pair<Birth, std::uint32_t>, Pair> pairs;
  const auto add_machines = [&](const History& own, const History& other, const MachineLog* Pair::*side) {
    std::map<Birth, std::uint32_t> counts;
    for (const MachineLog* machine : own.machines.InOrder()) {
      if (!IsOrdinalUnsure(own, other, *machine)) {
        pairs[{{own.NameOf(*machine), kNever, 0}, machine->ordinal}].*side = machine;
      } else if (timing == Timing::Compare) {
        const Birth birth{own.NameOf(*machine), FrameOf(machine->born), machine->number};
        pairs[{birth, counts[birth]++}].*side = machine;
      } else if (side == &Pair::first) {
        ++result.unpaired;
      }
    }
  };
  add_machines(a, b, &Pair::first);
  add_machines(b, a, &Pair::second);
  for (const auto& [identity, pair] : pairs) result.pairs.push_back(pair);
  return result;
}

}  // namespace statescope::detail
