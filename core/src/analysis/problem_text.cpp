#include "analysis/problem_text.hpp"

#include <algorithm>
#include <statescope/detail/manager.hpp>

#include "analysis/condition_facts.hpp"
#include "analysis/phrases.hpp"
#include "base/strings.hpp"
#include "history/labels.hpp"
#include "history/stays.hpp"
#include "indexing/problem_finder.hpp"

namespace statescope::detail {
namespace {

// A machine can be reported as stuck before the state has a usual exit, so that is looked up now if it was missing.
SiteId OtherSite(const History& history, const ProblemEntry& problem) {
  const bool lacks_exit = problem.kind == ProblemKind::Stuck && problem.other == 0;
  return lacks_exit ? history.stats[history.names.StateAt(problem.site)].usual_exit : problem.other;
}

class Phrases {
 public:
  Phrases(const History& history, const ProblemEntry& problem)
      : m_history(history), m_problem(problem), m_machine(history.machines.ById(problem.machine)) {}

  std::string Headline() const {
    const std::string who = m_machine != nullptr ? FullLabelOf(m_history, *m_machine) : m_problem.name;
    const std::string& state = State(m_problem.site);
    switch (m_problem.kind) {
      case ProblemKind::LostGoto:
        return who + " lost a Goto to " + state;
      case ProblemKind::Flapping:
        if (IsWithinFrames())
          return who + " changed state over and over within one frame, as from " + State(m_problem.other) + " to " +
                 state;
        if (m_problem.goes_round)
          return who + " races round a few states, such as " + State(m_problem.other) + " and " + state;
        return who + " flaps between " + State(m_problem.other) + " and " + state;
      case ProblemKind::Reentry:
        return who + " re-enters " + state + " over and over";
      case ProblemKind::Stuck:
        return who + (GoesOn() ? " is stuck in " : " was stuck in ") + state;
      case ProblemKind::NeverServed:
        return who + (GoesOn() ? " still waits to enter " : " had to wait to enter ") + state;
      case ProblemKind::OffChart:
        return who + " went from " + State(m_problem.other) + " to " + state;
      default:
        return who + " made a chain of GotoNow calls that was cut at " + state;
    }
  }

  std::string Details() const {
    const SiteId site = m_problem.site;
    const SiteId other = OtherSite(m_history, m_problem);
    switch (m_problem.kind) {
      case ProblemKind::LostGoto:
        return Place(site) + ": a request for " + State(other) + Place(other) + " overwrote it" + Times() + ".";
      case ProblemKind::Flapping:
        return ": " + AtLeast() + Counted(m_problem.count, "quick change") + Places(other, site) + ".";
      case ProblemKind::Reentry:
        return Place(site) + ": " + AtLeast() + Counted(m_problem.count, "time") + ", each running its set-up again.";
      case ProblemKind::Stuck:
        return ": " + Duration() +
               (m_problem.past_limit ? ", past its limit of " + Grouped(m_problem.expected)
                                     : ", where a usual stay takes at most " +
                                           Grouped(m_history.stats[m_history.names.StateAt(site)].longest)) +
               "." + (other != 0 ? " It usually leaves for " + State(other) + Place(other) + "." : "") + Conditions();
      case ProblemKind::NeverServed:
        return Place(site) + ": " + Duration() +
               (m_history.names.Types()[m_problem.type].IsManaged() ? ". Is Update() being called?" : ".");
      case ProblemKind::OffChart:
        return Place(site) + Times() + ": the chart has no " + WhatChartLacks() + ".";
      default:
        return Place(site) + ": it was " + std::to_string(kMaxGotoNowDepth) + " calls deep" + Times() + ".";
    }
  }

 private:
  const std::string& State(SiteId site) const { return m_history.names.NameOf(m_history.names.StateAt(site)); }
  std::string Place(SiteId site) const { return m_history.names.PlaceInBrackets(site); }
  std::string Places(SiteId a, SiteId b) const {
    if (Place(a).empty() || Place(b).empty() || Place(a) == Place(b)) return Place(a).empty() ? Place(b) : Place(a);
    return " (" + m_history.names.PlaceOf(a) + " and " + m_history.names.PlaceOf(b) + ")";
  }
  bool IsWithinFrames() const { return m_problem.frames == 0; }
  // An unlisted entry, which has no name, is counted only as each bout begins, so its count may be too low.
  std::string AtLeast() const { return m_problem.name.empty() ? "at least " : ""; }
  std::string Times() const { return m_problem.count > 1 ? ", " + Counted(m_problem.count, "time") : ""; }

  std::string WhatChartLacks() const {
    const Names& names = m_history.names;
    const TypeChart* const chart = m_history.design.Charts(names).For(names.Types()[m_problem.type].name);
    for (const SiteId site : {m_problem.site, m_problem.other}) {
      if (chart != nullptr && chart->NodesOf(State(site), names.States()[names.StateAt(site)].is_pushed).empty())
        return "state " + State(site);
    }
    return "such edge";
  }

  // The sentences about the conditions that the stuck machine waited for.
  std::string Conditions() const {
    if (m_machine == nullptr || m_machine->conditions == nullptr) return {};
    const bool goes_on = GoesOn();
    const bool is_one_visit = m_problem.counted_to == 0;
    const std::uint64_t frames = goes_on && is_one_visit ? FramesRunInState(m_history, *m_machine) : m_problem.frames;
    std::size_t visits = m_machine->visits.CountUntil(m_problem.last);
    if (!goes_on && (!is_one_visit || visits == 0)) return {};
    if (!goes_on) visits = FirstAfterStay(m_history, *m_machine, visits - 1);
    const std::uint64_t now = m_history.Frame();
    Period stay{is_one_visit ? m_problem.last : StartOf(now - std::min(now, frames)), EndOf(now)};
    if (const Moment exit = goes_on ? kNever : EndOfVisit(*m_machine, visits - 1); exit != kNever) {
      // Leave out the frame in which the machine asked to leave, since its conditions no longer kept it waiting.
      const std::uint64_t asked =
          visits < m_machine->visits.size() ? m_machine->visits[visits].RequestFrame() : FrameOf(exit);
      stay.last = std::max(stay.first + 1, StartOf(asked)) - 1;
    }
    const std::vector<ConditionFacts> conditions = FindConditionFacts(m_history, *m_machine, stay);
    const std::string wait = WaitText(conditions, frames);
    const std::string unreached = UnreachedText(conditions);
    return (wait.empty() ? "" : (goes_on ? " It has " : " It ") + wait + ".") +
           (unreached.empty() ? "" : " " + unreached + ".");
  }

  bool GoesOn() const {
    if (m_machine == nullptr || !m_machine->IsLive()) return false;
    const Status& status = m_machine->status;
    if (m_problem.counted_to != 0) {
      const Series& visits = m_machine->visits;
      const auto is_inside = [&](SiteId site) {
        return m_history.names.IsWithin(m_history.names.StateAt(site), m_history.names.StateAt(m_problem.site));
      };
      std::size_t later = visits.CountBefore(StartOf(m_problem.counted_to));
      while (later < visits.size() && is_inside(visits[later].Where())) ++later;
      return later == visits.size() && is_inside(status.site);
    }
    return m_problem.kind == ProblemKind::Stuck
               ? status.entered == m_problem.last && FramesNotRun(m_history, *m_machine) == 0
               : status.next && status.next.at == m_problem.last;
  }
  // An entry keeps only the length of its latest stay or wait.
  std::string Duration() const {
    if (m_problem.count == 1) return LatestDuration();
    return Counted(m_problem.count, "time") + ", the last from frame " + std::to_string(FrameOf(m_problem.last)) +
           " for " + LatestDuration();
  }
  std::string LatestDuration() const {
    if (!GoesOn()) return FramesText(m_problem.frames, m_problem.is_start_unknown);
    if (m_problem.counted_to != 0) return Counted(m_problem.frames, "frame") + " so far";
    const bool is_stay = m_problem.kind == ProblemKind::Stuck;
    return FramesText(is_stay ? FramesRunInState(m_history, *m_machine) : m_history.Frame() - FrameOf(m_problem.last),
                      m_problem.is_start_unknown) +
           " so far";
  }

  const History& m_history;
  const ProblemEntry& m_problem;
  const MachineLog* m_machine;
};

std::vector<Lead> AllLeads(const History& history, const ProblemEntry& problem) {
  switch (problem.kind) {
    case ProblemKind::LostGoto:
      return {{problem.other, "overwritten at"}, {problem.site, "asked at"}};
    case ProblemKind::Flapping:
      return {{problem.site, "one way at"}, {problem.other, "back at"}};
    case ProblemKind::Stuck:
      return {{OtherSite(history, problem), "usually leaves at"}, {problem.site, "entered at"}};
    default:
      return {{problem.site, "asked at"}};
  }
}

}  // namespace

std::string_view TitleOf(ProblemKind kind) {
  constexpr std::string_view kTitles[] = {"Lost Goto",    "Flapping",      "Stuck",      "Re-entry",
                                          "Never served", "GotoNow chain", "Short stay", "Off chart"};
  return kTitles[static_cast<int>(kind)];
}

std::string Headline(const History& history, const ProblemEntry& problem) {
  return Phrases(history, problem).Headline();
}

std::string Message(const History& history, const ProblemEntry& problem) {
  const Phrases phrases(history, problem);
  const std::string others = problem.unlisted != 0 && !history.has_pulse
                                 ? " It happened " + Counted(problem.unlisted, "more time") + " to machines not listed."
                                 : "";
  const char* const doubt =
      problem.is_at_most ? " These figures may be too high, since they may include frames that the game took back."
                         : "";
  return phrases.Headline() + phrases.Details() + others + doubt;
}

std::vector<Lead> LeadsOf(const History& history, const ProblemEntry& problem) {
  std::vector<Lead> leads = AllLeads(history, problem);
  leads.erase(
      std::remove_if(leads.begin(), leads.end(), [&](Lead lead) { return history.names.FileAt(lead.site).empty(); }),
      leads.end());
  return leads;
}

std::vector<const ProblemEntry*> OpenProblems(const History& history) {
  std::vector<const ProblemEntry*> open;
  for (const ProblemEntry& problem : history.problems.Entries()) {
    if (!IsSilenced(history, problem)) open.push_back(&problem);
  }
  const auto& entries = history.problems.Entries();
  if (std::any_of(entries.begin(), entries.end(), [](const ProblemEntry& each) { return each.unlisted != 0; })) {
    history.machines.All().ForEach([&](const MachineLog& machine) {
      for (const ProblemEntry& problem : machine.UnlistedProblems()) {
        if (!IsSilenced(history, problem)) open.push_back(&problem);
      }
    });
  }
  std::stable_sort(open.begin(), open.end(),
                   [](auto* a, auto* b) { return std::pair(a->first, a->machine) < std::pair(b->first, b->machine); });
  return open;
}

std::vector<Problem> ListProblems(const History& history, std::string_view machine) {
  std::vector<Problem> problems;
  for (const ProblemEntry* entry : OpenProblems(history)) {
    if (!Concerns(history, *entry, machine)) continue;
    const std::vector<Lead> leads = LeadsOf(history, *entry);
    const SiteId site = leads.empty() ? SiteId{0} : leads[0].site;
    const std::string name(entry->name.empty() && history.machines.ById(entry->machine) != nullptr
                               ? history.NameOf(*history.machines.ById(entry->machine))
                               : entry->name);
    problems.push_back({entry->kind, name, FrameOf(entry->first), Message(history, *entry), entry->machine,
                        entry->count, history.names.FileAt(site), history.names.Sites()[site].line});
  }
  return problems;
}

}  // namespace statescope::detail
