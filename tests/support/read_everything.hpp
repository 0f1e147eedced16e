#pragma once

#include <stdexcept>
#include <string>

#include "analysis/hint_text.hpp"
#include "analysis/problem_text.hpp"
#include "analysis/story.hpp"
#include "analysis/transitions.hpp"
#include "history/labels.hpp"
#include "history/stays.hpp"
#include "support/validate.hpp"
#include "views/diff.hpp"
#include "views/event_page.hpp"
#include "views/graph_layout.hpp"
#include "views/machine_list.hpp"
#include "views/pixels.hpp"
#include "views/places.hpp"
#include "views/run_summary.hpp"
#include "views/spans.hpp"
#include "views/statistics.hpp"
#include "views/why.hpp"

namespace test {

// All that the panels would show, as text: equal for equal histories, and a walk over every part of a damaged one.
inline std::string ReadEvenIfDamaged(const statescope::detail::History& history) {
  using namespace statescope::detail;
  std::string text = StoryText(TellStory(history, history.machines.InOrder())) + Describe(CountTotals(history));
  text +=
      "\nframe " + std::to_string(history.Frame()) + " at " + std::to_string(history.times.At(history.Frame())) + "\n";
  // A few bytes of a damaged file can claim a loop that would take days to list.
  if (CountTotals(history).kept > 200000) return text;
  ForEachTransition(history, [&](const statescope::Transition& each) {
    text += std::to_string(each.frame) + " " + each.machine + " " + each.from + ">" + each.to + " " + each.reason +
            " " + each.file + "\n";
  });
  for (const statescope::Problem& problem : ListProblems(history)) text += problem.message + "\n";
  for (const statescope::Problem& hint : ListHints(history)) text += hint.message + "\n";
  for (const char* search : {"", "s_ a"}) {
    for (const EventRow& row : FindEvents(history, {0, search}).rows) text += RowText(history, row) + "\n";
  }
  for (const MachineRow& row : ListMachines(history, {}))
    text += std::to_string(row.depth) + " " + CountByState(history, row.type) + "\n";

  Statistics statistics;
  statistics.Add(history);
  // This is only a walk. What never happened includes names from a future that a rewind took back.
  statistics.Cover();

  for (const Description& line : history.facts.Descriptions()) text += line.key + ": " + line.value + "\n";
  DescribeRun(history);
  for (const auto& picture : history.pictures.All()) {
    const std::optional<Pixels> pixels = PixelsOf(*picture);
    text += "picture " + std::to_string(picture->frame) + " " +
            (pixels ? std::to_string(pixels->At(0, 0)) : "damaged") + "\n";
  }

  std::vector<Span> spans;
  for (const MachineLog* machine : history.machines.InOrder()) {
    const StatesAt states = FindStatesAt(history, *machine, history.Now());
    FindSpans(history, *machine, {0, 0, 500 / static_cast<double>(history.Frame() + 1), 500}, 3, spans);
    const Graph graph = BuildGraph(history, {machine});
    GraphLayout layout;
    ExtendLayout(graph, layout);
    text += LabelOf(history, *machine) + " " + history.names.NameOf(states.current) + ">" +
            history.names.NameOf(states.next) + " " + std::to_string(FramesInState(history, *machine)) + " " +
            std::to_string(spans.size()) + " " + std::to_string(graph.edges.size()) + "\n";
    for (const std::uint64_t frame : {history.Frame(), history.Frame() / 2, FrameOf(machine->status.entered)})
      text += WhyText(history, FindWhy(history, {}, *machine, EndOf(frame)));
    for (std::size_t i = 0; machine->track != nullptr && i < machine->track->positions.size(); ++i) {
      const Position& position = machine->track->positions[i];
      text += std::to_string(position.frame) + " at " + Decimal(position.point.x) + " " + Decimal(position.point.y) +
              (position.has_gap != 0 ? " and on\n" : "\n");
    }
    ArrowsOf(history, *machine, history.Now(), 0, true);
    MachinesNear(history, *machine, history.Now(), 1);
    for (const auto& watch : machine->Watches()) {
      text += history.TextOf(watch->name);
      for (std::size_t i = 0; i < watch->samples.size(); ++i)
        text += " " + ValueText(history, *watch, watch->samples[i]);
      text += "\n";
    }
  }
  return CompareRuns(history, history, {Timing::Compare, true}).first ? "differs from itself" : text;
}

// The same for an intact History. A broken invariant fails the test.
inline std::string ReadEverything(const statescope::detail::History& history) {
  if (const std::string broken = FindBrokenInvariant(history); !broken.empty()) throw std::logic_error(broken);
  return ReadEvenIfDamaged(history);
}

}  // namespace test
