// A machine for tests to drive from outside, and ways to read what it did.
#pragma once

#include <gmock/gmock.h>

#include <bitset>
#include <statescope/statescope.hpp>
#include <string>
#include <vector>

#include "api/session.hpp"
#include "history/labels.hpp"
#include "support/validate.hpp"

#define ACT(X) STATESCOPE_STATE(::test::Actor, X)

namespace test {

using namespace statescope;
using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::SizeIs;
using testing::StartsWith;

struct Actor {
  using State = StateManager<Actor>::State;

  explicit Actor(const std::string& name = "Actor") : sm(this, name) {}

  void S_IDLE(bool first) { Ran('I', first); }
  void S_WALK(bool first) { Ran('W', first); }
  void S_JUMP(bool first) { Ran('J', first); }
  void S_HURT(bool first) { Ran('H', first); }

  // Asks for a state, and enters it in the next frame.
  void Go(State state, Text reason = {}, Site site = {}) {
    sm.Goto(state, reason, site);
    Run(1);
  }
  void Run(int frames) {
    for (int i = 0; i < frames; ++i) {
      BeginFrame(1.0 / 60);
      sm.Update();
    }
  }
  // Changes state every frame.
  void Flap(int frames) {
    for (int i = 0; i < frames; ++i) Go(i % 2 == 0 ? ACT(S_WALK) : ACT(S_JUMP));
  }

  // The same, with a new reason every few frames, so that it takes about ten bytes a frame and soon fills a budget.
  void FlapUnevenly(int frames) {
    for (int i = 0; i < frames; ++i) Go(i % 2 == 0 ? ACT(S_WALK) : ACT(S_JUMP), std::to_string(Frame() / 4));
  }

  StateManager<Actor> sm;
  std::string calls;  // A letter per call, a capital where `first` was true. Only the latest are kept.

 private:
  void Ran(char letter, bool first) {
    if (calls.size() == 1000) calls.erase(0, 500);
    calls += first ? letter : static_cast<char>(letter - 'A' + 'a');
  }
};

class Clean : public testing::Test {
 protected:
  Context m_context;
};

// "Actor: S_IDLE>S_WALK" for each transition.
inline std::vector<std::string> Moves() {
  std::vector<std::string> moves;
  for (const Transition& each : Transitions()) moves.push_back(each.machine + ": " + each.from + ">" + each.to);
  return moves;
}

// For a test's one thread, which needs no lock.
inline const detail::History& TheHistory() { return detail::LockedSession().CheckedHistory(); }
inline void ExpectSoundHistory() { EXPECT_EQ(FindBrokenInvariant(TheHistory()), ""); }
inline detail::Controls& TheControls() { return detail::LockedSession()->controls; }
inline const detail::MachineLog& LogOf(const Machine& machine) {
  TheHistory();
  return *detail::LockedSession()->replica.copies.MachineOf(detail::StampOf(machine));
}

inline void AskOf(const Machine& machine, detail::CommandKind kind, detail::StateId state = 0) {
  TheControls().Run(detail::Command::For(kind, LogOf(machine).id, state), detail::Origin::Overlay);
}

inline std::vector<std::string> Labels() {
  std::vector<std::string> labels;
  for (const detail::MachineLog* machine : TheHistory().machines.InOrder()) {
    labels.push_back(LabelOf(TheHistory(), *machine) + (machine->IsLive() ? "" : " (ended)"));
  }
  return labels;
}

}  // namespace test
