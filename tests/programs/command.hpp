// Saves captures for the tests of the statescope command.
#pragma once

#include "game/world.hpp"
#include "programs/shell.hpp"

namespace test {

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

}  // namespace test
