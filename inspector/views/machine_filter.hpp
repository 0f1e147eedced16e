#pragma once

#include <memory>

#include "base/strings.hpp"
#include "history/history.hpp"
#include "history/labels.hpp"

namespace statescope::detail {

// Decides which machines the lists show. All lists share one filter.
struct MachineFilter {
  bool operator==(const MachineFilter& other) const {
    return text == other.text && hidden_types == other.hidden_types && nearby == other.nearby;
  }
  bool IsEmpty() const { return !IsSearch() && hidden_types.empty(); }
  // Whether the user is looking for particular machines. Lists then do not hide matches in closed groups.
  bool IsSearch() const { return !Trimmed(text).empty() || nearby != nullptr; }

  bool Passes(const History& history, const MachineLog& machine) const {
    const std::string_view part = Trimmed(text);
    const Names& names = history.names;
    const auto is_near = [&](MachineId id) { return std::binary_search(nearby->begin(), nearby->end(), id); };
    return hidden_types.count(machine.type) == 0 &&
           (nearby == nullptr || is_near(machine.id) || (machine.track == nullptr && is_near(machine.parent))) &&
           (part.empty() || Mentions(names.Types()[machine.type].name, part) ||
            Mentions(names.NameOf(machine.status.current), part) || Mentions(LabelOf(history, machine), part));
  }

  std::string text{};  // Matches a machine's label, its type or its current state.
  std::set<TypeId> hidden_types{};
  // If this is set, only these sorted ids pass. A machine with no position passes if its parent is among them.
  std::shared_ptr<const std::vector<MachineId>> nearby{};
};

}  // namespace statescope::detail
