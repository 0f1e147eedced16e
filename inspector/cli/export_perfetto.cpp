#include <cmath>
#include <nlohmann/json.hpp>

#include "analysis/phrases.hpp"
#include "analysis/transitions.hpp"
#include "cli/exports.hpp"
#include "history/labels.hpp"
#include "history/stays.hpp"

namespace statescope::detail {
namespace {

using Json = nlohmann::ordered_json;

// Writes one event at a time, so that memory does not grow with the trace.
class TraceWriter {
 public:
  TraceWriter(const History& history, std::ostream& out) : m_history(history), m_out(out) {}

  void Write() {
    m_out << "{\"displayTimeUnit\":\"ms\",\"traceEvents\":[";
    Emit({{"ph", "M"}, {"name", "process_name"}, {"pid", 1}, {"args", {{"name", "Statescope"}}}});
    int thread = 0;
    for (const MachineLog* machine : m_history.machines.InOrder()) WriteMachine(*machine, ++thread);
    m_out << "\n]}\n";
  }

 private:
  // Times are whole microseconds, so that a stay ends exactly where the next begins. A run with no clock is taken to be
  // 60 Hz.
  std::int64_t Microseconds(std::uint64_t frame) const {
    const bool has_clock = m_history.times.At(m_history.Frame()) > 0;
    return std::llround((has_clock ? m_history.times.At(frame) : static_cast<double>(frame) / 60) * 1e6);
  }

  void WriteMachine(const MachineLog& machine, int thread) {
    const Names& names = m_history.names;
    Emit({{"ph", "M"},
          {"name", "thread_name"},
          {"pid", 1},
          {"tid", thread},
          {"args", {{"name", LabelOf(m_history, machine)}}}});
    for (std::size_t i = 0; i < machine.visits.size(); ++i) {
      const StateId state = names.StateAt(machine.visits[i].Where());
      for (int depth = 0; state != 0 && depth <= names.States()[state].depth; ++depth) {
        const StateId outer = names.AncestorAt(state, depth);
        if (i == 0 || !GoesOnIn(outer, machine, i)) WriteStay(machine, i, outer, thread);
      }
    }
    for (const WatchLog* watch : machine.Watches()) WriteCounter(machine, *watch);
    for (std::size_t i = 0; i < machine.Marks().size(); ++i)
      WriteInstant(MarkPhrase(m_history, machine.Marks()[i]), machine.Marks()[i].Frame(), thread);
    // A counter cannot have a gap, so this says where its line means nothing.
    for (const FrameRange muted : m_history.MutedFrames(machine)) {
      const std::string until = muted.last != kLastFrame ? "until frame " + std::to_string(muted.last) : "from here on";
      WriteInstant("muted " + until + ": no values are kept", std::max(muted.first, FrameOf(machine.born)), thread);
    }
  }

  void WriteInstant(const std::string& text, std::uint64_t frame, int thread) {
    Emit({{"ph", "i"}, {"s", "t"}, {"name", text}, {"pid", 1}, {"tid", thread}, {"ts", Microseconds(frame)}});
  }

  // Whether that visit stays inside `state`. Such a parent is drawn as one slice, with its children under it.
  bool GoesOnIn(StateId state, const MachineLog& machine, std::size_t index) const {
    const Names& names = m_history.names;
    const StateId from = names.StateAt(machine.visits.SiteBefore(index));
    const StateId to = names.StateAt(machine.visits[index].Where());
    return names.IsWithin(from, state) && names.IsWithin(to, state) && (from != state || to != state);
  }

  void WriteStay(const MachineLog& machine, std::size_t first, StateId state, int thread) {
    const Names& names = m_history.names;
    const Event& visit = machine.visits[first];
    std::size_t last = first;
    while (last + 1 < machine.visits.size() && GoesOnIn(state, machine, last + 1)) ++last;
    const Moment end = EndOfVisit(machine, last);
    const std::int64_t start = Microseconds(visit.Frame());
    const std::int64_t stop = Microseconds(end == kNever ? m_history.Frame() + 1 : FrameOf(end));
    const Json details{{"frame", visit.Frame()},
                       {"from", names.NameOf(StateBefore(m_history, machine.visits, first))},
                       {"reason", ReasonOf(m_history, visit)},
                       {"where", names.PlaceOf(visit.Where())}};
    Emit({{"ph", "X"},
          {"name", names.NameOf(state)},
          {"pid", 1},
          {"tid", thread},
          {"ts", start},
          {"dur", std::max<std::int64_t>(0, stop - start)},
          {"args", details}});
  }

  // Counters belong to the process, so each has its machine's label in its name.
  void WriteCounter(const MachineLog& machine, const WatchLog& watch) {
    const std::string name = LabelOf(m_history, machine).append(" ").append(m_history.TextOf(watch.name));
    for (std::size_t i = 0; i < watch.samples.size() && watch.kind != ValueKind::Text && watch.kind != ValueKind::Link;
         ++i) {
      const Event sample = watch.samples[i];
      if (std::isfinite(watch.NumberOf(sample)))
        Emit({{"ph", "C"},
              {"name", name},
              {"pid", 1},
              {"ts", Microseconds(sample.Frame())},
              {"args", {{"value", watch.NumberOf(sample)}}}});
    }
  }

  // The JSON is written as ASCII, so that no control character can reach a terminal.
  void Emit(const Json& event) {
    m_out << std::exchange(m_separator, ",\n") << event.dump(-1, ' ', true, Json::error_handler_t::replace);
  }

  const History& m_history;
  std::ostream& m_out;
  const char* m_separator = "\n";
};

}  // namespace

void ExportPerfetto(const History& history, std::ostream& out) { TraceWriter(history, out).Write(); }

}  // namespace statescope::detail
