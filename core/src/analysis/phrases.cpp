#include "analysis/phrases.hpp"

#include "analysis/causes.hpp"
#include "base/strings.hpp"
#include "history/stays.hpp"

namespace statescope::detail {

std::string NamedVisitPhrase(const History& history, const MachineLog& machine, std::size_t index,
                             const std::string& from, std::size_t began, const std::string& to) {
  const Event visit = machine.visits[index];
  if (visit.IsUnknown() && to.empty()) return "changed state while muted";
  if (visit.IsUnknown() && visit.Text() == 0) return "was in " + to + ", since an unknown frame";
  if (visit.IsUnknown())
    return "entered " + to + ", or was in it already" + Because(history, visit.Text()) +
           history.names.PlaceInBrackets(visit.Where());
  if (visit.Kind() == EventKind::Placed && !to.empty()) return (from == to ? "was still in " : "was already in ") + to;
  if (visit.Where() == 0) return "ended in " + from;
  if (began < index) began = FirstOfStay(history, machine, began);
  const std::string stay = began < index ? " after " + FramesText(visit.Frame() - machine.visits[began].Frame(),
                                                                  IsStartUnknown(history, machine, began))
                                         : "";
  if (visit.Kind() == EventKind::Forced)
    return "was forced into " + to + " by the user" + (from.empty() ? "" : ", from " + from + stay);
  const std::string phrase = to.empty()          ? "left " + from + stay + " for no state"
                             : !visit.IsEdge()   ? "was loaded into " + to
                             : from.empty()      ? "started in " + to
                             : visit.IsResumed() ? "left " + from + stay + " and resumed " + to
                             : from == to        ? "re-entered " + to + stay
                                                 : "left " + from + stay + " for " + to;
  const std::string causes = Joined(CausesOf(history, machine, index));
  return phrase + Because(history, visit.Text()) + (causes.empty() ? "" : (visit.Text() != 0 ? ", " : ": ") + causes) +
         history.names.PlaceInBrackets(visit.Where()) + (visit.IsSampled() ? " (sampled)" : "");
}

std::string VisitPhrase(const History& history, const MachineLog& machine, std::size_t index) {
  const Series& visits = machine.visits;
  return NamedVisitPhrase(history, machine, index, StateNameAt(history, visits.SiteBefore(index)),
                          index - (index != 0 ? 1 : 0), StateNameAt(history, visits[index].Where()));
}

std::string VisitPhrase(const History& history, const Folds& folds, const MachineLog& machine, std::size_t index,
                        std::size_t began) {
  const auto name = [&](SiteId site) { return folds.NameOf(history.names, history.names.StateAt(site)); };
  return NamedVisitPhrase(history, machine, index, name(machine.visits.SiteBefore(index)), began,
                          name(machine.visits[index].Where()));
}

std::string FramesText(std::uint64_t frames, bool may_be_more) {
  if (may_be_more && frames == 0) return "an unknown time";
  return (may_be_more ? "at least " : "") + Counted(frames, "frame");
}

const char* WithoutStateText(const Status& status) {
  return status.IsStateUnknown() ? "not known" : status.site != 0 ? "no state" : "not started";
}

std::string DroppedText(const Series& visits, std::string_view noun) {
  return (visits.IsLostAtMost() ? "up to " : "") + Counted(visits.Lost(), noun);
}

std::string MarkPhrase(const History& history, const Event& mark) {
  switch (mark.Kind()) {
    case EventKind::Lost:
      return "lost a Goto to " + StateNameAt(history, mark.Where()) + history.names.PlaceInBrackets(mark.Where()) +
             ": overwritten by " + StateNameAt(history, mark.Extra()) + history.names.PlaceInBrackets(mark.Extra());
    case EventKind::Cancelled:
      return "cancelled its Goto to " + StateNameAt(history, mark.Where()) + Because(history, mark.Text()) +
             history.names.PlaceInBrackets(mark.Extra());
    case EventKind::Note:
      return "noted" + Because(history, mark.Text());
    case EventKind::LinkedNote:
      return "noted: " + CauseIn(history, mark).text;
    case EventKind::Mispredicted:
      return "was mispredicted: before the rollback it " +
             (StateNameAt(history, mark.Where()).empty() ? "had ended, or was in no state, here"
                                                         : "was in " + StateNameAt(history, mark.Where()) + " here");
    case EventKind::Frozen:
      return "was frozen by the user";
    case EventKind::Thawed:
      return "was thawed by the user";
    default:
      return "was stepped alone by the user";
  }
}

std::string Describe(const TimeJump& jump) {
  return jump.rewound_from == 0 ? "A save was loaded"
                                : "The user rewound to here from frame " + std::to_string(jump.rewound_from);
}

}  // namespace statescope::detail
