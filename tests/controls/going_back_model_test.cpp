// A random game is played twice: straight, and with detours that it then takes back. Each History must agree with the
// game's own plain log, and the two with each other. STATESCOPE_SEEDS sets how many games are played.
#include <gmock/gmock.h>

#include <algorithm>
#include <cstdlib>
#include <random>

#include "controls/model_world.hpp"
#include "history/labels.hpp"
#include "history/linked_note.hpp"
#include "reading/open.hpp"
#include "support/actor.hpp"
#include "support/folder.hpp"
#include "support/read_everything.hpp"
#include "support/tool.hpp"

namespace test::model {
namespace {

// It lacks some of the edges that the game takes.
constexpr const char* kChart =
    "stateDiagram-v2\nstate Member {\nIdle --> Walk\nWalk --> Jump\nJump --> Walk\n}\nstate Tracked {\nWalk --> "
    "Jump\nJump --> Walk\n}";

double DtOf(std::uint64_t frame) { return frame % 3 == 0 ? 1.0 / 32 : 1.0 / 64; }
int IdIn(std::string_view name) { return std::stoi(std::string(name.substr(5))); }

using Lines = std::multiset<std::string>;

// Empty if they agree.
std::string Difference(const Lines& recorded, const Lines& expected) {
  std::string text;
  for (const auto& [sign, more, fewer] :
       {std::tuple("\n+ ", &recorded, &expected), std::tuple("\n- ", &expected, &recorded)}) {
    std::vector<std::string> only;
    std::set_difference(more->begin(), more->end(), fewer->begin(), fewer->end(), std::back_inserter(only));
    for (const std::string& line : only) text += sign + line;
  }
  return text;
}

std::string Describe(const detail::History& history, const detail::Event& event) {
  std::string text(history.TextOf(event.Text()));
  if (event.Kind() == detail::EventKind::LinkedNote) {
    const detail::MachineLog* const other = history.machines.ById(detail::LinkedNote::Unpack(text).machine);
    text = other != nullptr ? LabelOf(history, *other) : "nobody";
  }
  return " " + std::to_string(event.Frame()) + " kind " + std::to_string(static_cast<int>(event.Kind())) + " " +
         history.names.NameOf(history.names.StateAt(event.Where())) + " " + history.names.PlaceOf(event.Where()) + " " +
         text;
}

// A state's usual exit is a running vote, and a bout's two states are named in the order that its last began in.
std::string Describe(const Problem& problem) {
  const bool flaps = problem.kind == ProblemKind::Flapping;
  return flaps ? std::to_string(IdIn(problem.machine)) + " flapped " + std::to_string(problem.count)
               : problem.message.substr(0, problem.message.find(" It usually"));
}

class Game {
 public:
  Game(unsigned seed, bool takes_detours) : m_plot(seed), m_whim(seed + 1), m_takes_detours(takes_detours) {
    m_rules = {seed, seed % 2 == 0, &m_prototype};
    if (m_rules.watches) LimitStay("", "Idle", 12);
    EXPECT_TRUE(seed % 3 != 0 || UseChart(kChart));
    if (takes_detours) {
      EnableRewind([this] { return m_world; }, [this](const World& saved) { PutBack(saved); }, {40, 1});
    }
  }
  Game(const Game&) = delete;
  Game& operator=(const Game&) = delete;
  ~Game() { DisableRewind(); }

  void Play(int scenes) {
    RunFrames(2, 0);
    for (int scene = 0; scene < scenes && !testing::Test::HasFailure(); ++scene) {
      const auto roll = m_plot() % 10;
      const int frames = 1 + static_cast<int>(m_plot() % 8);
      if (roll == 0) Save();
      if (roll == 1 && m_save) Load();
      if (m_takes_detours && roll != 1 && m_whim() % 3 == 0) TakeDetour();
      if (roll == 2) {
        RunDoubleBuffered(frames);
      } else if (m_takes_detours && roll != 1 && m_whim() % 2 == 0) {
        Predict(frames, 0);
      } else {
        RunFrames(frames, 0);
      }
      m_frame += static_cast<std::uint64_t>(frames);
      for (int i = 0; i < frames; ++i) m_time += DtOf(m_frame - static_cast<std::uint64_t>(i));
      Check(scene);
    }
  }

  // All that a user can read, but for the marks of the detours themselves.
  Lines Outcome() {
    Lines lines;
    const detail::History& history = TheHistory();
    for (const detail::MachineLog* machine : history.machines.InOrder()) {
      const std::string label = LabelOf(history, *machine);
      lines.insert(label + " lived from " + std::to_string(detail::FrameOf(machine->born)) + " to " +
                   std::to_string(detail::FrameOf(machine->ended)));
      for (const detail::Series* series : {&machine->visits, &machine->Marks()}) {
        for (std::size_t i = 0; i < series->size(); ++i) {
          if ((*series)[i].Kind() != detail::EventKind::Mispredicted)
            lines.insert(label + Describe(history, (*series)[i]));
        }
      }
      for (const detail::WatchLog* watch : machine->Watches()) {
        for (std::size_t i = 0; i < watch->samples.size(); ++i)
          lines.insert(label + " watched at " + std::to_string(watch->samples[i].Frame()));
      }
    }
    for (const Problem& problem : Problems()) lines.insert(Describe(problem));
    for (const Member& unit : std::get<0>(m_world.lists))
      lines.insert(std::to_string(unit.machine.FramesInState()) + " " + std::to_string(unit.machine.TimeInState()));
    return lines;
  }

 private:
  void RunFrames(int frames, std::uint64_t input) {
    for (int i = 0; i < frames; ++i) {
      ASSERT_TRUE(BeginFrame(DtOf(Frame() + 1)));
      m_world.Update(m_rules, input);
    }
  }

  // Games put a world back in each of these ways.
  void PutBack(const World& saved) {
    const auto way = m_whim() % 3;
    if (way == 1) m_world = World();
    way == 2 ? void(m_world = World(saved)) : void(m_world = saved);
  }

  void Save() {
    m_save = m_world;
    m_saved_time = Time();
  }

  void Load() {
    const World before = CopyUnseen();
    MarkLoaded(m_time = m_saved_time);
    PutBack(*m_save);
    // A load is part of the story, so what happened since the save stays in the log.
    m_world.log = before.log;
    m_world.last_id = before.last_id;
    std::set<int> loaded;
    for (const Polled& unit : std::get<4>(m_world.lists)) {
      loaded.insert(unit.id);
      Observe(Polled::kKind, unit.id, static_cast<Mood>(unit.state));
    }
    for (const Polled& unit : std::get<4>(before.lists)) {
      if (loaded.count(unit.id) == 0) EndObserved(Polled::kKind, unit.id);
    }
  }

  // Without the machines.
  World CopyUnseen() const {
    World copy;
    copy.log = m_world.log;
    copy.last_id = m_world.last_id;
    std::get<4>(copy.lists) = std::get<4>(m_world.lists);
    return copy;
  }

  void RunDoubleBuffered(int frames) {
    const bool swaps = m_plot() % 2 == 0;
    for (int i = 0; i < frames; ++i) {
      ASSERT_TRUE(BeginFrame(DtOf(Frame() + 1)));
      World next = m_world;
      next.Update({m_rules.seed, m_rules.watches, m_rules.prototype, false}, 0);
      swaps ? std::swap(m_world, next) : void(m_world = next);
    }
    // Until its copy acts, a machine gets no new problem.
    m_world.ForEachList([&](auto& list) {
      for (auto& unit : list) m_rules.watches ? MachineOf(unit).Watch("tens", Frame() / 10) : void();
    });
  }

  // Runs the frames with a wrong input, and then again with the right one.
  void Predict(int frames, std::uint64_t input) {
    const World confirmed = m_world;
    RunFrames(frames, input + m_whim() % 2);
    const Resimulation replay(frames);
    PutBack(confirmed);
    RunFrames(frames, input);
  }

  void TakeDetour() {
    const auto roll = m_whim() % 3;
    const int frames = 1 + static_cast<int>(m_whim() % 30);
    if (roll == 0) {
      World trial = m_world;
      std::thread([&] {
        const Unrecorded look_ahead;
        for (int i = 0; i < frames && BeginFrame(1); ++i) UpdateOnThisThread(trial);
      }).join();
      return;
    }
    if (roll == 1) {
      m_whim() % 2 == 0 ? RunFrames(frames, 7) : Predict(frames, 7);
      if (frames > 1 && m_whim() % 2 == 0) Show(Frame() - 1);
      ASSERT_TRUE(StepBack(static_cast<int>(Frame() - m_frame)));
      BeginFrame(1);
      Resume();
      return;
    }
    for (const std::uint64_t frame : {m_frame - m_whim() % m_frame, m_frame - m_whim() % m_frame, m_frame}) Show(frame);
    Resume();
  }

  static void Show(std::uint64_t frame) {
    TheControls().Run(detail::Command::Of(detail::CommandKind::Show, frame), detail::Origin::Tool);
    if (IsPaused()) BeginFrame(1);
  }

  void UpdateOnThisThread(World& world) const {
    world.ForEachList([&](auto& list) {
      for (auto& unit : list) world.UpdateUnit(unit, m_rules, Frame());
    });
  }

  void Check(int scene) {
    SCOPED_TRACE("scene " + std::to_string(scene) + ", frame " + std::to_string(m_frame));
    ASSERT_EQ(Frame(), m_frame);
    ASSERT_EQ(Time(), m_time);
    const detail::History& history = TheHistory();
    ASSERT_EQ(FindBrokenInvariant(history), "");

    Lines edges;
    for (const Transition& each : Transitions()) {
      if (!each.from.empty())
        edges.insert(std::to_string(IdIn(each.machine)) + " " + std::to_string(each.frame) + " " + each.from + ">" +
                     each.to);
    }
    ASSERT_EQ(Difference(edges, m_world.log), "");

    Lines live;
    std::set<int> rows;
    for (const detail::MachineLog* machine : history.machines.InOrder()) {
      if (history.NameOf(*machine) == "Member") continue;
      const int id = IdIn(history.NameOf(*machine));
      ASSERT_TRUE(rows.insert(id).second) << "unit " << id << " has two rows";
      if (machine->IsLive()) live.insert(std::to_string(id) + " " + history.names.NameOf(machine->status.current));
    }
    Lines real;
    m_world.ForEachList([&](const auto& list) {
      for (const Body& unit : list)
        real.insert(std::to_string(unit.id) + " " + (unit.state >= 0 ? kMoodNames[unit.state] : ""));
    });
    ASSERT_EQ(Difference(live, real), "");
  }

  std::mt19937 m_plot;  // What both plays do.
  std::mt19937 m_whim;  // What only one of them may.
  bool m_takes_detours;
  Member m_prototype;
  Rules m_rules;
  World m_world;
  std::optional<World> m_save;
  double m_saved_time = 0;

  std::uint64_t m_frame = 2;
  double m_time = DtOf(1) + DtOf(2);
};

TEST(GoingBackModel, HistoryIsWhatFinallyHappenedInEveryReplica) {
  constexpr int kScenes = 30;
  const char* const seeds = std::getenv("STATESCOPE_SEEDS");
  const char* const first_seed = std::getenv("STATESCOPE_FIRST_SEED");
  const unsigned first = first_seed != nullptr ? static_cast<unsigned>(std::stoul(first_seed)) : 0;
  const unsigned count = seeds != nullptr ? static_cast<unsigned>(std::stoul(seeds)) : 12;
  for (unsigned seed = first; seed < first + count && !HasFailure(); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Lines straight;
    {
      const Context context;
      Game game(seed, false);
      game.Play(kScenes);
      straight = game.Outcome();
    }
    if (HasFailure()) return;

    SCOPED_TRACE("with detours");
    const Folder folder;
    const Context context({2 << 20});
    ASSERT_TRUE(RecordTo(folder / "run.statescope"));
    Game game(seed, true);
    AttachedTool tool;
    game.Play(kScenes);
    if (HasFailure()) return;
    ASSERT_EQ(Difference(game.Outcome(), straight), "");

    const std::string live = ReadEverything(TheHistory());
    tool.Sync();
    ASSERT_EQ(ReadEverything(tool.History()), live);
    ASSERT_EQ(ReadEverything(*detail::OpenCapture(folder / "run.statescope").history), live);
    ASSERT_TRUE(SaveCapture(folder / "saved.statescope"));
    ASSERT_EQ(ReadEverything(*detail::OpenCapture(folder / "saved.statescope").history), live);
  }
}

}  // namespace
}  // namespace test::model
