#include "captures/tables.hpp"

#include "base/strings.hpp"
#include "captures/fields.hpp"

namespace statescope::detail {
namespace {

// Encodes the conditions apart from their series, which are written with the other events.
void EncodeConditions(const History& history, const std::vector<const MachineLog*>& machines, SectionWriter& out) {
  const ConditionBook& book = history.machines.conditions;
  for (std::size_t id = 1; id < book.Infos().size(); ++id) book.Infos()[id].Write(out.Item(tag::kConditions));
  for (TextId id = 1; id < book.store.texts.IdCount(); ++id) out.Item(tag::kOperandTexts).String(book.store.texts[id]);
  for (const MachineLog* machine : machines) {
    for (const ConditionLog* log = machine->conditions; log != nullptr; log = log->next) {
      ByteWriter& item = out.Item(tag::kConditionLogs).Number(machine->id).Number(log->id).Number(log->key);
      WriteMoment(item, log->recorded);
      if (item.Number(log->closest.stay != kNever); log->closest.stay == kNever) continue;
      WriteMoment(item, log->closest.stay);
      WriteMoment(item, log->closest.at);
      item.Fixed(log->closest.left, 8).Fixed(log->closest.right, 8);
    }
  }
}

class TableEncoder {
 public:
  TableEncoder(const History& history, SectionWriter& out) : m_history(history), m_out(out) {}

  void Encode(const std::vector<const MachineLog*>& machines) {
    EncodeNames();
    EncodeTraits();
    EncodeDesign();
    EncodeRun();
    EncodePauses();
    EncodeMuted();
    EncodeFacts();
    EncodeTexts();
    EncodeRollbacks();
    // Most machines need nothing more, and a crowd is too large to walk once for each section.
    std::vector<const MachineLog*> detailed;
    for (const MachineLog* machine : machines) {
      EncodeMachine(*machine);
      if (machine->number != 0 || machine->extras != nullptr || machine->conditions != nullptr || !machine->IsLive())
        detailed.push_back(machine);
    }
    EncodeDetails(detailed);
    for (const ProblemEntry& problem : m_history.problems.Entries()) WriteProblem(Item(tag::kProblems), problem);
    for (const MachineLog* machine : detailed) {
      for (const ProblemEntry& problem : machine->UnlistedProblems())
        WriteProblem(Item(tag::kUnlistedProblems), problem);
    }
    EncodeConditions(m_history, detailed, m_out);
  }

 private:
  ByteWriter& Item(std::string_view section) { return m_out.Item(section); }

  void EncodeNames() {
    constexpr std::size_t kFirst = Names::kOverflow + 1;
    const Names& names = m_history.names;
    for (std::size_t id = kFirst; id < names.Types().size(); ++id) {
      Names::WriteType(Item(tag::kTypes), names.Types()[id].form, names.Types()[id].name);
    }
    for (std::size_t id = kFirst; id < names.States().size(); ++id) {
      const StateInfo& state = names.States()[id];
      Names::WriteState(Item(tag::kStates), state.type, state.name, state.numbered, state.parent);
    }
    for (std::size_t id = kFirst; id < names.Sites().size(); ++id) {
      const SiteInfo& site = names.Sites()[id];
      Names::WriteSite(Item(tag::kSites), site.state, names.FileAt(static_cast<SiteId>(id)), site.line);
    }
  }

  void EncodeTraits() {
    const Names& names = m_history.names;
    for (std::size_t id = 0; id < names.Types().size(); ++id) {
      if (names.Types()[id].polls_freeze) Item(tag::kTraits).Number(Trait::PollsFreeze).Number(id);
      if (names.Types()[id].polls_force) Item(tag::kTraits).Number(Trait::PollsForce).Number(id);
    }
    for (std::size_t id = 0; id < names.States().size(); ++id) {
      if (names.States()[id].is_pushed) Item(tag::kTraits).Number(Trait::Pushed).Number(id);
    }
  }

  void EncodeDesign() {
    for (const Declaration& declaration : m_history.design.Declarations()) declaration.Write(Item(tag::kDeclarations));
    m_history.design.ForEachChartPart(
        [this](std::string_view part, bool is_last) { Item(tag::kChart).Number(is_last).String(part); });
  }

  void EncodeRun() {
    ByteWriter& out = Item(tag::kRun);
    WriteMoment(out, m_history.Now());
    out.Number(m_history.machines.dropped_machines).Number(m_history.machines.dropped_transitions);
    out.Number(m_history.problems.unlisted).Number(m_history.over_watched);
    out.Number(m_history.times.Knots().size());
    for (const FrameTimes::Knot& knot : m_history.times.Knots()) out.Number(knot.frame).Real(knot.seconds);
    out.Number(m_history.time_jumps.size());
    for (const TimeJump& jump : m_history.time_jumps) {
      WriteMoment(out, jump.at);
      out.Number(jump.rewound_from);
    }
    out.Number(m_history.rules.All().size());
    for (const Rule& rule : m_history.rules.All()) rule.Write(out);
    for (const StateStats& stats : m_history.stats) WriteStats(out, stats);
    Item(tag::kProgram).String(Cut(m_history.program_path)).String(Cut(m_history.start_folder));
    if (m_history.is_partial) Item(tag::kPartial).Number(1);
    if (m_history.has_pulse) Item(tag::kPulse).Number(m_history.still_frames);
    if (m_history.is_in_real_time) Item(tag::kRealTime).Number(true);
    Item(tag::kRules).Number(m_history.problems.rules_version);
    Item(tag::kScan)
        .Number(m_history.scanned_to)
        .Number(m_history.rules.SafeStay())
        .Number(m_history.machines.has_refused_watches);
  }

  void EncodePauses() {
    if (m_history.times.Pauses().empty()) return;
    ByteWriter& out = Item(tag::kPauses).Number(m_history.times.Pauses().size());
    std::uint64_t end = 0;
    for (const FrameTimes::Pause& pause : m_history.times.Pauses()) {
      out.Number(pause.first - end).Number(pause.last - pause.first);
      end = pause.last;
    }
  }

  void EncodeMuted() {
    if (m_history.rules.muted.empty()) return;
    ByteWriter& out = Item(tag::kMuted).Number(m_history.rules.muted.size());
    for (const MutedStretch& stretch : m_history.rules.muted)
      out.String(stretch.machine).Number(stretch.frames.first).Number(stretch.frames.last);
  }

  void EncodeFacts() {
    const RunFacts& facts = m_history.facts;
    Item(tag::kScene).Number(facts.started).Number(facts.is_y_up).Number(m_history.pictures.budget);
    for (const Description& description : facts.Descriptions()) description.Write(Item(tag::kDescriptions));
  }

  void EncodeTexts() {
    const Texts& texts = m_history.store.texts;
    for (TextId id = 1; id < texts.IdCount(); ++id) Item(tag::kTexts).String(texts[id]);
    for (TextId id = 1; id < texts.IdCount(); ++id) {
      if (!texts[id].empty() && texts.Namesakes(id) != 0) Item(tag::kNamesakes).Number(id).Number(texts.Namesakes(id));
    }
  }

  void EncodeRollbacks() {
    const RollbackBook& book = m_history.rollbacks;
    if (book.depth == 0 && !book.current) return;
    const auto item = [&](RollbackPart part) -> ByteWriter& { return Item(tag::kRollbacks).Number(part); };
    item(RollbackPart::Depth).Number(book.depth);
    for (const TypeId type : book.types) item(RollbackPart::Type).Number(type);
    if (!book.current) return;
    WriteMoment(item(RollbackPart::Current).Number(book.current->first_frame), book.current->now);
    if (book.current->is_hook) item(RollbackPart::Hook);
    for (const MachineId id : book.current->members) item(RollbackPart::Member).Number(id);
    for (const auto& [id, predicted] : book.current->predictions) {
      for (const Event& visit : predicted)
        WriteMoment(item(RollbackPart::Predicted).Number(id).Number(visit.Where()), visit.at);
    }
  }

  void EncodeDetails(const std::vector<const MachineLog*>& machines) {
    for (const MachineLog* machine : machines) {
      const std::uint32_t life = machine->number != 0 ? m_history.machines.LifeOf(*machine) : 1;
      if (life != 1) Item(tag::kLives).Number(machine->id).Number(life);
    }
    for (const MachineLog* machine : machines) {
      if (const MachineLog* const source = m_history.machines.SourceOf(*machine))
        Item(tag::kSources).Number(machine->id).Number(source->id);
    }
    for (const MachineLog* machine : machines) {
      if (machine->WasReplaced()) Item(tag::kReplaced).Number(machine->id).Number(machine->extras->replaced_by_frame);
    }
    for (const MachineLog* machine : machines) {
      // An ended machine keeps its whole status, since going back may bring it to life again.
      if (!machine->IsLive())
        WriteLiveStatus(Item(tag::kLastStatuses).Number(machine->id), machine->id, machine->status);
    }
    for (const MachineLog* machine : machines) EncodeEarlierNames(*machine);
  }

  void EncodeEarlierNames(const MachineLog& machine) {
    if (machine.extras == nullptr) return;
    for (const EarlierName& earlier : machine.extras->earlier_names) {
      ByteWriter& out = Item(tag::kEarlierNames).Number(machine.id);
      WriteMoment(out, earlier.until);
      out.String(earlier.name)
          .Number(earlier.type)
          .Number(earlier.ordinal)
          .Number(earlier.number)
          .Number(earlier.parent);
    }
  }

  void EncodeMachine(const MachineLog& machine) {
    ByteWriter& out = Item(tag::kMachines);
    out.Number(machine.id)
        .Number(machine.type)
        .Number(machine.name)
        .Number(machine.ordinal)
        .Number(machine.number)
        .Number(machine.parent);
    WriteMoment(out, machine.born);
    WriteStay(out, machine.status);
    out.Number(machine.IsLive());
    if (machine.IsLive()) {
      WriteLiveStatus(out, machine.id, machine.status);
    } else {
      WriteMoment(out, machine.ended);
    }
  }

  const History& m_history;
  SectionWriter& m_out;
};

}  // namespace

void EncodeTables(const History& history, const std::vector<const MachineLog*>& machines, SectionWriter& out) {
  TableEncoder(history, out).Encode(machines);
}

}  // namespace statescope::detail
