#include "analysis/hint_text.hpp"

#include "base/strings.hpp"
#include "history/labels.hpp"

namespace statescope::detail {
namespace {

class HintPhrases {
 public:
  HintPhrases(const History& history, const HintEntry& hint)
      : m_history(history), m_hint(hint), m_case(hint.example), m_machine(history.machines.ById(m_case.machine)) {}

  std::string Message() const {
    const std::string who = m_machine != nullptr ? FullLabelOf(m_history, *m_machine) : "A machine";
    const std::string& state = State(m_case.site);
    const std::string frames =
        Counted(m_case.frames, "frame") + ", from frame " + std::to_string(FrameOf(m_case.began));
    switch (m_hint.kind) {
      case HintEntry::Kind::LongStay:
        return who + (GoesOn() ? " may be stuck in " : " may have been stuck in ") + state + Place(m_case.site) +
               (GoesOn() ? ": it has been there for " : ": it was there for ") + frames + ". " + Usual("stay") +
               Others("stay", "far longer too") + UsualExit();
      case HintEntry::Kind::GoesRound:
        return who + " may have been caught in a loop: it went round " + RunName(state) + " for " + frames + ". " +
               Counted(m_hint.usual_count, "other time") + ", that played once and took at most " +
               Counted(m_hint.usual_longest, "frame") + ".";
      case HintEntry::Kind::ShortStay:
        return who + " may have left " + state + " too soon" + Place(m_case.exit) + ": it was there for " + frames +
               ". " + Usual("stay", " that led to " + State(m_case.exit)) + Others("stay", "far shorter too");
      case HintEntry::Kind::Dithering:
        return who + " may be dithering between " + state + Place(m_case.site) + " and " + State(m_case.exit) +
               Place(m_case.exit) + ": " + Counted(m_case.changes, "change") + " in " + frames + "." + OtherMachines();
      default:
        return who + " may have a change that is undone: it entered " + state + Place(m_case.site) +
               " and went back to " + State(m_case.exit) + Place(m_case.exit) + " within one frame, " +
               (m_case.changes > 1 ? Counted(m_case.changes, "time") + ", first " : "") + "at frame " +
               std::to_string(FrameOf(m_case.began)) + "." + OtherMachines();
    }
  }

 private:
  const std::string& State(SiteId site) const { return m_history.names.NameOf(m_history.names.StateAt(site)); }
  std::string Place(SiteId site) const { return m_history.names.PlaceInBrackets(site); }
  bool GoesOn() const { return m_case.exit == 0 && m_machine != nullptr && m_machine->IsLive(); }

  std::string Usual(const std::string& noun, const std::string& which = {}) const {
    const std::string shortest =
        m_hint.usual_shortest != m_hint.usual_longest ? Grouped(m_hint.usual_shortest) + " to " : "";
    return Counted(m_hint.usual_count, "other " + noun) + which + " took " + shortest +
           Counted(m_hint.usual_longest, "frame") + ".";
  }
  std::string Others(const std::string& noun, const std::string& how) const {
    return m_hint.cases > 1
               ? " " + Counted(m_hint.cases - 1, "more " + noun) + (m_hint.cases > 2 ? " were " : " was ") + how + "."
               : "";
  }
  std::string OtherMachines() const {
    return m_hint.cases > 1 ? " " + Counted(m_hint.cases - 1, "other machine") + " did so too." : "";
  }
  std::string UsualExit() const {
    const SiteId exit = m_history.stats[m_history.names.StateAt(m_case.site)].usual_exit;
    return exit != 0 && m_case.exit == 0 ? " One way out is to " + State(exit) + Place(exit) + "." : "";
  }

  const History& m_history;
  const HintEntry& m_hint;
  const StaySurvey::Example& m_case;
  const MachineLog* m_machine;
};

}  // namespace

ProblemKind ProblemKindOf(const HintEntry& hint) {
  if (hint.kind == HintEntry::Kind::ShortStay) return ProblemKind::ShortStay;
  return hint.IsOfLongStay() ? ProblemKind::Stuck : ProblemKind::Flapping;
}

std::string Message(const History& history, const HintEntry& hint) { return HintPhrases(history, hint).Message(); }

std::vector<Problem> ListHints(const History& history) {
  std::vector<Problem> hints;
  for (const HintEntry& hint : FindHints(history)) {
    const StaySurvey::Example& example = hint.example;
    const SiteId site = hint.kind == HintEntry::Kind::ShortStay ? example.exit : example.site;
    hints.push_back({ProblemKindOf(hint), std::string(history.NameOf(*history.machines.ById(example.machine))),
                     FrameOf(example.began), Message(history, hint), example.machine,
                     example.changes != 0 ? example.changes : hint.cases, history.names.FileAt(site),
                     history.names.Sites()[site].line});
  }
  return hints;
}

}  // namespace statescope::detail
