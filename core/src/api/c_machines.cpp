// The C API's machines, captures and connection.
#include <statescope/statescope.h>

#include <statescope/chart.hpp>
#include <statescope/history.hpp>
#include <statescope/remote.hpp>

#include "api/keyed.hpp"
#include "base/strings.hpp"
#include "recording/site_cache.hpp"

namespace statescope::detail {

namespace {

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
  const statescope_kind kind = KindCalled(name);
  SetNamer(kind, namer);
  return kind;
}

void(statescope_enter_at)(statescope_kind kind, uint64_t id, int64_t state, const char* reason, const char* file,
                          int line) {
  RecordNumberedState({kind, id}, RecordKind::Set, state, reason, {file, line});
}

void(statescope_request_at)(statescope_kind kind, uint64_t id, int64_t state, const char* reason, const char* file,
                            int line) {
  RecordNumberedState({kind, id}, RecordKind::Propose, state, reason, {file, line});
}

void(statescope_cancel_request)(statescope_kind kind, uint64_t id) { CancelRequest({kind, id}); }

void(statescope_observe)(statescope_kind kind, uint64_t id, int64_t state) {
  RecordNumberedState({kind, id}, RecordKind::Sample, state, {}, {"", 0});
}

void(statescope_end)(statescope_kind kind, uint64_t id) { Keyed{kind, id}.End(); }

void statescope_end_all(statescope_kind kind) {
  if (NameOfKind(kind) != nullptr) EndAll(kind);
}

void(statescope_set_name)(statescope_kind kind, uint64_t id, const char* name) { Keyed{kind, id}.SetName(name, {}); }

void(statescope_set_name_and_type)(statescope_kind kind, uint64_t id, const char* name, const char* type) {
  Keyed{kind, id}.SetName(name, type);
}

void(statescope_set_parent)(statescope_kind kind, uint64_t id, statescope_kind parent_kind, uint64_t parent_id) {
  if (NameOfKind(parent_kind) != nullptr && NameOfKind(kind) != nullptr)
    Keyed{kind, id}.SetParent(Keyed{parent_kind, parent_id}.CurrentStamp());
}

void(statescope_set_position)(statescope_kind kind, uint64_t id, float x, float y) {
  Keyed{kind, id}.SetPosition(x, y, 0);
}

void(statescope_set_position_with_height)(statescope_kind kind, uint64_t id, float x, float y, float height) {
  Keyed{kind, id}.SetPosition(x, y, height);
}

void(statescope_note)(statescope_kind kind, uint64_t id, const char* text) { Keyed{kind, id}.Note(text); }

void(statescope_watch)(statescope_kind kind, uint64_t id, const char* name, double value) {
  Keyed{kind, id}.Watch(name, WatchedValue::Of(value));
}

void(statescope_watch_text)(statescope_kind kind, uint64_t id, const char* name, const char* value) {
  Keyed{kind, id}.Watch(name, WatchedValue::Of(value));
}

void(statescope_note_link)(statescope_kind kind, uint64_t id, const char* text, statescope_kind other_kind,
                           uint64_t other_id) {
  Keyed{kind, id}.NoteLink(text, Keyed{other_kind, other_id}.AsLink());
}

void(statescope_watch_link)(statescope_kind kind, uint64_t id, const char* name, statescope_kind other_kind,
                            uint64_t other_id) {
  Keyed{kind, id}.Watch(name, Keyed{other_kind, other_id}.AsLink());
}

int(statescope_when_at)(statescope_kind kind, uint64_t id, int holds, const char* text, const char* file, int line) {
  // By their text: C has no hook to tell when a plug-in, and with it an address, goes away.
  const std::uint64_t place = Fingerprint(HashText(text), HashFileName(file), {nullptr, line});
  Keyed{kind, id}.Check({text, {file, line}, place, 0, holds != 0});
  return holds != 0 ? 1 : 0;
}

int(statescope_is_frozen)(statescope_kind kind, uint64_t id) { return Keyed{kind, id}.IsFrozen() ? 1 : 0; }

int(statescope_take_forced)(statescope_kind kind, uint64_t id, int64_t* state) {
  const ForcedState forced = state != nullptr ? Keyed{kind, id}.TakeForced() : ForcedState();
  if (forced.site == 0) return 0;
  *state = forced.number;
  return 1;
}

void statescope_mute(statescope_kind kind, int muted) {
  if (const std::string* const name = NameOfKind(kind)) statescope::Mute(*name, muted != 0);
}

void statescope_mark_loaded(void) { statescope::MarkLoaded(); }
int statescope_save_capture(const char* path) { return Report(statescope::SaveCapture(path)); }
int statescope_save_capture_with_note(const char* path, const char* note) {
  return Report(statescope::SaveCapture(path, note));
}
int statescope_record_to(const char* path) { return Report(statescope::RecordTo(path)); }
int statescope_use_chart(const char* mermaid) { return Report(statescope::UseChart(mermaid)); }
void statescope_declare_state(const char* type, const char* state) { statescope::DeclareStates(type, {state}); }
int statescope_connect(const char* address) { return Report(statescope::Connect(address)); }
void statescope_disconnect(void) { statescope::Disconnect(); }
void statescope_poll(void) { statescope::Poll(); }
const char* statescope_last_error(void) { return t_last_error; }
}
