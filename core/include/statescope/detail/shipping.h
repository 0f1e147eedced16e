/* The C API in the shipping build. Arguments are still evaluated, so the game behaves alike. */
#pragma once

static inline int statescope_detail_nothing(void) { return 0; }

#define statescope_define_kind(name, namer) \
  ((void)(name), (void)(namer), (statescope_kind)statescope_detail_nothing() + 1U)
#define statescope_enter(kind, id, state) ((void)(kind), (void)(id), (void)(state))
#define statescope_enter_because(kind, id, state, reason) (statescope_enter(kind, id, state), (void)(reason))
#define statescope_enter_at(kind, id, state, reason, file, line) \
  (statescope_enter_because(kind, id, state, reason), (void)(file), (void)(line))
#define statescope_observe(kind, id, state) statescope_enter(kind, id, state)
#define statescope_end(kind, id) ((void)(kind), (void)(id))
#define statescope_end_all(kind) ((void)(kind))
#define statescope_set_parent(kind, id, parent_kind, parent_id) \
  (statescope_end(kind, id), statescope_end(parent_kind, parent_id))
#define statescope_note(kind, id, text) statescope_enter(kind, id, text)
#define statescope_watch(kind, id, name, value) statescope_enter_because(kind, id, name, value)
#define statescope_watch_text(kind, id, name, value) statescope_enter_because(kind, id, name, value)
#define statescope_mute(kind, muted) ((void)(kind), (void)(muted))
#define statescope_mark_loaded() ((void)0)
#define statescope_save_capture(path) ((void)(path), statescope_detail_nothing())
#define statescope_record_to(path) ((void)(path), statescope_detail_nothing())
#define statescope_connect(address) ((void)(address), statescope_detail_nothing())
#define statescope_disconnect() ((void)0)
#define statescope_poll() ((void)0)
#define statescope_last_error() ("this build records nothing")

/* Only the shipping library has these, so a mix of the settings fails to link. */
#define statescope_begin_frame statescope_begin_frame_with_statescope_enabled_off
#define statescope_begin_frame_dt statescope_begin_frame_dt_with_statescope_enabled_off
#define statescope_wait_for_frame statescope_wait_for_frame_with_statescope_enabled_off
#define statescope_wait_for_frame_dt statescope_wait_for_frame_dt_with_statescope_enabled_off
