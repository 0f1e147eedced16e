#include "reading/decode.hpp"

#include "base/strings.hpp"
#include "history/stays.hpp"
#include "reading/decode_scene.hpp"

namespace statescope::detail {

std::string DecodeFile(std::string_view sections, Layout layout, Decoder& decoder) {
  std::string fault;
  // In a recording, the log goes on after the end of the checkpoint.
  for (std::size_t at = 0; fault.empty() && (!decoder.IsWhole() || (layout == Layout::Log && at < sections.size()));) {
    const Section section = Section::At(sections.substr(at));
    const bool is_whole = section.state == Section::State::Whole;
    if (section.state == Section::State::CutOff) decoder.NoteSection(sections.substr(at, 4));
    const std::string flaw = is_whole ? decoder.Take(section.tag, section.body) : decoder.Skip(section);
    if (!flaw.empty()) {
      const std::string done = Counted(at + kFileHeaderBytes, "byte");
      fault = section.state == Section::State::CutOff
                  ? "the file is cut off, and only the first " + done + " of its history can be read"
                  : std::string("the file is damaged after ").append(done).append(" (").append(flaw).append(")");
    }
    at += section.Bytes();
  }
  decoder.Finish();
  return fault;
}

std::string Decoder::Skip(const Section& section) {
  if (section.state != Section::State::Damaged || section.tag != tag::kPicture) return "wrong checksum";
  ++m_history.pictures.damaged;
  return {};
}

void Decoder::NoteSection(std::string_view tag) {
  m_has_tables |=
      m_has_run && (tag == tag::kBlocks || tag == tag::kLog || tag == tag::kEvents || tag == tag::kChecks ||
                    tag == tag::kPositions || tag == tag::kPicture || tag == tag::kRecords || tag == tag::kEnd);
}

std::string Decoder::Take(std::string_view tag, std::string_view body) {
  NoteSection(tag);
  ByteReader in(body);
  if (tag == tag::kEnd) {
    if (!m_has_run) return "it describes no run";
    if (!in.AtEnd()) m_ending = in.Choice(kLastStoredEnding);
    m_is_whole = !in.Failed();
  }
  while (!in.AtEnd() && DecodeItem(tag, in)) {
    if (m_replica.MachineCount() > kMaxMachines)
      return "it has over " + Counted(kMaxMachines, "machine") + ", the limit";
  }
  if (m_events.HasTooManyLoopedVisits())
    return "its loops hold over " + Counted(EventDecoder::kMostLoopedVisits, "visit") + ", the limit";
  return in.Failed() ? "bad " + Printable(Trimmed(tag)) + " section" : "";
}

void Decoder::Finish() {
  m_history.machines.All().ForEach([&](MachineLog& machine) {
    Status& status = machine.status;
    if (status.quick.problem >= m_history.problems.Entries().size()) status.quick.problem = ProblemLog::kUnlisted;
    // A machine that ended while muted has no visit for its last state, and none is made up for it.
    if (!m_is_whole) {
      m_history.PlaceAfterGap(machine);
    } else if (machine.IsLive()) {
      m_history.PlaceInCurrentState(machine);
    }
  });
  if (const std::optional<Rollback>& rollback = m_history.rollbacks.current) {
    for (const MachineId id : rollback->members) {
      if (MachineLog* const member = m_history.machines.ById(id)) member->status.has_gone_back = true;
    }
  }
  for (const TextId text : std::exchange(m_texts, {0})) m_history.store.texts.Release(text);
  m_conditions.Finish();
  m_history.is_partial |= !m_is_whole;
  m_history.machines.retired.Rebuild();
  m_replica.indexer.Resume();
  if (!m_has_tables) return;
  for (const auto& [section, body] : std::exchange(m_records, {})) {
    if (!m_replica.ApplyRecords(section, body)) return;
  }
}

// Returns false for an unknown section, which is skipped since a later version may have added it.
bool Decoder::DecodeItem(std::string_view section, ByteReader& in) {
  if (m_events.DecodeItem(section, in)) return true;
  if (section == tag::kMachines) {
    DecodeMachine(in);
  } else if (section == tag::kLog || section == tag::kRecords) {
    m_records.emplace_back(section, in.Raw(in.Rest().size()));
  } else if (section == tag::kProblems) {
    if (const ProblemEntry problem = FieldsOf(in).ReadProblem(); !in.Failed()) m_history.problems.Add(problem);
  } else if (section == tag::kRun) {
    DecodeRun(in);
  } else if (section == tag::kPauses) {
    DecodePauses(in);
  } else if (section == tag::kMuted) {
    DecodeMuted(in);
  } else if (section == tag::kScan) {
    m_history.scanned_to = in.Number();
    m_history.rules.LowerSafeStay(in.Number());
    m_history.machines.has_refused_watches = in.Number<bool>();
  } else if (section == tag::kRealTime) {
    m_history.is_in_real_time = in.Number<bool>();
  } else if (section == tag::kProgram) {
    m_history.program_path = in.String(kMaxTextBytes);
    m_history.start_folder = in.String(kMaxTextBytes);
  } else if (section == tag::kPartial) {
    m_history.is_partial = in.Number<bool>();
  } else if (section == tag::kRules) {
    m_history.problems.rules_version = in.Number<std::uint32_t>();
  } else if (section == tag::kPulse) {
    m_history.has_pulse = true;
    m_history.still_frames = in.Number<std::uint32_t>();
  } else if (section == tag::kRollbacks) {
    DecodeRollback(in);
  } else {
    return DecodeName(section, in) || m_replica.early_copies.DecodeItem(section, in) ||
           DecodeDetailOfMachine(section, in) || m_conditions.DecodeItem(section, in) ||
           DecodeSceneItem(section, in, m_history);
  }
  return true;
}

bool Decoder::DecodeName(std::string_view section, ByteReader& in) {
  if (section == tag::kTexts) {
    m_texts.push_back(m_history.store.texts.Intern(in.String(kMaxTextBytes)));
  } else if (section == tag::kNamesakes) {
    const TextId name = ReadText(in);
    m_history.store.texts.Namesakes(name) = in.Number<std::uint32_t>();
  } else if (section == tag::kTypes) {
    m_history.names.ReadType(in);
  } else if (section == tag::kStates) {
    m_history.names.ReadState(in);
    m_history.NamesGrew();
  } else if (section == tag::kTraits) {
    m_history.names.ReadTrait(in);
  } else if (section == tag::kSites) {
    m_history.names.ReadSite(in);
  } else if (section == tag::kDeclarations) {
    if (const Declaration declaration = Declaration::Read(in); !in.Failed()) m_history.design.Declare(declaration);
  } else if (section == tag::kChart) {
    const bool is_last = in.Number<bool>();
    m_history.design.AddChartPart(in.String(kMaxTextBytes), is_last);
  } else {
    return false;
  }
  return true;
}

bool Decoder::DecodeDetailOfMachine(std::string_view section, ByteReader& in) {
  MachineTable& machines = m_history.machines;
  if (section == tag::kUnlistedProblems) {
    const ProblemEntry problem = FieldsOf(in).ReadProblem();
    MachineLog* const machine = machines.ById(problem.machine);
    const bool is_sound =
        machine != nullptr && !in.Failed() && machine->UnlistedProblems().size() < ProblemLog::kMostEntries;
    if (is_sound) {
      machines.AddProblem(*machine, problem);
    } else {
      in.Fail();
    }
    return true;
  }
  if (section != tag::kLives && section != tag::kSources && section != tag::kReplaced &&
      section != tag::kLastStatuses && section != tag::kEarlierNames)
    return false;
  MachineLog* const machine = machines.ById(in.Number());
  if (machine == nullptr || (section == tag::kLives && machine->number == 0)) {
    in.Fail();
  } else if (section == tag::kLives) {
    machines.SetLife(*machine, in.Number<std::uint32_t>());
  } else if (section == tag::kEarlierNames) {
    const FieldReader fields = FieldsOf(in);
    machines.AddEarlierName(*machine, {fields.ReadPast(), std::string(in.String(kMaxTextBytes)), fields.ReadType(),
                                       in.Number<std::uint32_t>(), in.Number<std::uint32_t>(), in.Number()});
  } else if (section == tag::kLastStatuses) {
    if (machine->IsLive()) {
      in.Fail();
    } else {
      FieldsOf(in).ReadLiveStatus(machine->id, machine->status);
    }
  } else {
    MachineLog::Extras& extras = machines.ExtrasOf(*machine);
    (section == tag::kSources ? extras.copied_from : extras.replaced_by_frame) = in.Number();
  }
  return true;
}

void Decoder::DecodeRun(ByteReader& in) {
  if (m_has_run) return in.Fail();
  m_history.SetNow(ReadMoment(in, kLastFrame) & ~Moment{1});
  m_history.machines.dropped_machines = in.Number();
  m_history.machines.dropped_transitions = in.Number();
  m_history.problems.unlisted = in.Number();
  m_history.over_watched = in.Number();
  for (auto count = in.Number(in.Rest().size()); count > 0 && !in.Failed(); --count) {
    const std::uint64_t frame = in.Number(m_history.Frame());
    const FrameTimes::Knot last = m_history.times.Knots().back();
    const double seconds = in.Real();
    m_history.times.Add(frame, seconds);
    if (frame > last.frame && seconds == last.seconds) m_history.times.AddPause(last.frame, frame);
  }
  for (auto count = in.Number(TimeJump::kMost); count > 0; --count) {
    const TimeJump jump{FieldsOf(in).ReadPast(), in.Number(kLastFrame)};
    m_history.AddTimeJump(jump);
    if (jump.rewound_from == 0) m_history.loaded_at = jump.at;
  }
  for (auto count = in.Number(Rule::kMost); count > 0; --count) m_history.SetRule(Rule::Read(in));
  for (StateStats& stats : m_history.stats) stats = FieldsOf(in).ReadStats();
  m_has_run = !in.Failed();
}

void Decoder::DecodePauses(ByteReader& in) {
  m_history.times.ClearPauses();
  std::uint64_t end = 0;
  for (auto count = in.Number(in.Rest().size()); count > 0 && !in.Failed(); --count) {
    const std::uint64_t first = end + in.Number(m_history.Frame() - end);
    end = first + in.Number(m_history.Frame() - first);
    m_history.times.AddPause(first, end);
  }
}

void Decoder::DecodeMuted(ByteReader& in) {
  std::vector<MutedStretch>& muted = m_history.rules.muted;
  muted.clear();
  for (auto count = in.Number(MutedStretch::kMost); count > 0 && !in.Failed(); --count)
    muted.push_back({std::string(in.String(kMaxTextBytes)), {in.Number(m_history.Frame()), in.Number(kLastFrame)}});
}

void Decoder::DecodeRollback(ByteReader& in) {
  RollbackBook& book = m_history.rollbacks;
  const FieldReader fields = FieldsOf(in);
  const RollbackPart part = in.Choice(RollbackPart::Hook);
  if (part == RollbackPart::Depth) {
    book.depth = in.Number(kLastFrame);
  } else if (part == RollbackPart::Type) {
    book.types.insert(fields.ReadType());
  } else if (part == RollbackPart::Current) {
    book.current = {in.Number(m_history.Frame()), fields.ReadPast() & ~Moment{1}};
    if (FrameOf(book.current->now) < book.current->first_frame) in.Fail();
  } else if (book.current && part == RollbackPart::Hook) {
    book.current->is_hook = true;
  } else if (book.current && part == RollbackPart::Member) {
    book.current->members.push_back(in.Number());
  } else if (book.current) {
    Rollback::Prediction& predicted = book.current->predictions[in.Number()];
    const SiteId site = fields.ReadSite();
    predicted.push_back(Event::Of(fields.ReadPast(), EventKind::Entered, site, 0));
  } else {
    in.Fail();
  }
}

void Decoder::DecodeMachine(ByteReader& in) {
  const FieldReader fields = FieldsOf(in);
  const MachineId id = in.Number();
  const TypeId type = fields.ReadType();
  const TextId name = ReadText(in);
  const auto ordinal = in.Number<std::uint32_t>();
  const auto number = in.Number<std::uint32_t>();
  const MachineId parent = in.Number();
  const Moment born = fields.ReadPast();
  Status status = fields.ReadStay();
  if (status.next.reason >= m_texts.size()) return in.Fail();
  status.next.reason = m_texts[status.next.reason];
  const bool live = in.Number<bool>();
  const Moment ended = live ? kNever : fields.ReadPast();
  if (live) fields.ReadLiveStatus(id, status);

  MachineTable& machines = m_history.machines;
  if (!m_has_run || id == 0 || machines.ById(id) != nullptr || machines.ByKey(status.key) != nullptr) in.Fail();
  if (ended < born || ended < status.entered) in.Fail();
  if (in.Failed()) return;
  MachineLog& machine = machines.Add(id, type, m_history.TextOf(name), born);
  machine.ordinal = ordinal;
  m_history.machines.SetNumber(machine, number);
  machine.parent = parent;
  m_history.ReserveOrdinal(machine);
  if (ordinal == 0) m_history.AssignOrdinal(machine);
  m_history.Start(machine, status);
  if (!live) m_history.Stop(machine);
  machine.ended = ended;
  // Assume that the machine was updated until it ended. A later section corrects this if it had stopped before.
  if (!live) machine.status.last_pulse = static_cast<std::uint32_t>(FramesInState(m_history, machine));
}

}  // namespace statescope::detail
