#include <nlohmann/json.hpp>
#include <random>

#include "programs/command.hpp"

namespace test {
namespace {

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

}  // namespace
}  // namespace test
