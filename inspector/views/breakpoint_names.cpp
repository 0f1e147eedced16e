#include "views/breakpoint_names.hpp"

#include "base/strings.hpp"
#include "history/labels.hpp"
#include "views/spans.hpp"

namespace statescope::detail {
namespace {

template <class Visit>
void ForEachWatch(const History& history, const std::string& machine_name, Visit&& visit) {
  history.machines.All().ForEach([&](const MachineLog& machine) {
    if (machine.Watches().empty() || !IsCalled(history, machine, machine_name)) return;
    for (const WatchLog* watch : machine.Watches()) visit(*watch);
  });
}

void AddValues(const History& history, const WatchLog& watch, std::set<std::string>& values) {
  constexpr std::size_t kMostRead = 64;
  constexpr std::size_t kMostValues = 256;
  if (watch.kind == ValueKind::Boolean) values.insert({"true", "false"});
  const Series& samples = watch.samples;
  const std::size_t count = std::min(samples.size(), samples.HoldsText() ? kMostRead : 1);
  for (std::size_t i = samples.size() - count; i < samples.size() && values.size() < kMostValues; ++i)
    values.insert(ValueText(history, watch, samples[i]));
}

std::set<std::string> KnownNames(const History& history, const Breakpoint& scope, NameOfA what) {
  std::set<std::string> known;
  if (what == NameOfA::Machine) {
    history.machines.All().ForEach([&](const MachineLog& machine) {
      known.insert(history.names.Types()[machine.type].name);
      if (machine.IsLive()) known.insert(LabelOf(history, machine));
    });
  } else if (what == NameOfA::State) {
    for (const TypeId type : TypesCalled(history, scope.machine)) {
      for (const StateId state : history.names.Types()[type].states) known.insert(history.names.NameOf(state));
      for (const Declaration* declared : history.design.StatesDeclaredFor(history.names.Types()[type].name))
        known.insert(declared->name);
    }
  } else if (what == NameOfA::Condition) {
    std::set<ConditionId> ids;
    history.machines.All().ForEach([&](const MachineLog& machine) {
      if (machine.conditions == nullptr || !IsCalled(history, machine, scope.machine)) return;
      for (const ConditionLog* log = machine.conditions; log != nullptr; log = log->next) ids.insert(log->id);
    });
    for (const ConditionId id : ids) known.insert(history.machines.conditions.Infos()[id].text);
  } else {
    ForEachWatch(history, scope.machine, [&](const WatchLog& watch) {
      if (what == NameOfA::Watch) known.emplace(history.TextOf(watch.name));
      if (what == NameOfA::Value && SameName(history.TextOf(watch.name), scope.to)) AddValues(history, watch, known);
    });
  }
  known.erase("");
  return known;
}

// The game's code names the state, though it may not have run yet.
bool IsDeclared(const History& history, TypeId type, const std::string& name) {
  const std::vector<const Declaration*> states = history.design.StatesDeclaredFor(history.names.Types()[type].name);
  return std::any_of(states.begin(), states.end(),
                     [&](const Declaration* state) { return SameName(state->name, name); });
}

bool CanMeet(ValueKind kind, const Breakpoint& breakpoint) {
  if (breakpoint.HasBound()) return kind != ValueKind::Text && kind <= ValueKind::Float;
  const std::string& value = breakpoint.from;
  if (breakpoint.kind != BreakpointKind::Equals || NumberIn(value)) return true;
  if (kind == ValueKind::Boolean) return SameName(value, "true") || SameName(value, "false");
  if (kind == ValueKind::Real || kind == ValueKind::Float) return Mentions(value, "nan") || Mentions(value, "inf");
  return kind != ValueKind::Signed && kind != ValueKind::Unsigned;
}

std::optional<UnseenName> UnseenWatch(const History& history, const Breakpoint& breakpoint) {
  bool seen = false;
  bool can_meet = false;
  ForEachWatch(history, breakpoint.machine, [&](const WatchLog& watch) {
    if (!SameName(history.TextOf(watch.name), breakpoint.to)) return;
    seen = true;
    can_meet |= CanMeet(watch.kind, breakpoint);
  });
  if (!seen) return UnseenName{NameOfA::Watch, breakpoint.to};
  if (!can_meet) return UnseenName{NameOfA::Value, breakpoint.from};
  return std::nullopt;
}

}  // namespace

std::set<TypeId> TypesCalled(const History& history, const std::string& name) {
  std::set<TypeId> types;
  for (std::size_t type = Names::kOverflow + 1; type < history.names.Types().size(); ++type) {
    if (name.empty() || SameName(history.names.Types()[type].name, name)) types.insert(static_cast<TypeId>(type));
  }
  if (name.empty()) return types;
  history.machines.All().ForEach([&](const MachineLog& machine) {
    if (types.count(machine.type) == 0 && IsCalled(history, machine, name)) types.insert(machine.type);
  });
  return types;
}

StateId FindStateCalled(const History& history, TypeId type, const std::string& name) {
  if (const StateId exact = history.names.FindState(type, name)) return exact;
  for (const StateId state : history.names.Types()[type].states) {
    if (history.names.IsCalled(state, name)) return state;
  }
  return 0;
}

std::vector<std::string> Completions(const History& history, const Breakpoint& scope, NameOfA what,
                                     std::string_view typed) {
  typed = Trimmed(typed);
  std::vector<std::string> names;
  for (const std::string& name : KnownNames(history, scope, what)) {
    if (Mentions(name, typed)) names.push_back(name);
  }
  const auto starts_so = [&](std::string_view name) { return SameName(name.substr(0, typed.size()), typed); };
  std::stable_partition(names.begin(), names.end(), starts_so);
  return names;
}

std::optional<UnseenName> FindUnseenName(const History& history, const Breakpoint& breakpoint) {
  const std::set<TypeId> types = TypesCalled(history, breakpoint.machine);
  if (types.empty() && !breakpoint.machine.empty()) return UnseenName{NameOfA::Machine, breakpoint.machine};
  if (breakpoint.IsOnWatch()) return UnseenWatch(history, breakpoint);
  if (breakpoint.kind == BreakpointKind::Problem) return std::nullopt;
  if (breakpoint.kind == BreakpointKind::Condition) {
    const std::vector<ConditionInfo>& infos = history.machines.conditions.Infos();
    const auto is_it = [&](const ConditionInfo& info) { return SameName(info.text, breakpoint.to); };
    if (std::any_of(infos.begin(), infos.end(), is_it)) return std::nullopt;
    return UnseenName{NameOfA::Condition, breakpoint.to};
  }
  const auto is_seen = [&](const std::string& name) {
    return std::any_of(types.begin(), types.end(), [&](TypeId type) {
      return FindStateCalled(history, type, name) != 0 || IsDeclared(history, type, name);
    });
  };
  const bool uses_from = breakpoint.kind == BreakpointKind::Leave || breakpoint.kind == BreakpointKind::Edge;
  const bool uses_to = breakpoint.kind != BreakpointKind::Leave;
  if (uses_from && !is_seen(breakpoint.from)) return UnseenName{NameOfA::State, breakpoint.from};
  if (uses_to && !is_seen(breakpoint.to)) return UnseenName{NameOfA::State, breakpoint.to};
  return std::nullopt;
}

std::string ShortNameWarning(const History& history, const Breakpoint& breakpoint) {
  const std::optional<UnseenName> unseen = FindUnseenName(history, breakpoint);
  if (!unseen) return {};
  switch (unseen->what) {
    case NameOfA::Machine:
      return "no machine of that name seen yet";
    case NameOfA::Watch:
      return "no watch of that name seen yet";
    case NameOfA::Value:
      return breakpoint.HasBound() ? "that watch is not a number" : "that watch cannot have that value";
    case NameOfA::Condition:
      return "no condition with that text seen yet";
    case NameOfA::State:
      break;
  }
  if (breakpoint.kind == BreakpointKind::Edge) return "no state called " + unseen->name + " seen yet";
  return "no state of that name seen yet";
}

}  // namespace statescope::detail
