#include "console/name_checks.hpp"

#include <stdexcept>

#include "history/labels.hpp"
#include "views/breakpoint_names.hpp"

namespace statescope::detail {
namespace {

NameWarning NoSuchMachine(const History& history, const std::string& name) {
  std::set<std::string> names;
  history.machines.All().ForEach([&](const MachineLog& machine) {
    names.emplace(history.NameOf(machine));
    names.insert(history.names.Types()[machine.type].name);
    names.insert(LabelOf(history, machine));
  });
  const Nearest nearest = FindNearest(name, names);
  return {"no machine is called " + AsWord(name), nearest};
}

NameWarning NoSuchState(const History& history, const std::set<TypeId>& types, const std::string& name) {
  std::set<std::string> names;
  for (const TypeId type : types) {
    for (const StateId state : history.names.Types()[type].states) names.insert(history.names.NameOf(state));
  }
  const Nearest nearest = FindNearest(name, names);
  const std::string who = types.size() == 1 ? history.names.Types()[*types.begin()].name : "machine";
  return {"no " + who + " has asked for a state called " + AsWord(name), nearest};
}

NameWarning NoSuchCondition(const History& history, const std::string& text) {
  std::set<std::string> texts;
  for (const ConditionInfo& info : history.machines.conditions.Infos()) {
    if (!info.text.empty()) texts.insert(info.text);
  }
  return {"no condition has run that is written " + AsWord(text), FindNearest(text, texts)};
}

}  // namespace

std::vector<const MachineLog*> RequireMachines(const History& history, const std::string& name) {
  std::vector<const MachineLog*> machines = MachinesCalled(history, name);
  if (machines.empty() || name.empty()) throw std::runtime_error(NoSuchMachine(history, name).Text());
  return machines;
}

std::vector<const MachineLog*> RequireLiveMachines(const History& history, const std::string& name) {
  std::vector<const MachineLog*> machines = RequireMachines(history, name);
  machines.erase(std::remove_if(machines.begin(), machines.end(), [](auto* machine) { return !machine->IsLive(); }),
                 machines.end());
  if (machines.empty()) throw std::runtime_error(name + " has ended");
  return machines;
}

StateId StateCalled(const History& history, TypeId type, const std::string& name) {
  if (const StateId state = FindStateCalled(history, type, name)) return state;
  throw std::runtime_error(NoSuchState(history, {type}, name).Text());
}

std::optional<NameWarning> NameWarningFor(const History& history, const Breakpoint& breakpoint) {
  const std::optional<UnseenName> unseen = FindUnseenName(history, breakpoint);
  if (!unseen) return std::nullopt;
  if (unseen->what == NameOfA::Machine) return NoSuchMachine(history, unseen->name);
  if (unseen->what == NameOfA::Condition) return NoSuchCondition(history, unseen->name);
  // The console sets no breakpoint on a watch, so only a state is left.
  return NoSuchState(history, TypesCalled(history, breakpoint.machine), unseen->name);
}

}  // namespace statescope::detail
