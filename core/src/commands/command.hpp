// What a window or a console can ask of a game. The overlay, the viewer and the console all send a Command, and read a
// ControlState back. Both are plain data, so the same code steers a game in this process or across a socket. A Command
// names machines and states only by id, and the game checks those before it acts.
#pragma once

#include "commands/breakpoint.hpp"
#include "history/history.hpp"

namespace statescope::detail {

enum class CommandKind : std::uint8_t {
  Pause = 0,
  Resume = 1,
  Step = 2,         // Runs `number` frames.
  RunToChange = 3,  // Runs until `machine` changes state, or any machine if that is 0.
  SlowMotion = 4,   // Runs one frame in every `number`.
  StepBack = 5,     // Goes back `number` frames.
  RewindTo = 6,     // Goes back to the end of frame `number`.
  Freeze = 7,
  Thaw = 8,
  StepAlone = 9,
  Force = 10,  // Forces `machine` into the state `number`.
  SetBreakpoint = 11,
  RemoveBreakpoint = 12,
  SetRule = 13,
  // The next three pause the game and show it a past frame. Nothing is discarded unless it runs on from there.
  Show = 14,  // Shows the end of frame `number`. The latest frame, or any later one, means the present.
  ShowEarlier = 15,
  ShowLater = 16,
};

// A command carries no path, address or code, so a tool can do no more to a game than CommandKind lists.
struct Command {
  static constexpr CommandKind kLastKind = CommandKind::ShowLater;

  static Command ShowPresent() { return Of(CommandKind::Show, kLastFrame); }
  static Command Of(CommandKind kind, std::uint64_t number = 0) { return {kind, 0, number}; }
  static Command For(CommandKind kind, MachineId machine, StateId state = 0) { return {kind, machine, state}; }
  static Command Of(CommandKind kind, const Breakpoint& breakpoint) { return {kind, 0, 0, breakpoint}; }
  static Command Of(const Rule& rule) { return {CommandKind::SetRule, 0, 0, {}, rule}; }

  bool IsForOneMachine() const { return kind >= CommandKind::Freeze && kind <= CommandKind::Force; }
  bool Shows() const { return kind >= CommandKind::Show && kind <= CommandKind::ShowLater; }
  bool HasBreakpoint() const { return kind == CommandKind::SetBreakpoint || kind == CommandKind::RemoveBreakpoint; }

  CommandKind kind = CommandKind::Pause;
  MachineId machine = 0;
  std::uint64_t number = 0;
  Breakpoint breakpoint{};
  Rule rule{};
};

}  // namespace statescope::detail
