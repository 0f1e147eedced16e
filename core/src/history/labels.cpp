#include "history/labels.hpp"

#include <algorithm>

#include "base/strings.hpp"

namespace statescope::detail {

std::string LabelOf(const History& history, const MachineLog& machine) {
  std::string label(history.NameOf(machine));
  if (machine.number != 0) {
    const std::uint32_t life = history.machines.LifeOf(machine);
    return label + " #" + std::to_string(machine.number - 1) + (life > 1 ? " (" + std::to_string(life) + ")" : "");
  }

  return history.store.texts.Namesakes(machine.name) > 1 ? label + " #" + std::to_string(machine.ordinal) : label;
}

std::string FullLabelOf(const History& history, const MachineLog& machine) {
  const MachineLog* const parent = history.machines.ById(machine.parent);
  std::string label = LabelOf(history, machine);
  if (parent == nullptr || label == history.NameOf(machine)) return label;
  return LabelOf(history, *parent) + "'s " + label;
}

bool IsCalled(const History& history, const MachineLog& machine, std::string_view name) {
  if (name.empty() || SameName(history.NameOf(machine), name) ||
      SameName(history.names.Types()[machine.type].name, name))
    return true;
  // A machine named "Walker 7" by SetName matches "Walker", as it would if its constructor had been given that name.
  const Form form = history.names.Types()[machine.type].form;
  if ((form == Form::Observed || form == Form::Callables) && SameName(Stem(history.NameOf(machine)), name)) return true;
  if (name.find('#') == std::string_view::npos) return false;
  // "Goblin #1" matches even while there is only one goblin, whose label then has no number.
  const std::uint32_t number = machine.number != 0 ? machine.number - 1 : machine.ordinal;
  return SameName(std::string(history.NameOf(machine)) + " #" + std::to_string(number), name) ||
         SameName(LabelOf(history, machine), name);
}

std::vector<const MachineLog*> MachinesCalled(const History& history, std::string_view name) {
  std::vector<const MachineLog*> called = history.machines.InOrder();
  called.erase(
      std::remove_if(called.begin(), called.end(), [&](auto* machine) { return !IsCalled(history, *machine, name); }),
      called.end());
  return called;
}

}  // namespace statescope::detail
