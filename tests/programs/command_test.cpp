#include "programs/command.hpp"

namespace test {
namespace {

TEST_F(Command, HelpVersionAndUsageErrors) {
  EXPECT_THAT(Output("statescope --help"), HasSubstr("export"));
  EXPECT_THAT(Output("statescope --version"), HasSubstr(STATESCOPE_VERSION));
  EXPECT_THAT(Output("statescope", 2), HasSubstr("Usage"));
  EXPECT_THAT(Output("statescope explain", 2), HasSubstr("explain"));
  EXPECT_THAT(Output("statescope export a --format xml", 2), HasSubstr("csv"));
  EXPECT_THAT(Output("statescope story a --from -3", 2), HasSubstr("not a frame number"));
  EXPECT_EQ(Output("statescope info 'no such.statescope'", 2), "statescope: no such.statescope: no such file\n");
}

TEST_F(Command, CheckExitsOneForABug) {
  SaveDemo("clean.statescope", demo::Bug::None);
  SaveDemo("bug.statescope", demo::Bug::Flapping);
  EXPECT_THAT(Output("statescope check clean.statescope"), HasSubstr("No problems in 1,200 frames"));
  EXPECT_THAT(Output("statescope check bug.statescope", 1), HasSubstr("Door 1 flaps between"));
}

TEST_F(Command, WhyExplainsABugThatIsNoProblem) {
  SaveDemo("deaf.statescope", demo::Bug::Deaf, 2);
  EXPECT_THAT(Output("statescope check deaf.statescope"), HasSubstr("No problems"));
  EXPECT_THAT(Output("statescope why deaf.statescope 'guard 3' --frame 394"),
              testing::ContainsRegex("distance < noise.reach .* is false: [0-9.]+ < 10; the closest was"));
  EXPECT_THAT(Output("statescope why deaf.statescope Radio --frame 400"), HasSubstr("keyed by Guard 2"));
  EXPECT_THAT(Output("statescope why deaf.statescope Gaurd", 2), HasSubstr("it has Door 1"));
}

TEST_F(Command, StoryTakesAMachineAndARange) {
  SaveDemo("run.statescope", demo::Bug::None);
  EXPECT_THAT(Output("statescope story run.statescope --machine game --from 2 --to 50"),
              testing::MatchesRegex("[0-9]+  Game left S_TITLE [^\n]*\n"));
  EXPECT_THAT(Output("statescope story run.statescope --machine Gaurd", 2),
              HasSubstr("it has Door 1, Door 2, Game, Guard 1"));
}

TEST_F(Command, DiffShowsWhereTheBugPartsTheRuns) {
  SaveDemo("a.statescope", demo::Bug::None);
  SaveDemo("again.statescope", demo::Bug::None);
  SaveDemo("b.statescope", demo::Bug::LostGoto);
  EXPECT_THAT(Output("statescope diff a.statescope again.statescope"), HasSubstr("alike"));
  EXPECT_THAT(
      Output("statescope diff a.statescope b.statescope", 1),
      AllOf(HasSubstr("The runs part at frame"), HasSubstr("for S_CHASE"), HasSubstr("lost a Goto to S_CHASE")));
}

TEST_F(Command, DiffCanIgnoreTimingAndNoticesAMissingMachine) {
  for (const int delay : {1, 2, 3}) {
    Save(std::to_string(delay), [&](const std::string& path) {
      Actor actor;
      actor.Run(delay);
      actor.Flap(3);
      if (delay == 3) Actor().Go(ACT(S_IDLE));
      EXPECT_TRUE(SaveCapture(path));
    });
  }
  Output("statescope diff 1 2", 1);
  Output("statescope diff 1 2 --ignore-timing");
  EXPECT_THAT(Output("statescope diff 1 3 --ignore-timing", 1),
              AllOf(HasSubstr("Actor #2"), HasSubstr("no such machine")));
}

TEST_F(Command, ACrashedRunIsAGoodFileAndACutOneIsLabelled) {
  Output("cp '" SOURCE_FOLDER
         "'/tests/captures/samples/*.statescope .; head -c -30 v1-saved.statescope > cut.statescope");
  EXPECT_THAT(Output("statescope info v1-crashed.statescope"),
              HasSubstr("ended abruptly in frame 61; the last state entered was S_CHASE"));
  EXPECT_THAT(Output("statescope info cut.statescope"), HasSubstr("partial recovery"));
  Output("statescope diff cut.statescope cut.statescope", 2);
}

TEST_F(Command, NoControlCharacterReachesTheTerminal) {
  SaveAwkwardNames();
  for (const std::string command : {"info", "story", "check", "stats", "stats -f csv", "compare odd.statescope",
                                    "export -f csv", "export -f perfetto", "export -f mermaid", "export -f DOT"}) {
    EXPECT_THAT(Output("statescope " + command + " odd.statescope"), Not(HasSubstr("\x1B"))) << command;
  }
}

TEST_F(Command, StatsAddsUpCapturesAndListsWhatNeverHappened) {
  SaveDemo("a.statescope", demo::Bug::None);
  WriteFile(m_folder / "my chart.md",
            "```mermaid\nstateDiagram\nstate game {\ns_title --> S_PLAYY\ns_title --> S_OPTIONS\n}\n```");
  const auto visits = [&](const std::string& files) {
    return std::stoi(Output("statescope stats --format CSV " + files + " | grep ^Guard,state,S_PATROL | cut -d, -f5"));
  };
  EXPECT_EQ(visits("a.statescope - < a.statescope"), 2 * visits("a.statescope"));
  EXPECT_THAT(Output("statescope stats --chart 'my chart.md' a.statescope"),
              AllOf(HasSubstr("never entered: S_OPTIONS"), HasSubstr("never taken: S_TITLE -> S_OPTIONS"),
                    testing::ContainsRegex("S_TITLE -> S_PLAY +[0-9]+ +off chart"),
                    HasSubstr("my chart.md: line 4: Game has had no state \"S_PLAYY\"; did you mean \"S_PLAY\"?")));
}

TEST_F(Command, CheckHoldsACaptureToAChart) {
  SaveDemo("ajar.statescope", demo::Bug::Ajar);
  EXPECT_THAT(Output("statescope check ajar.statescope", 1),
              testing::ContainsRegex("^frame [0-9]+: Off chart: Door 1 went from S_OPEN to S_CLOSED .door.cpp:"));
  Output("statescope export ajar.statescope -f mermaid --type door -o door.mmd");
  EXPECT_THAT(ReadFile(m_folder / "door.mmd"), AllOf(HasSubstr("S_OPEN --> S_CLOSED"), Not(HasSubstr("Guard"))));
  Output("statescope check ajar.statescope --chart door.mmd");
  Output("sed -i '/S_CLOSED --> S_OPENING/d' door.mmd; statescope check ajar.statescope --chart door.mmd", 1);
  Output("statescope check ajar.statescope --chart door.mmd --baseline ajar.statescope");
  EXPECT_THAT(Output("echo 'A -> B' >> door.mmd; statescope check ajar.statescope --chart door.mmd", 2),
              HasSubstr("door.mmd: line "));
  EXPECT_THAT(Output("statescope check ajar.statescope --chart ajar.statescope", 2), HasSubstr("is a capture"));
  EXPECT_THAT(Output("statescope export ajar.statescope -f mermaid --type Dor", 2), HasSubstr("it has Door, "));
}

TEST_F(Command, CompareFindsABugAmongOtherPlaythroughs) {
  for (const int seed : {2, 3, 4})
    SaveDemo("good" + std::to_string(seed) + ".statescope", demo::Bug::None, static_cast<std::uint64_t>(seed));
  SaveDemo("stuck.statescope", demo::Bug::Stuck);
  EXPECT_THAT(
      Output("statescope compare stuck.statescope *.statescope"),
      AllOf(HasSubstr("this is the run itself"),
            testing::ContainsRegex("\n1\\. Guard: S_TURN became endless.* See Guard [0-9], frame [0-9]+ .guard.cpp:")));
}

TEST_F(Command, CheckAndInfoSayWhatAMuteHides) {
  Save("muted", [](const std::string& path) {
    EnableRewind([] { return 0; }, [](int /*saved*/) {});
    Mute("Lamp");
    while (Frame() < 100 && BeginFrame()) {
      for (int id = 0; id < 10; ++id) Observe("Lamp", id, Frame() % 2 == 0 ? "On" : "Off");
    }
    Mute("Lamp", false);
    ASSERT_TRUE(StepBack(50));
    BeginFrame();
    EXPECT_TRUE(SaveCapture(path));
  });
  EXPECT_THAT(Output("statescope check muted"), HasSubstr("Note: Machines were not checked while they were muted."));
  EXPECT_THAT(Output("statescope info muted"),
              AllOf(HasSubstr("more may have come and gone while muted"), HasSubstr("Lamp (10): 10 not known")));
  EXPECT_THAT(Output("statescope export muted --format perfetto"), HasSubstr("muted until frame 50"));
}

TEST_F(Command, CheckCountsACrowdAndABaselineHidesWhatIsKnown) {
  const auto save = [&](const char* file, int line, bool flaps) {
    const Context context;
    std::vector<Actor> crowd(6000);
    for (Actor& actor : crowd) {
      actor.sm.Goto(ACT(S_JUMP), Site{"actor.cpp", line});
      actor.sm.GotoNow(ACT(S_HURT));
    }
    crowd[7].Flap(flaps ? 300 : 0);
    ASSERT_TRUE(SaveCapture(m_folder / file));
  };
  save("old", 10, false);
  save("moved", 25, false);
  save("worse", 10, true);
  EXPECT_THAT(Output("statescope check old", 1),
              EndsWith("6,000 Actor machines have this fault.\n1 problem in 0 frames.\n"));
  EXPECT_EQ(Output("statescope check moved --baseline old"),
            "No new problems in 0 frames; 1 problem known from the baseline.\n");
  EXPECT_THAT(Output("statescope check worse --baseline old", 1),
              AllOf(HasSubstr("Actor #8 flaps"), Not(HasSubstr("lost"))));
  EXPECT_THAT(Output("statescope check worse --baseline ''", 2), HasSubstr("no such file"));
  EXPECT_THAT(Output("statescope info worse"),
              HasSubstr("Actor #1: not updated for at least 44 frames; 5,998 others at rest too"));
}

TEST_F(Command, ValuesAreCountersAndCanPartTwoRuns) {
  const auto save = [&](const char* file, float damage, const char* reason) {
    const Context context;
    Actor hero("Hero");
    hero.sm.Watch("health", 100.0F);
    hero.Go(ACT(S_IDLE));
    hero.Run(4);
    hero.sm.Watch("health", 100 - damage);
    hero.Go(ACT(S_HURT), reason);
    ASSERT_TRUE(SaveCapture(m_folder / file));
  };
  save("a", 3, "bitten");
  save("b", 3.00001F, "bitten");
  save("c", 3, "shot");
  Output("statescope diff a b && statescope diff a a --values");
  EXPECT_THAT(Output("statescope diff a b --values", 1),
              StartsWith("The runs part at frame 5, in Hero: health is 97 against 96.99999."));
  EXPECT_THAT(Output("statescope diff a c --values", 1),
              HasSubstr("frame 6, in Hero: a reason is \"bitten\" against \"shot\""));
  EXPECT_THAT(Output("statescope export a --format perfetto"),
              HasSubstr(R"("ph":"C","name":"Hero health","pid":1,"ts":83333,"args":{"value":97.0})"));
}

TEST_F(Command, NumbersAreDecimal) {
  SaveDemo("run", demo::Bug::None);
  EXPECT_EQ(Output("statescope story run --from 0100 --to 0900"), Output("statescope story run --from 100 --to 900"));
  EXPECT_THAT(Output("statescope story run --to 0x10", 2), HasSubstr("not a frame number"));
  EXPECT_THAT(Output("statescope story run --to 99999999999999999999", 2), HasSubstr("too large"));
}

TEST_F(Command, CommandsAndFormatsTakeAnyCase) {
  SaveAwkwardNames();
  EXPECT_EQ(Output("statescope Export odd.statescope -f CSV"), Output("statescope export odd.statescope -f csv"));
  EXPECT_EQ(Output("statescope INFO odd.statescope"), Output("statescope info odd.statescope"));
}

TEST_F(Command, ADashReadsStandardInput) {
  SaveDemo("run", demo::Bug::None);
  EXPECT_EQ(Output("cat run | statescope story -"), Output("statescope story run"));
  EXPECT_THAT(Output("statescope diff run - < run"), HasSubstr("alike"));
  EXPECT_THAT(Output("statescope diff - - < run", 2), HasSubstr("only one"));
  EXPECT_EQ(Output("statescope info - < /dev/zero", 2), "statescope: standard input: not a Statescope capture\n");
  EXPECT_EQ(Output("statescope info - < /dev/null", 2), "statescope: standard input: the file is empty\n");
}

TEST_F(Command, ACutFileAdmitsWhatIsMissing) {
  SaveDemo("run", demo::Bug::None);
  EXPECT_THAT(Output("statescope info run"), HasSubstr("none dropped"));
  EXPECT_THAT(Output("head -c -30 run | statescope info -"),
              AllOf(HasSubstr("may be missing"), Not(HasSubstr("none"))));
  EXPECT_THAT(Output("head -c -30 run | statescope check -", 2), HasSubstr("as far as the run was recorded"));
}

}  // namespace
}  // namespace test
