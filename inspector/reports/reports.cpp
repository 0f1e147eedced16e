#include "reports/reports.hpp"

#include <iomanip>

#include "analysis/hint_text.hpp"
#include "analysis/phrases.hpp"
#include "analysis/problem_text.hpp"
#include "analysis/story.hpp"
#include "analysis/transitions.hpp"
#include "base/strings.hpp"
#include "history/labels.hpp"
#include "history/stays.hpp"
#include "reading/ending_text.hpp"
#include "views/faults.hpp"
#include "views/last_frame.hpp"
#include "views/machine_list.hpp"
#include "views/run_summary.hpp"
#include "views/why.hpp"

namespace statescope::detail {
namespace {

void PrintField(std::string_view title, const std::string& text, std::ostream& out) {
  out << std::left << std::setw(12) << Printable(title) << " " << Printable(text) << std::right << "\n";
}

void PrintFacts(const History& history, const std::vector<const MachineLog*>& crowd, std::ostream& out) {
  for (const bool at_rest : {true, false}) {
    const MachineLog* first = nullptr;
    std::uint64_t others = 0;
    for (const MachineLog* machine : crowd) {
      const bool rests = FramesNotRun(history, *machine) != 0;
      if (rests != at_rest || (!rests && machine->status.updates_per_frame == 0)) continue;
      if (first != nullptr) {
        ++others;
      } else {
        first = machine;
      }
    }
    if (first == nullptr) continue;
    out << "    " << Printable(LabelOf(history, *first) + ": " + FactAbout(history, *first))
        << (others != 0 ? "; " + Counted(others, "other") + (at_rest ? " at rest too" : " more than once too") : "")
        << "\n";
  }
}

void PrintHints(const History& history, bool all, std::ostream& out) {
  constexpr std::size_t kFirstFew = 3;
  const std::vector<HintEntry> hints = FindHints(history);
  const std::size_t shown = all ? hints.size() : std::min(hints.size(), kFirstFew);
  for (std::size_t i = 0; i < shown; ++i) out << "Hint: " << Printable(Message(history, hints[i])) << "\n";
  if (shown < hints.size()) out << "--hints shows " << Counted(hints.size() - shown, "more hint") << ".\n";
}

void PrintSide(NamedRun run, const Difference::Side& side, Moment parted_at, bool marks_state, std::ostream& out) {
  constexpr std::size_t kContext = 3;
  out << "\n" << Printable(run.path) << ":\n";
  if (side.machine == nullptr) {
    out << "> it has no such machine\n";
    return;
  }
  const History& history = run.history;
  const MachineLog& machine = *side.machine;
  const Series& visits = machine.visits;
  const std::string label = LabelOf(history, machine);
  const std::size_t first = side.visit - std::min(side.visit, kContext);
  const std::size_t end = std::min(visits.size(), side.visit + kContext);

  std::vector<StoryLine> lines;
  for (std::size_t i = first; i < end; ++i)
    lines.push_back({visits[i].at, machine.id, VisitPhrase(history, machine, i)});
  // A lost request just before the difference is often its cause.
  const Series& marks = machine.Marks();
  const std::size_t marks_end = marks.CountUntil(EndOf(FrameOf(parted_at)));
  for (std::size_t i = marks_end - std::min(marks_end, kContext); i < marks_end; ++i) {
    if (first == end || marks[i].at > visits[first].at)
      lines.push_back({marks[i].at, machine.id, MarkPhrase(history, marks[i])});
  }
  std::stable_sort(lines.begin(), lines.end(), [](const StoryLine& a, const StoryLine& b) { return a.at < b.at; });
  const auto width = static_cast<int>(std::to_string(history.Frame()).size());
  for (const StoryLine& line : lines) {
    const bool differs = marks_state && side.visit < visits.size() && line.at == visits[side.visit].at;
    out << (differs ? "> " : "  ") << std::setw(width) << FrameOf(line.at) << "  " << Printable(label + " " + line.text)
        << "\n";
  }
  if (side.visit < visits.size() || !marks_state) return;
  const std::string state = machine.status.current != 0 ? "in " + history.names.NameOf(machine.status.current)
                                                        : WithoutStateText(machine.status);
  out << "> " << std::setw(width) << FrameOf(std::min(machine.ended, history.Now())) << "  "
      << Printable(label + (machine.IsLive()
                                ? " was still " + state +
                                      (history.is_partial ? " where its history stops" : " when the run ended")
                                : " ended, " + state))
      << "\n";
}

}  // namespace

void PrintInfo(const std::string& path, const Capture& capture, std::ostream& out) {
  PrintField("File:", path, out);
  if (!capture.fault.empty()) PrintField("Partial:", capture.fault, out);
  PrintField("Ending:", DescribeEnding(capture), out);
  const History& history = *capture.history;
  for (const Description& line : DescribeRun(history)) PrintField(line.key + ":", line.value, out);
  if (const Bookmark& bookmark = history.facts.bookmark; bookmark.cursor != kNever) {
    const MachineLog* const machine = history.machines.ById(bookmark.machine);
    PrintField("Opens at:",
               "frame " + std::to_string(FrameOf(bookmark.cursor)) +
                   (machine != nullptr ? ", on " + LabelOf(history, *machine) : ""),
               out);
  }
  if (const std::string pictures = DescribePictures(history); !pictures.empty()) PrintField("Pictures:", pictures, out);
  if (!history.facts.Descriptions().empty()) out << "Described:\n";
  for (const Description& line : history.facts.Descriptions())
    out << "  " << Printable(line.key + ": " + line.value) << "\n";
  if (capture.ending == Ending::Clean) UndoExit(*capture.history);
  PrintSummary(*capture.history, "At the end:", out);
}

void PrintSummary(const History& history, const char* heading, std::ostream& out) {
  const MachineTable& machines = history.machines;
  const auto line = [&](const char* title, const std::string& text) { PrintField(title, text, out); };
  line("Frames:", Grouped(history.Frame()) + " (" + Decimal(history.times.At(history.Frame())) + " s)");
  std::string counts =
      Grouped(machines.Live().size()) + " live, " + Grouped(machines.All().size() - machines.Live().size()) + " ended";
  if (machines.dropped_machines != 0)
    counts += (history.MayHaveDroppedUnborn() ? ", up to " : ", ") + Grouped(machines.dropped_machines) +
              " more ended and dropped";
  line("Machines:", history.rules.muted.empty() ? counts : counts + "; more may have come and gone while muted");
  line("History:", Describe(CountTotals(history)));
  line("Problems:", Grouped(OpenFaults(history).size()));

  if (history.names.HasNumberedStates())
    line("Names:", "some states had no symbols; STATESCOPE_STATE(Guard, S_IDLE) names one in any build");

  constexpr std::size_t kMostNamed = 8;
  std::map<TypeId, std::vector<const MachineLog*>> by_type;
  for (const MachineLog* machine : machines.InOrder()) {
    if (machine->IsLive()) by_type[machine->type].push_back(machine);
  }
  if (!by_type.empty()) out << "\n" << heading << "\n";
  for (const auto& [type, live] : by_type) {
    if (live.size() > kMostNamed) {
      std::string states = CountByState(history, type);
      std::map<std::string, std::size_t> stateless;
      for (const MachineLog* machine : live) {
        if (machine->status.current == 0) ++stateless[WithoutStateText(machine->status)];
      }
      for (const auto& [why, count] : stateless) states += (states.empty() ? "" : ", ") + Grouped(count) + " " + why;
      out << "  " << Printable(history.names.Types()[type].name + " (" + Grouped(live.size()) + "): " + states) << "\n";
      PrintFacts(history, live, out);
      continue;
    }
    for (const MachineLog* machine : live) {
      const Status& status = machine->status;
      const std::string stay = " for " + FramesText(FramesInState(history, *machine), status.is_start_unknown);
      const std::string state =
          status.current != 0 ? history.names.NameOf(status.current) + stay : WithoutStateText(status);
      const std::string fact = FactAbout(history, *machine);
      const std::string next =
          status.next ? ", next " + history.names.NameOf(history.names.StateAt(status.next.site)) : "";
      out << "  " << Printable(LabelOf(history, *machine).append(": ").append(state).append(next))
          << (status.frozen  ? ", frozen"
              : fact.empty() ? ""
                             : ", " + fact)
          << "\n";
    }
  }
}

bool PrintProblems(const Capture& capture, std::ostream& out, const History* baseline, bool all_hints) {
  const History& history = *capture.history;
  std::map<std::string, std::size_t> known;
  if (baseline != nullptr) {
    for (const Fault& fault : OpenFaults(*baseline)) ++known[fault.Identity(*baseline)];
  }
  const std::vector<Fault> faults = OpenFaults(history);
  std::size_t count = 0;
  for (const Fault& fault : faults) {
    if (std::size_t& allowed = known[fault.Identity(history)]; allowed != 0) {
      --allowed;
      continue;
    }
    ++count;
    out << "frame " << FrameOf(fault.first.first) << ": " << TitleOf(fault.first.kind) << ": "
        << Printable(fault.Message(history)) << "\n";
  }
  PrintHints(history, all_hints, out);
  const std::string noun = baseline != nullptr ? "new problem" : "problem";
  if (history.problems.unlisted != 0)
    out << Counted(history.problems.unlisted, "more problem") << " did not fit in the list.\n";
  out << (count == 0 ? "No " + noun + "s" : Counted(count, noun)) << " in " << Counted(history.Frame(), "frame")
      << (history.is_partial ? ", as far as the run was recorded" : "")
      << (count != faults.size() ? "; " + Counted(faults.size() - count, "problem") + " known from the baseline" : "")
      << ".\n";
  if (!history.rules.muted.empty()) out << "Note: Machines were not checked while they were muted.\n";
  if (capture.ending == Ending::Abrupt) out << "Note: " << Printable(DescribeEnding(capture)) << ".\n";
  return count == 0;
}

void PrintWhy(const History& history, std::vector<const MachineLog*> machines, std::uint64_t frame, std::ostream& out) {
  constexpr std::size_t kMostShown = 5;
  const Moment at = EndOf(frame);
  const auto is_absent = [&](const MachineLog* machine) {
    return machine->born > at || machine->ended < StartOf(frame);
  };
  if (!std::all_of(machines.begin(), machines.end(), is_absent))
    machines.erase(std::remove_if(machines.begin(), machines.end(), is_absent), machines.end());
  const Folds folds(history);
  for (std::size_t i = 0; i < std::min(machines.size(), kMostShown); ++i)
    out << (i != 0 ? "\n" : "") << WhyText(history, FindWhy(history, folds, *machines[i], at));
  if (machines.size() > kMostShown)
    out << "\nThat name fits " << Counted(machines.size() - kMostShown, "more machine") << ", such as \""
        << Printable(LabelOf(history, *machines[kMostShown])) << "\".\n";
}

bool PrintDiff(NamedRun a, NamedRun b, DiffOptions options, std::ostream& out) {
  const RunComparison comparison = CompareRuns(a.history, b.history, options);
  if (comparison.skipped != 0)
    out << (comparison.is_skipped_at_most ? "Up to " : "") << Counted(comparison.skipped, "early transition")
        << " could not be compared: the memory budget dropped them.\n";
  if (comparison.has_muted) out << "What machines did while they were muted could not be compared.\n";
  if (comparison.unpaired != 0)
    out << Counted(comparison.unpaired, "machine")
        << " could not be paired, since a run has forgotten some of their kind.\n";
  if (!comparison.first) {
    out << "The runs are alike over " << Counted(comparison.compared, "transition")
        << (options.timing == Timing::Ignore ? ", timing apart" : "")
        << (a.history.is_partial || b.history.is_partial ? ", as far as the runs were recorded" : "") << ".\n";
    return true;
  }
  const Difference& difference = *comparison.first;
  const std::string who = difference.a.machine != nullptr ? LabelOf(a.history, *difference.a.machine)
                                                          : LabelOf(b.history, *difference.b.machine);
  out << "The runs part at frame " << FrameOf(difference.at) << ", in "
      << Printable(difference.values.empty() ? who : who + ": " + difference.values) << ".\n";
  PrintSide(a, difference.a, difference.at, difference.values.empty(), out);
  PrintSide(b, difference.b, difference.at, difference.values.empty(), out);
  return false;
}

}  // namespace statescope::detail
