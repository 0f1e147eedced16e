#include "captures/decode.hpp"

#include "base/strings.hpp"
#include "captures/format.hpp"
#include "history/problem_finder.hpp"

namespace statescope::detail {
namespace {

class Decoder {
 public:
  explicit Decoder(History& history) : m_history(history) {}

  Decoded Decode(std::string_view sections) {
    std::string fault = DecodeSections(sections);
    m_history.machines.All().ForEach([&](MachineLog& machine) {
      Status& status = machine.status;
      if (status.flapping_problem >= m_history.problems.Entries().size())
        status.flapping_problem = ProblemFinder::kUnlisted;
      m_history.PlaceInCurrentState(machine);
    });
    for (const TextId text : m_texts) m_history.store.texts.Release(text);
    return {m_has_run, std::move(fault), std::move(m_records)};
  }

 private:
  std::string DecodeSections(std::string_view sections) {
    for (ByteReader file(sections);;) {
      const std::string done = Counted(sections.size() - file.Rest().size() + kFileHeaderBytes, "byte");
      const std::string_view section = file.Raw(4);
      const std::uint64_t size = file.Fixed(4);
      const std::uint64_t checksum = file.Fixed(4);
      const std::string_view body = file.Raw(size);
      if (file.Failed()) return "the file is cut off after " + done;
      if ((Crc32(section) ^ Crc32(body)) != checksum) return "the file is damaged after " + done + " (wrong checksum)";
      if (section == tag::kEnd) return m_has_run ? "" : "the file is damaged (it describes no run)";
      ByteReader in(body);
      while (!in.AtEnd() && DecodeItem(section, in)) {
        if (m_history.machines.All().size() > kMaxMachines)
          return "it has over " + Counted(kMaxMachines, "machine") + ", the limit";
      }
      if (in.Failed())
        return "the file is damaged after " + done + " (bad " + Printable(Trimmed(section)) + " section)";
    }
  }

  // False for a section of some later version, which is skipped.
  bool DecodeItem(std::string_view section, ByteReader& in) {
    if (section == tag::kEvents) {
      DecodeEvents(in);
    } else if (section == tag::kMachines) {
      DecodeMachine(in);
    } else if (section == tag::kRecords) {
      m_records.push_back(in.Raw(in.Rest().size()));
    } else if (section == tag::kTexts) {
      m_texts.push_back(m_history.store.texts.Intern(in.String(kMaxTextBytes)));
    } else if (section == tag::kProblems) {
      DecodeProblem(in);
    } else if (section == tag::kRun) {
      DecodeRun(in);
    } else if (section == tag::kTypes) {
      m_history.names.ReadType(in);
    } else if (section == tag::kStates) {
      m_history.names.ReadState(in);
      m_history.NamesGrew();
    } else if (section == tag::kSites) {
      m_history.names.ReadSite(in);
    } else {
      return false;
    }
    return true;
  }

  SiteId ReadSite(ByteReader& in) const { return in.Number<SiteId>(m_history.names.Sites().size() - 1); }
  TypeId ReadType(ByteReader& in) const { return in.Number<TypeId>(m_history.names.Types().size() - 1); }
  TextId ReadText(ByteReader& in) const { return m_texts[in.Number<std::size_t>(m_texts.size() - 1)]; }
  static Moment ReadMoment(ByteReader& in, std::uint64_t last_frame) {
    const Moment start = StartOf(in.Number(last_frame));
    return start + in.Number(kLastOrder + 1);
  }
  Moment ReadPast(ByteReader& in) const { return ReadMoment(in, m_history.Frame()); }

  void DecodeRun(ByteReader& in) {
    if (m_has_run) return in.Fail();
    m_history.SetNow(ReadMoment(in, kLastFrame) & ~Moment{1});
    m_history.machines.dropped_machines = in.Number();
    m_history.machines.dropped_transitions = in.Number();
    m_history.problems.unlisted = in.Number();
    m_history.over_watched = in.Number();
    for (auto count = in.Number(in.Rest().size()); count > 0 && !in.Failed(); --count) {
      const std::uint64_t frame = in.Number(m_history.Frame());
      m_history.times.Add(frame, in.Real());
    }
    for (auto count = in.Number(Landmark::kMost); count > 0; --count) {
      const Landmark landmark{ReadPast(in), in.Number(kLastFrame)};
      m_history.AddLandmark(landmark);
      if (landmark.rewound_from == 0) m_history.loaded_at = landmark.at;
    }
    for (auto count = in.Number(Rule::kMost); count > 0; --count) m_history.SetRule(Rule::Read(in));
    for (StateStats& stats : m_history.stats)
      stats = {in.Number(), in.Number(kLastFrame), 0, ReadSite(in), in.Number<std::uint16_t>()};
    m_has_run = !in.Failed();
  }

  void DecodeMachine(ByteReader& in) {
    const MachineId id = in.Number();
    const TypeId type = ReadType(in);
    const TextId name = ReadText(in);
    const auto ordinal = in.Number<std::uint32_t>();
    const auto number = in.Number<std::uint32_t>();
    const MachineId parent = in.Number();
    const Moment born = ReadPast(in);
    Status status;
    status.site = ReadSite(in);
    status.current = m_history.names.StateAt(status.site);
    status.entered = ReadPast(in);
    status.frozen_frames = in.Number<std::uint32_t>();
    if (const SiteId next = ReadSite(in)) status.next = {ReadPast(in), ReadText(in), next, in.Number<bool>()};
    const bool live = in.Number<bool>();
    const Moment ended = live ? kNever : ReadPast(in);
    if (live) ReadLiveStatus(in, id, status);

    MachineTable& machines = m_history.machines;
    if (!m_has_run || id == 0 || machines.ById(id) != nullptr || machines.ByKey(status.key) != nullptr) in.Fail();
    if (ended < born || ended < status.entered) in.Fail();
    if (in.Failed()) return;
    MachineLog& machine = machines.Add(id, type, m_history.TextOf(name), born);
    machine.ordinal = ordinal;
    machine.number = number;
    machine.parent = parent;
    std::uint32_t& namesakes = m_history.store.texts.Namesakes(machine.name);
    namesakes = std::max(namesakes, ordinal);
    if (ordinal == 0) m_history.AssignOrdinal(machine);
    m_history.Start(machine, status);
    if (!live) m_history.Stop(machine);
    machine.ended = ended;
  }

  static void ReadLiveStatus(ByteReader& in, MachineId id, Status& status) {
    status.key = in.Number() ^ id;
    status.sequence = in.Number<std::uint32_t>(kSequenceMask);
    const auto flags = in.Number<std::uint8_t>();
    status.frozen = (flags & 1) != 0;
    status.stay_reported = (flags & 2) != 0;
    status.wait_reported = (flags & 4) != 0;
    status.quick_changes = in.Number<std::uint8_t>(ProblemFinder::kFlappingChanges);
    if (status.quick_changes == 0) return;
    status.quick_frames = in.Number<std::uint8_t>();
    status.quick_states = in.Number<std::uint32_t>();
    status.flapping_problem = in.Number<std::uint16_t>();
  }

  void DecodeProblem(ByteReader& in) {
    ProblemEntry problem;
    problem.kind = in.Choice(ProblemKind::GotoNowChain);
    problem.machine = in.Number();
    problem.type = ReadType(in);
    problem.name = in.String(kMaxTextBytes);
    problem.site = ReadSite(in);
    problem.other = ReadSite(in);
    problem.first = ReadPast(in);
    problem.last = ReadPast(in);
    problem.count = in.Number();
    problem.frames = in.Number();
    problem.expected = in.Number();
    problem.past_limit = in.Number<bool>();
    problem.unlisted = in.Number();
    if (!in.Failed()) m_history.problems.Add(problem);
  }

  Series* ReadSeries(ByteReader& in, MachineLog& machine, SeriesKind kind) {
    if (kind == SeriesKind::Visits) return &machine.visits;
    if (kind == SeriesKind::Marks) return &m_history.machines.ExtrasOf(machine).marks;
    const std::string_view name = m_history.TextOf(ReadText(in));
    WatchLog* const watch = m_history.machines.WatchOf(machine, name, in.Choice(ValueKind::Float));
    return watch != nullptr ? &watch->samples : nullptr;
  }

  Event ReadEvent(ByteReader& in, Moment at, SeriesKind kind, bool holds_text) const {
    if (kind == SeriesKind::Watch) {
      const Event sample{at, in.Fixed(8)};
      if (!holds_text) return sample;
      if (sample.Text() < m_texts.size()) return {at, sample.data - sample.Text() + m_texts[sample.Text()]};
      in.Fail();
      return {};
    }
    const EventKind event_kind = in.Choice(EventKind::SteppedAlone);
    const SiteId site = ReadSite(in);
    const TextId text = ReadText(in);
    const Event event =
        Event::Of(at, event_kind, site, text, kind == SeriesKind::Marks ? ReadSite(in) : in.Number<std::uint16_t>());
    if (event.IsVisit() != (kind == SeriesKind::Visits)) in.Fail();
    return event;
  }

  void DecodeEvents(ByteReader& in) {
    MachineLog* const machine = m_history.machines.ById(in.Number());
    const SeriesKind kind = in.Choice(SeriesKind::Watch);
    Series* const series = machine != nullptr ? ReadSeries(in, *machine, kind) : nullptr;
    if (series == nullptr) return in.Fail();
    const std::uint64_t lost = in.Number();
    if (lost != series->Lost()) m_history.store.Clear(*series);
    Store::SetLost(*series, lost, kind == SeriesKind::Watch ? (in.Number(), SiteId{0}) : ReadSite(in));

    std::uint64_t frame = 0;
    for (auto count = in.Number(in.Rest().size()); count > 0; --count) {
      const Moment at = StartOf(frame) + ReadMoment(in, m_history.Frame() - frame);
      const Event event = ReadEvent(in, at, kind, series->HoldsText());
      if (in.Failed() || at > machine->ended || (!series->empty() && at / 2 < series->back().at / 2)) return in.Fail();
      if (series->HoldsText()) m_history.store.texts.Retain(event.Text());
      m_history.store.Push(*series, event);
      frame = FrameOf(at);
    }
  }

  History& m_history;
  std::vector<TextId> m_texts{0};
  std::vector<std::string_view> m_records;
  bool m_has_run = false;
};

}  // namespace

Decoded DecodeHistory(std::string_view sections, History& history) { return Decoder(history).Decode(sections); }

}  // namespace statescope::detail
