#include "remote/protocol.hpp"

#include <climits>
#include <cmath>

#include "base/strings.hpp"

namespace statescope::detail {
namespace {

constexpr std::size_t kLongestSentence = 8 * kMaxTextBytes;
constexpr std::size_t kMostBreakpoints = 4096;

template <class Value>
std::optional<Value> UnlessFailed(const ByteReader& in, Value value) {
  return in.Failed() ? std::nullopt : std::optional(std::move(value));
}

std::string ReadString(ByteReader& in, std::size_t longest = kMaxTextBytes) { return std::string(in.String(longest)); }

void WriteBreakpoint(ByteWriter& out, const Breakpoint& breakpoint) {
  out.Number(breakpoint.kind).String(Cut(breakpoint.machine)).String(Cut(breakpoint.from)).String(Cut(breakpoint.to));
  out.Real(breakpoint.bound)
      .Number(std::max(breakpoint.from_hit, 1))
      .Number(breakpoint.trap)
      .Number(breakpoint.enabled);
  out.Number(breakpoint.origin).Number(breakpoint.hits);
}

Breakpoint ReadBreakpoint(ByteReader& in) {
  return {in.Choice(Breakpoint::kLastKind),
          ReadString(in),
          ReadString(in),
          ReadString(in),
          in.Real(),
          in.Number<int>(),
          in.Number<bool>(),
          in.Number<bool>(),
          in.Choice(Origin::Tool),
          in.Number(INT64_MAX - 1)};
}

// The flags of a ControlState, lowest bit first.
constexpr bool ControlState::*kFlags[] = {
    &ControlState::has_begun, &ControlState::record_only,    &ControlState::paused,       &ControlState::stopped,
    &ControlState::held,      &ControlState::paused_by_code, &ControlState::awaits_change};

}  // namespace

std::string RunInfo::Encode() const {
  return ByteWriter().String(id).String(Cut(name)).Number(process).Number(budget).Bytes();
}

std::optional<RunInfo> RunInfo::Decode(std::string_view bytes) {
  ByteReader in(bytes);
  return UnlessFailed(in, RunInfo{ReadString(in), ReadString(in), in.Number(), in.Number()});
}

std::string ControlsReport::Encode() const {
  ByteWriter out;
  std::uint64_t flags = 0;
  for (std::size_t bit = 0; bit < std::size(kFlags); ++bit) flags |= std::uint64_t{state.*kFlags[bit]} << bit;
  out.Number(commands_done).Number(is_in_step).Number(flags).Number(state.slow_motion).Number(state.interruptions);

  out.Number(state.stop.has_value());
  if (const std::optional<Stop>& stop = state.stop) {
    out.String(Cut(stop->what, kLongestSentence)).String(Cut(stop->condition, kLongestSentence));
    out.Number(stop->machine).Number(stop->origin);
  }
  const ControlState::Rewind& rewind = state.rewind;
  out.Number(rewind.enabled).Number(rewind.snapshots).Number(rewind.oldest_frame).Number(rewind.snapshot_microseconds);
  out.Number(0).Number(rewind.missed_frame ? *rewind.missed_frame + 1 : 0);

  // If there are too many breakpoints, the newest are sent, since a tool's own come last.
  const std::size_t sent = std::min(state.breakpoints.size(), kMostBreakpoints);
  out.Number(sent);
  for (std::size_t i = state.breakpoints.size() - sent; i < state.breakpoints.size(); ++i)
    WriteBreakpoint(out, state.breakpoints[i]);
  out.Number(state.pending_forces.size());
  for (const auto& [machine, forced] : state.pending_forces) out.Number(machine).Number(forced);
  return out.String(state.forcible.states.bits)
      .String(state.forcible.sites.bits)
      .String(Cut(state.file_fault, kLongestSentence))
      .Number(rewind.shown_frame ? *rewind.shown_frame + 1 : 0)
      .Bytes();
}

std::optional<ControlsReport> ControlsReport::Decode(std::string_view bytes) {
  ByteReader in(bytes);
  ControlsReport report{in.Number(), in.Number<bool>(), {}};
  ControlState& state = report.state;
  const std::uint64_t flags = in.Number();
  for (std::size_t bit = 0; bit < std::size(kFlags); ++bit) state.*kFlags[bit] = (flags >> bit & 1) != 0;
  state.slow_motion = in.Number<int>();
  state.interruptions = in.Number();

  if (in.Number<bool>())
    state.stop = {ReadString(in, kLongestSentence), ReadString(in, kLongestSentence), in.Number(),
                  in.Choice(Origin::Tool)};
  state.rewind = {in.Number<bool>(), in.Number(), in.Number(), in.Number(), {}, {}};
  in.Number();  // This field is no longer used.
  if (const std::uint64_t missed = in.Number()) state.rewind.missed_frame = missed - 1;

  for (auto count = in.Number(kMostBreakpoints); count > 0 && !in.Failed(); --count)
    state.breakpoints.push_back(ReadBreakpoint(in));
  for (auto count = in.Number(kMaxMachines); count > 0 && !in.Failed(); --count) {
    const MachineId machine = in.Number();
    state.pending_forces[machine] = in.Number<StateId>();
  }
  state.forcible = {{ReadString(in, Names::kCapacity / 8)}, {ReadString(in, Names::kCapacity / 8)}};
  state.file_fault = ReadString(in, kLongestSentence);
  if (const std::uint64_t shown = in.Number(kLastFrame)) state.rewind.shown_frame = shown - 1;
  return UnlessFailed(in, std::move(report));
}

std::string EncodeCommand(const Command& command) {
  ByteWriter out;
  out.Number(command.kind).Number(command.machine).Number(command.number);
  if (command.HasBreakpoint()) WriteBreakpoint(out, command.breakpoint);
  if (command.kind == CommandKind::SetRule) command.rule.Write(out);
  return out.Bytes();
}

std::optional<Command> DecodeCommand(std::string_view bytes) {
  ByteReader in(bytes);
  Command command{in.Choice(Command::kLastKind), in.Number(), in.Number()};
  if (command.HasBreakpoint()) command.breakpoint = ReadBreakpoint(in);
  if (command.kind == CommandKind::SetRule) command.rule = Rule::Read(in);
  // A breakpoint whose bound is NaN would not equal itself, and so could never be removed.
  if (std::isnan(command.breakpoint.bound)) in.Fail();
  return UnlessFailed(in, std::move(command));
}

}  // namespace statescope::detail
