// Implements history.hpp, problems.hpp and SaveCapture.
#include <statescope/history.hpp>

#include "analysis/hint_text.hpp"
#include "analysis/problem_text.hpp"
#include "analysis/story.hpp"
#include "analysis/transitions.hpp"
#include "api/session.hpp"
#include "base/strings.hpp"
#include "captures/save.hpp"
#include "history/labels.hpp"

namespace statescope {
namespace {

using detail::LockedSession;
using detail::Rule;
using detail::View;

void SetRule(detail::RuleKind kind, Text machine, Text subject, std::uint64_t value) {
  LockedSession()->replica.SetRule({kind, std::string(View(machine)), std::string(View(subject)), value});
}

}  // namespace

namespace detail {

STATESCOPE_API std::vector<std::uint64_t> MachinesCalled(Text machine) {
  LockedSession session;
  std::vector<std::uint64_t> ids;
  for (const MachineLog* log : MachinesCalled(session.DrainedHistory(), View(machine))) ids.push_back(log->id);
  return ids;
}

STATESCOPE_API bool EntersStateCalled(const Transition& transition, Text state) {
  LockedSession session;
  const Names& names = session->replica.history.names;
  const MachineLog* const machine = session->replica.history.machines.ById(transition.machine_id);
  return machine != nullptr && names.Enters(names.FindState(machine->type, transition.from),
                                            names.FindState(machine->type, transition.to), View(state));
}

STATESCOPE_API std::vector<Problem> ProblemsOf(Text machine) {
  return ListProblems(LockedSession().CheckedHistory(), View(machine));
}

}  // namespace detail

std::vector<Transition> Transitions() {
  std::vector<Transition> transitions;
  detail::ForEachTransition(LockedSession().DrainedHistory(),
                            [&](const Transition& transition) { transitions.push_back(transition); });
  return transitions;
}

std::string Story(Text machine) {
  LockedSession session;
  const detail::History& history = session.DrainedHistory();
  const std::vector<const detail::MachineLog*> machines = MachinesCalled(history, View(machine));
  if (machines.empty() && machine.size() != 0)
    return "No machine or type is called " + detail::Printable(View(machine)) + ".\n";
  return detail::StoryText(detail::TellStory(history, machines));
}

std::string StateName(const Machine& machine) {
  LockedSession session;
  const detail::StateId state = session.See(detail::StampOf(machine)).state;
  return session->replica.history.names.NameOf(state);
}

void Mute(Text machine, bool muted) { SetRule(detail::RuleKind::Mute, machine, {}, muted ? 1 : Rule::kRemove); }

std::vector<Problem> Problems() { return detail::ProblemsOf({}); }

std::vector<Problem> Hints() { return detail::ListHints(LockedSession().CheckedHistory()); }

void DismissHints(Text machine, Text state) { SetRule(detail::RuleKind::DismissHints, machine, state, 1); }

void LimitStay(Text machine, Text state, int frames) {
  if (frames < 0)
    return detail::Warn("LimitStay: the limit for " + std::string(View(state)) + " is negative, and is ignored");
  SetRule(detail::RuleKind::LimitStay, machine, state, static_cast<std::uint64_t>(frames) + 1);
}

void MarkIdle(Text machine, Text state) { SetRule(detail::RuleKind::LimitStay, machine, state, Rule::kIdle); }

void Silence(Text machine, ProblemKind kind) {
  LockedSession()->replica.SetRule(detail::SilenceRule(View(machine), kind));
}

Result SaveCapture(Text path, Text note) {
  detail::CaptureWriter writer(detail::Whole(path));
  writer.Write(LockedSession().CheckedHistory(), detail::Ending::Saved, {std::string(View(note))});
  return writer.Commit();
}

}  // namespace statescope
