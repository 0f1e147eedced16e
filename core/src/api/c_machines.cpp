// The C API's machines, captures and connection.
#include <statescope/statescope.h>

#include <statescope/history.hpp>
#include <statescope/remote.hpp>

#include "api/session.hpp"
#include "base/strings.hpp"

namespace statescope::detail {
namespace {

struct Kind {
  std::string name;
  statescope_namer namer;
  std::uint64_t definitions;  // A reloaded plug-in may give the same numbers other names.
};

// Shared by every Context, since games keep their kinds in globals.
std::vector<Kind>& Kinds() {
  static auto* const kinds = new std::vector<Kind>(1);
  return *kinds;
}

bool IsKind(statescope_kind kind) {
  static bool warned = false;
  if (kind != 0 && kind < Kinds().size()) return true;
  if (!std::exchange(warned, true))
    Warn("kind " + std::to_string(kind) + " did not come from statescope_define_kind(); calls with it do nothing");
  return false;
}

std::unordered_map<std::uint64_t, KeyedMachine>& MachinesOf(Session& session, statescope_kind kind) {
  if (session.keyed.by_kind.size() <= kind) session.keyed.by_kind.resize(Kinds().size());
  return session.keyed.by_kind[kind];
}

KeyedMachine& MachineFor(Session& session, statescope_kind kind, std::uint64_t id) {
  KeyedMachine& machine = MachinesOf(session, kind)[id];
  if (machine.stamp != 0) return machine;
  constexpr std::uint64_t kLargestShownId = 99'999'999;  // Larger ones are pointers or hashes.
  const std::string& name = Kinds()[kind].name;
  machine.stamp = NewKey();
  machine.loads_seen = session.keyed.loads;
  const TypeId type = session.recorder.TypeFor(Form::Keyed, name, name);
  if (machine.stamp != 0)
    session.recorder.Create(machine.stamp, type, name, id <= kLargestShownId ? static_cast<std::uint32_t>(id + 1) : 0);
  return machine;
}

Stamp NextStamp(KeyedMachine& machine) { return std::exchange(machine.stamp, machine.stamp + kStampStep); }

template <class Action>
void WithMachine(statescope_kind kind, std::uint64_t id, Action&& action) {
  const LockedSession session;
  if (IsKind(kind)) action(*session, MachineFor(*session, kind, id));
}

void RecordState(statescope_kind kind, KeyedMachine& machine, RecordKind how, std::uint32_t flags, std::int64_t state,
                 Text reason, Site site) {
  // By the file's text: C has no hook to tell when a plug-in, and with it an address, goes away.
  const std::uint64_t place = HashText(site.file) + kind + (Kinds()[kind].definitions << 32);
  const std::uint64_t fingerprint = Fingerprint(place, static_cast<std::uint64_t>(state), {nullptr, site.line});
  std::uint32_t id = FindSite(fingerprint);
  if (id == 0) {
    const statescope_namer namer = Kinds()[kind].namer;
    id = DefineSite(machine.stamp, fingerprint, {namer != nullptr ? namer(state) : nullptr, {}, nullptr, state}, site);
  }
  machine.state = state;
  machine.started = true;
  WriteWithText(NextStamp(machine), Payload(how, id | flags), reason);
}

// A buffer, since a thread's string would be destroyed before the game's exit handlers run.
thread_local char t_last_error[kMaxTextBytes + 1];

int Report(const Result& result) {
  if (!result) t_last_error[Cut(result.message()).copy(t_last_error, kMaxTextBytes)] = '\0';
  return result ? 1 : 0;
}

}  // namespace
}  // namespace statescope::detail

using namespace statescope::detail;

// The parentheses keep the header's macros of the same names from expanding.
extern "C" {

statescope_kind statescope_define_kind(const char* name, statescope_namer namer) {
  const Lock lock = LockRuntime();
  const std::string_view given = View(name).empty() ? "Machine" : View(name);
  std::vector<Kind>& kinds = Kinds();
  auto kind = std::find_if(kinds.begin(), kinds.end(), [&](const Kind& each) { return each.name == given; });
  if (kind == kinds.end()) kind = kinds.insert(kind, {std::string(given), nullptr, 0});
  kind->namer = namer;
  ++kind->definitions;
  return static_cast<statescope_kind>(kind - kinds.begin());
}

void(statescope_enter_at)(statescope_kind kind, uint64_t id, int64_t state, const char* reason, const char* file,
                          int line) {
  WithMachine(kind, id, [&](Session& session, KeyedMachine& machine) {
    machine.loads_seen = session.keyed.loads;
    RecordState(kind, machine, RecordKind::Set, 0, state, reason, {file, line});
  });
}

void(statescope_observe)(statescope_kind kind, uint64_t id, int64_t state) {
  WithMachine(kind, id, [&](Session& session, KeyedMachine& machine) {
    const bool after_load = std::exchange(machine.loads_seen, session.keyed.loads) != session.keyed.loads;
    if (!machine.started || machine.state != state)
      RecordState(kind, machine, RecordKind::Sample, after_load ? kAfterLoad : 0, state, {}, {"", 0});
  });
}

void(statescope_end)(statescope_kind kind, uint64_t id) {
  const LockedSession session;
  if (!IsKind(kind)) return;
  if (const auto entry = MachinesOf(*session, kind).extract(id)) Write(entry.mapped().stamp, Payload(RecordKind::End));
}

void statescope_end_all(statescope_kind kind) {
  const LockedSession session;
  if (!IsKind(kind)) return;
  std::map<std::uint64_t, Stamp> in_order;
  for (const auto& [id, machine] : std::exchange(MachinesOf(*session, kind), {}))
    in_order[KeyOf(machine.stamp)] = machine.stamp;
  for (const auto& [key, stamp] : in_order) Write(stamp, Payload(RecordKind::End));
}

void(statescope_set_parent)(statescope_kind kind, uint64_t id, statescope_kind parent_kind, uint64_t parent_id) {
  WithMachine(parent_kind, parent_id, [&](Session& /*session*/, const KeyedMachine& parent) {
    const Stamp parent_stamp = parent.stamp;
    WithMachine(kind, id,
                [&](Session& /*session*/, KeyedMachine& machine) { WriteParent(NextStamp(machine), parent_stamp); });
  });
}

void(statescope_note)(statescope_kind kind, uint64_t id, const char* text) {
  WithMachine(kind, id, [&](Session& /*session*/, KeyedMachine& machine) {
    WriteWithText(NextStamp(machine), Payload(RecordKind::Note), text);
  });
}

void(statescope_watch)(statescope_kind kind, uint64_t id, const char* name, double value) {
  WithMachine(kind, id, [&](Session& /*session*/, KeyedMachine& machine) {
    WriteValue(NextStamp(machine), name, ValueKind::Real, BitCast<std::uint64_t>(value), {});
  });
}

void(statescope_watch_text)(statescope_kind kind, uint64_t id, const char* name, const char* value) {
  WithMachine(kind, id, [&](Session& /*session*/, KeyedMachine& machine) {
    WriteValue(NextStamp(machine), name, ValueKind::Text, 0, value);
  });
}

void statescope_mute(statescope_kind kind, int muted) {
  const Lock lock = LockRuntime();
  if (IsKind(kind)) statescope::Mute(Kinds()[kind].name, muted != 0);
}

void statescope_mark_loaded(void) { statescope::MarkLoaded(); }
int statescope_save_capture(const char* path) { return Report(statescope::SaveCapture(path)); }
int statescope_record_to(const char* path) { return Report(statescope::RecordTo(path)); }
int statescope_connect(const char* address) { return Report(statescope::Connect(address)); }
void statescope_disconnect(void) { statescope::Disconnect(); }
void statescope_poll(void) { statescope::Poll(); }
const char* statescope_last_error(void) { return t_last_error; }
}
