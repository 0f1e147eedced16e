// Breakpoints, problems and History, for C#.
#include <statescope/breakpoints.hpp>
#include <statescope/history.hpp>
#include <statescope/problems.hpp>

#include "binding.hpp"

namespace statescope::detail::binding {

// C# does not use the breakpoints of the C API, since those have no `from_hit`.
enum class BoundBreak : std::int32_t { Enter = 0, Leave = 1, Edge = 2, Problem = 3, Above = 4, Below = 5 };

// `subject` names a state or a watch. `to` is used only for an edge, and names the state that it leads to.
STATESCOPE_BINDING void statescope_detail_break(BoundBreak kind, Chars machine_chars, std::int32_t machine_size,
                                                Chars subject_chars, std::int32_t subject_size, Chars to,
                                                std::int32_t to_size, double bound, std::int32_t from_hit) {
  const ShortText machine(machine_chars, machine_size);
  const ShortText subject(subject_chars, subject_size);
  const BreakOptions options{from_hit};
  switch (kind) {
    case BoundBreak::Enter:
      return BreakOnEnter(machine, subject, options);
    case BoundBreak::Leave:
      return BreakOnLeave(machine, subject, options);
    case BoundBreak::Edge:
      return BreakOnEdge(machine, subject, ShortText(to, to_size), options);
    case BoundBreak::Problem:
      return BreakOnProblem(machine, options);
    case BoundBreak::Above:
      return BreakAbove(machine, subject, bound, options);
    case BoundBreak::Below:
      return BreakBelow(machine, subject, bound, options);
  }
}

// The C API mutes only a kind, and C# mutes by name.
STATESCOPE_BINDING void statescope_detail_mute(Chars machine, std::int32_t size, std::int32_t muted) {
  Mute(ShortText(machine, size), muted != 0);
}

STATESCOPE_BINDING Reply statescope_detail_problems(std::int32_t wants_hints) {
  ByteWriter out;
  for (const Problem& each : wants_hints != 0 ? Hints() : Problems()) {
    out.Fixed(static_cast<std::uint64_t>(each.kind), 4).String(each.machine).Fixed(each.frame, 8).String(each.message);
    out.Fixed(each.machine_id, 8).Fixed(each.count, 8).String(each.file).Fixed(each.line, 4);
  }
  return ReplyWith(out);
}

STATESCOPE_BINDING Reply statescope_detail_transitions() {
  ByteWriter out;
  for (const Transition& each : Transitions()) {
    out.Fixed(each.frame, 8).String(each.machine).Fixed(each.machine_id, 8).String(each.from).String(each.to);
    out.String(each.reason).String(each.file).Fixed(each.line, 4).Fixed(each.resumed ? 1 : 0, 1);
  }
  return ReplyWith(out);
}

STATESCOPE_BINDING Reply statescope_detail_story(Chars machine, std::int32_t size) {
  return ReplyWith(ByteWriter().String(Story(ShortText(machine, size))));
}

}  // namespace statescope::detail::binding
