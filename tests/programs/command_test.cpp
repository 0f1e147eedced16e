#include <nlohmann/json.hpp>
#include <random>

#include "game/world.hpp"
#include "programs/shell.hpp"

namespace test {
namespace {

class Command : public Shell {
 protected:
  template <class Play>
  void Save(const std::string& name, Play&& play) {
    const Context context;
    play(m_folder / name);
  }
  void SaveDemo(const std::string& name, demo::Bug bug, std::uint64_t seed = 1) {
    Save(name, [&](const std::string& path) {
      demo::DeclareExpectations();
      demo::World world({seed, bug, true});
      while (Frame() < 1200 && BeginFrame(1.0 / 60)) world.Update();
      EXPECT_TRUE(SaveCapture(path));
    });
  }
  void SaveAwkwardNames() {
    Save("odd.statescope", [](const std::string& path) {
      Tracker tracker("門番##%s%n");
      for (const char* state : {"=cmd()", "node", "a\"b\\c&d;", "\x1B[2J\n", "x::y <<fork>>"}) {
        BeginFrame(1.0 / 60);
        tracker.Enter(state, "one, two");
      }
      tracker.Enter("brief");
      tracker.Note("a note");
      EXPECT_TRUE(SaveCapture(path));
    });
  }
};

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

TEST_F(Command, ARunPassesItsOwnExport) {
  const std::vector<std::string> names{"Idle",   "IDLE", "note",         "s1",   " ",   "a/b",    "a\\/b", "a/Idle",
                                       "a/b/c",  "a",    "x<br>y",       "#34;", "RUN", "a/RUN2", "Hero",  "%% }",
                                       "\x1B\n", "\xFF", "direction LR", "待機", "[*]"};
  Save("odd.statescope", [&](const std::string& path) {
    std::mt19937 random(1);
    for (const char* type : {"Hero", "state", "a b"}) {
      Tracker tracker(type);
      const auto enter = [&](const std::string& state) {
        tracker.Enter(state, names[random() % names.size()]);
        for (int i = 0; i < 5; ++i) BeginFrame();
      };
      for (int round = 0; round < 40; ++round) {
        enter(names[random() % names.size()]);
        for (int i = 0; i < 24; ++i)
          enter(round % 2 == 0 ? "RUN" + std::to_string(1 + i % 3) : std::string(1, "LPR"[i % 3]));
      }
    }
    EXPECT_TRUE(SaveCapture(path));
  });
  for (const std::string flags : {"--unfolded", ""}) {
    EXPECT_THAT(Output("statescope export odd.statescope -f mermaid -o odd.mmd " + flags +
                       "; statescope check odd.statescope --chart odd.mmd"),
                Not(HasSubstr("warning")));
  }
  EXPECT_THAT(ReadFile(m_folder / "odd.mmd"), HasSubstr("L loop"));
}

TEST_F(Command, ARunThatHasLostHistoryPassesItsOwnExportAndClaimsNoNever) {
  {
    const Context context({256 << 10});
    ASSERT_TRUE(UseChart("stateDiagram\nstate Door {\nBoot --> A\nA --> B\nB --> A\n}"));
    std::mt19937 random(1);
    Tracker door("Door");
    const auto enter = [&](const char* state) {
      door.Enter(state, std::to_string(Frame()));
      for (auto frames = 4 + random() % 3; frames != 0; --frames) BeginFrame();
    };
    for (const char* state : {"Boot", "A", "Odd/Bad"}) enter(state);
    for (int i = 0; i < 10000; ++i) enter(i % 2 == 0 ? "A" : "B");
    ASSERT_TRUE(SaveCapture(m_folder / "long.statescope"));
  }
  Output("statescope check long.statescope", 1);
  Output("statescope export long.statescope -f mermaid -o long.mmd; statescope check long.statescope --chart long.mmd");
  EXPECT_THAT(Output("statescope stats long.statescope"),
              AllOf(HasSubstr("no record of taking: Boot -> A"), Not(HasSubstr("never taken"))));
  EXPECT_THAT(Output("statescope stats long.statescope -f csv > long.csv"), HasSubstr("Some history was dropped"));
  EXPECT_EQ(Output("statescope compare long.statescope long.statescope").substr(0, 20), "Nothing stands out.\n");
}

TEST_F(Command, ALargeDiagramIsWarnedOf) {
  Save("big.statescope", [](const std::string& path) {
    Tracker tracker("Big");
    for (int i = 0; i < 1500; ++i) tracker.Enter("A_STATE_WITH_A_LONG_NAME_" + std::to_string(i) + "x");
    EXPECT_TRUE(SaveCapture(path));
  });
  EXPECT_THAT(Output("statescope export big.statescope -f mermaid -o big.mmd"),
              HasSubstr("Mermaid draws at most 50,000"));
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

TEST_F(Command, CsvKeepsAFormulaAsText) {
  SaveAwkwardNames();
  EXPECT_THAT(Output("statescope export odd.statescope --format csv"),
              AllOf(StartsWith("frame,machine,machine_id,from,to,reason,file,line,sampled,label\n1,門番##%s%n,"),
                    HasSubstr(",'=cmd(),node,\"one, two\",")));
}

TEST_F(Command, PerfettoHasOneClosedSliceForEachStay) {
  SaveAwkwardNames();
  Output("statescope export odd.statescope --format perfetto -o trace.json");
  const nlohmann::json trace = nlohmann::json::parse(ReadFile(m_folder / "trace.json"));
  std::vector<std::string> names;
  std::int64_t end = 0;
  for (const nlohmann::json& event : trace["traceEvents"]) {
    if (event["name"] == "thread_name") names.push_back(event["args"]["name"]);
    if (event["ph"] != "X") continue;
    names.push_back(event["name"]);
    EXPECT_GE(event["ts"], end);
    end = event["ts"].get<std::int64_t>() + event["dur"].get<std::int64_t>();
  }
  EXPECT_THAT(names, ElementsAre("門番##%s%n", "=cmd()", "node", "a\"b\\c&d;", "\x1B[2J\n", "x::y <<fork>>", "brief"));
  EXPECT_EQ(end, 100000);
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

TEST_F(Command, AParentIsOneSliceAndOneBox) {
  {
    const Context context;
    Tracker hero("Hero");
    for (const char* state : {"Ground/Idle", "Ground/Run", "Air"}) {
      hero.Enter(state);
      BeginFrame(0.5);
    }
    ASSERT_TRUE(SaveCapture(m_folder / "nested.statescope"));
  }
  const nlohmann::json trace = nlohmann::json::parse(Output("statescope export nested.statescope --format perfetto"));
  std::vector<std::pair<std::string, int>> slices;
  for (const nlohmann::json& event : trace["traceEvents"]) {
    if (event["ph"] == "X") slices.emplace_back(event["name"], event["dur"].get<int>() / 500000);
  }
  using testing::Pair;
  EXPECT_THAT(slices, ElementsAre(Pair("Ground", 2), Pair("Ground/Idle", 1), Pair("Ground/Run", 1), Pair("Air", 2)));
  const nlohmann::json drawn =
      nlohmann::json::parse(Output("statescope export nested.statescope --format dot | dot -Tdot_json"));
  EXPECT_EQ(drawn["objects"][1]["label"], "Ground");
  EXPECT_THAT(drawn["objects"][1]["nodes"], SizeIs(2));
}

TEST_F(Command, GraphvizShowsNamesAsTyped) {
  SaveAwkwardNames();
  EXPECT_THAT(Output("statescope export odd.statescope --format dot | dot -Tsvg"),
              AllOf(HasSubstr(">門番##%s%n<"), HasSubstr(">node<"), HasSubstr(">a&quot;b\\c&amp;d;<"),
                    HasSubstr(">x::y &lt;&lt;fork&gt;&gt;<")));
}

TEST_F(Command, AFailedExportSaysWhyAndSparesTheCapture) {
  SaveAwkwardNames();
  EXPECT_THAT(Output("statescope export odd.statescope -f csv -o /dev/full", 2), HasSubstr("No space left"));
  EXPECT_THAT(Output("statescope export odd.statescope -f csv -o ./odd.statescope", 2),
              HasSubstr("the capture itself"));
  Output("statescope info odd.statescope");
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

TEST_F(Command, OnlyACsvTakesAByteOrderMark) {
  SaveAwkwardNames();
  EXPECT_EQ(Output("statescope export odd.statescope -f csv --bom"),
            "\xEF\xBB\xBF" + Output("statescope export odd.statescope -f csv"));
  EXPECT_THAT(Output("statescope export odd.statescope -f perfetto --bom", 2), HasSubstr("csv only"));
}

TEST_F(Command, AnExportNeverReplacesACapture) {
  SaveAwkwardNames();
  Output("cp odd.statescope other.csv; ln -s other.csv link");
  for (const std::string name : {"other.csv", "link"})
    EXPECT_THAT(Output("statescope export odd.statescope -f csv -o " + name, 2), HasSubstr("this is a capture"));
  Output("cmp odd.statescope other.csv");

  const Context context;
  ASSERT_TRUE(RecordTo(m_folder / "live"));
  EXPECT_THAT(Output("statescope export odd.statescope -f csv -o live", 2), HasSubstr("a running game"));
  EXPECT_THAT(Output("statescope info - < live"), Not(HasSubstr("abruptly")));
}

TEST_F(Command, AnExportReplacesAFileWholeOrNotAtAll) {
  SaveDemo("run", demo::Bug::None);
  Output("mkdir out; echo old > out/trace; chmod 600 out/trace");
  EXPECT_THAT(Output("ulimit -f 1; statescope export run -f perfetto -o out/trace", 2), HasSubstr("too large"));
  EXPECT_EQ(Output("ls -A out; cat out/trace"), "trace\nold\n");
  EXPECT_EQ(Output("statescope export run -f perfetto -o out/trace; stat -c %a out/trace; cat out/trace"),
            "600\n" + Output("statescope export run -f perfetto"));
}

TEST_F(Command, AnExportWritesThroughADescriptor) {
  SaveAwkwardNames();
  const std::string csv = Output("statescope export odd.statescope -f csv");
  EXPECT_EQ(Output("statescope export odd.statescope -f csv -o /dev/stdout | cat"), csv);
  EXPECT_EQ(Output("echo top > log; statescope export odd.statescope -f csv -o /dev/fd/3 3>> log; cat log"),
            "top\n" + csv);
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
