#include "captures/encode.hpp"

#include <algorithm>

#include "captures/format.hpp"

namespace statescope::detail {
namespace {

// Small sections, so that a damaged file loses little.
constexpr std::size_t kSectionBytes = 32768;
constexpr std::size_t kEventsPerRun = 2048;

class Encoder {
 public:
  explicit Encoder(const History& history) : m_history(history), m_machines(history.machines.InOrder()) {}

  std::string Encode() {
    m_file.reserve(m_history.store.Bytes() / 2);
    EncodeNames();
    EncodeRun();
    for (TextId id = 1; id < m_history.store.texts.IdCount(); ++id) Item(tag::kTexts).String(m_history.TextOf(id));
    for (const MachineLog* machine : m_machines) EncodeMachine(*machine);
    for (const ProblemEntry& problem : m_history.problems.Entries()) EncodeProblem(problem);
    for (const MachineLog* machine : m_machines) {
      EncodeSeries(*machine, SeriesKind::Visits, machine->visits, nullptr);
      EncodeSeries(*machine, SeriesKind::Marks, machine->Marks(), nullptr);
      for (const auto& watch : machine->Watches())
        EncodeSeries(*machine, SeriesKind::Watch, watch->samples, watch.get());
    }
    Item(tag::kEnd);
    CloseSection();
    return std::move(m_file);
  }

 private:
  ByteWriter& Item(std::string_view section) {
    if (section != m_tag || m_body.Bytes().size() > kSectionBytes) CloseSection();
    m_tag = section;
    return m_body;
  }

  void CloseSection() {
    if (m_tag.empty()) return;
    const std::string& body = m_body.Bytes();
    m_file.append(ByteWriter().Raw(m_tag).Fixed(body.size(), 4).Fixed(Crc32(m_tag) ^ Crc32(body), 4).Bytes())
        .append(body);
    m_body.Clear();
  }

  static void WriteMoment(ByteWriter& out, Moment moment) {
    out.Number(FrameOf(moment)).Number(moment - StartOf(FrameOf(moment)));
  }

  void EncodeNames() {
    constexpr std::size_t kFirst = Names::kOverflow + 1;
    const Names& names = m_history.names;
    for (std::size_t id = kFirst; id < names.Types().size(); ++id) {
      Names::WriteType(Item(tag::kTypes), names.Types()[id].form, names.Types()[id].name);
    }
    for (std::size_t id = kFirst; id < names.States().size(); ++id) {
      const StateInfo& state = names.States()[id];
      Names::WriteState(Item(tag::kStates), state.type, state.name, state.numbered);
    }
    for (std::size_t id = kFirst; id < names.Sites().size(); ++id) {
      const SiteInfo& site = names.Sites()[id];
      Names::WriteSite(Item(tag::kSites), site.state, names.FileAt(static_cast<SiteId>(id)), site.line);
    }
  }

  void EncodeRun() {
    ByteWriter& out = Item(tag::kRun);
    WriteMoment(out, m_history.Now());
    out.Number(m_history.machines.dropped_machines).Number(m_history.machines.dropped_transitions);
    out.Number(m_history.problems.unlisted).Number(m_history.over_watched);
    out.Number(m_history.times.Knots().size());
    for (const FrameTimes::Knot& knot : m_history.times.Knots()) out.Number(knot.frame).Real(knot.seconds);
    out.Number(m_history.landmarks.size());
    for (const Landmark& landmark : m_history.landmarks) {
      WriteMoment(out, landmark.at);
      out.Number(landmark.rewound_from);
    }
    out.Number(m_history.Rules().size());
    for (const Rule& rule : m_history.Rules()) rule.Write(out);
    for (const StateStats& stats : m_history.stats) {
      out.Number(stats.exits).Number(stats.longest).Number(stats.usual_exit).Number(stats.usual_exit_lead);
    }
  }

  void EncodeMachine(const MachineLog& machine) {
    const Status& status = machine.status;
    ByteWriter& out = Item(tag::kMachines);
    out.Number(machine.id)
        .Number(machine.type)
        .Number(machine.name)
        .Number(machine.ordinal)
        .Number(machine.number)
        .Number(machine.parent);
    WriteMoment(out, machine.born);
    out.Number(status.site);
    WriteMoment(out, status.entered);
    out.Number(status.frozen_frames).Number(status.next.site);
    if (status.next) {
      WriteMoment(out, status.next.at);
      out.Number(status.next.reason).Number(status.next.forced);
    }
    out.Number(machine.IsLive());
    if (!machine.IsLive()) return WriteMoment(out, machine.ended);
    out.Number(status.key ^ machine.id).Number(status.sequence);
    out.Number((status.frozen ? 1 : 0) | (status.stay_reported ? 2 : 0) | (status.wait_reported ? 4 : 0));
    out.Number(status.quick_changes);
    if (status.quick_changes != 0)
      out.Number(status.quick_frames).Number(status.quick_states).Number(status.flapping_problem);
  }

  void EncodeProblem(const ProblemEntry& problem) {
    ByteWriter& out = Item(tag::kProblems);
    out.Number(problem.kind)
        .Number(problem.machine)
        .Number(problem.type)
        .String(problem.name)
        .Number(problem.site)
        .Number(problem.other);
    WriteMoment(out, problem.first);
    WriteMoment(out, problem.last);
    out.Number(problem.count)
        .Number(problem.frames)
        .Number(problem.expected)
        .Number(problem.past_limit)
        .Number(problem.unlisted);
  }

  void EncodeSeries(const MachineLog& machine, SeriesKind kind, const Series& series, const WatchLog* watch) {
    for (std::size_t first = 0; first < series.size(); first += kEventsPerRun) {
      const std::size_t count = std::min(kEventsPerRun, series.size() - first);
      ByteWriter& out = Item(tag::kEvents).Number(machine.id).Number(kind);
      if (watch != nullptr) out.Number(watch->name).Number(watch->kind);
      out.Number(series.Lost()).Number(series.SiteBefore(0)).Number(count);
      out.Raw(EncodeEvents(series, first, count, watch != nullptr));
    }
  }

  // Into a buffer that is known to be large enough: a checkpoint does this for every event while the game waits.
  std::string_view EncodeEvents(const Series& series, std::size_t first, std::size_t count, bool are_samples) {
    char* out = m_events.data();
    std::uint64_t frame = 0;
    for (std::size_t i = first; i < first + count; ++i) {
      const Event event = series[i];
      out = PutNumber(out, event.Frame() - frame);
      frame = event.Frame();
      out = PutNumber(out, event.at - StartOf(frame));
      if (are_samples) {
        std::memcpy(out, &event.data, sizeof event.data);
        out += sizeof event.data;
      } else {
        out = PutNumber(PutNumber(out, static_cast<std::uint8_t>(event.Kind())), event.Where());
        out = PutNumber(PutNumber(out, event.Text()), event.Extra());
      }
    }
    return {m_events.data(), static_cast<std::size_t>(out - m_events.data())};
  }

  const History& m_history;
  std::vector<const MachineLog*> m_machines;
  std::string m_file;
  std::string_view m_tag;
  ByteWriter m_body;
  std::vector<char> m_events = std::vector<char>(kEventsPerRun * 6 * kLongestNumber);
};

}  // namespace

std::string EncodeHistory(const History& history) { return Encoder(history).Encode(); }

}  // namespace statescope::detail
