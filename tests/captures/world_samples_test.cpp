// Captures of the games in write_world_samples.cpp.
#include "history/labels.hpp"
#include "reading/open.hpp"
#include "support/actor.hpp"
#include "support/folder.hpp"
#include "support/read_everything.hpp"

namespace test::world_samples {
namespace {

using namespace detail;

std::string StemOf(const std::string& name) { return SOURCE_FOLDER "/tests/captures/samples/" + name; }

std::string ReadSample(const History& history) {
  std::string text = "# Story\n" + StoryText(TellStory(history, history.machines.InOrder()));
  text += "\n# Transitions\n" + Describe(CountTotals(history)) + "\n";
  ForEachTransition(history, [&](const Transition& each) {
    text += std::to_string(each.frame) + " " + LabelOf(history, *history.machines.ById(each.machine_id)) + ": " +
            each.from + ">" + each.to + (each.reason.empty() ? "" : ", " + each.reason) +
            (each.file.empty() ? "" : " (" + each.file + ":" + std::to_string(each.line) + ")") + "\n";
  });
  text += "\n# Problems\n";
  for (const Problem& problem : ListProblems(history)) text += problem.message + "\n";
  text += "\n# Why\n";
  for (const MachineLog* machine : history.machines.InOrder())
    text += WhyText(history, FindWhy(history, {}, *machine, history.Now()));
  text += "\n# Watches\n";
  for (const MachineLog* machine : history.machines.InOrder()) {
    for (const WatchLog* watch : machine->Watches()) {
      for (std::size_t i = 0; i < watch->samples.size(); ++i) {
        text += std::to_string(watch->samples[i].Frame()) + " " + LabelOf(history, *machine) + ": " +
                std::string(history.TextOf(watch->name)) + " " + ValueText(history, *watch, watch->samples[i]) + "\n";
      }
    }
  }
  return text;
}

TEST(WorldSamples, EachReadsAsTheTextBesideIt) {
  for (const char* name : {"v2-copies-saved", "v2-copies-crashed", "v2-problems-saved", "v2-problems-crashed",
                           "v3-copies-saved", "v3-copies-crashed"}) {
    const Capture capture = OpenCapture(StemOf(name) + ".statescope");
    ASSERT_EQ(capture.fault, "") << name;
    EXPECT_EQ(FindBrokenInvariant(*capture.history), "") << name;
    EXPECT_EQ(ReadSample(*capture.history), ReadFile(StemOf(name) + ".txt")) << name;
  }
}

// The release that wrote them counted the door's repeats as changes, and called the lift and the valve
// stuck. The valve's count is the stored one, since the budget dropped the events that would show it.
TEST(WorldSamples, AnOlderCaptureIsJudgedAfreshWhereItsEventsRemain) {
  for (const char* name : {"v2-problems-saved", "v2-problems-crashed"}) {
    const Capture capture = OpenCapture(StemOf(name) + ".statescope");
    ASSERT_EQ(capture.fault, "") << name;
    const History& history = *capture.history;
    EXPECT_LT(MachinesCalled(history, "Valve").at(0)->visits.size(), kFlappingChanges) << name;
    std::vector<std::string> problems;
    for (const Problem& problem : ListProblems(history)) {
      EXPECT_EQ(problem.kind, ProblemKind::Flapping) << problem.message;
      problems.push_back(problem.machine + " " + std::to_string(problem.count));
    }
    EXPECT_THAT(problems, ElementsAre("Valve 19", "Door 15")) << name;
  }
}

}  // namespace
}  // namespace test::world_samples
