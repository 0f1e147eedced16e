/* The C API in the shipping build. Arguments are still evaluated, so the game behaves alike. */
#pragma once

static inline int statescope_detail_nothing(void) { return 0; }
static inline int statescope_detail_success(void) { return 1; }

#define statescope_define_kind(name, namer) \
  ((void)(name), (void)(namer), (statescope_kind)statescope_detail_nothing() + 1U)
#define statescope_enter(kind, id, state) ((void)(kind), (void)(id), (void)(state))
#define statescope_enter_because(kind, id, state, reason) (statescope_enter(kind, id, state), (void)(reason))
#define statescope_enter_at(kind, id, state, reason, file, line) \
  (statescope_enter_because(kind, id, state, reason), (void)(file), (void)(line))
#define statescope_request(kind, id, state) statescope_enter(kind, id, state)
#define statescope_request_because(kind, id, state, reason) statescope_enter_because(kind, id, state, reason)
#define statescope_request_at(kind, id, state, reason, file, line) \
  statescope_enter_at(kind, id, state, reason, file, line)
#define statescope_cancel_request(kind, id) statescope_end(kind, id)
#define statescope_set_name(kind, id, name) statescope_enter(kind, id, name)
#define statescope_set_name_and_type(kind, id, name, type) statescope_enter_because(kind, id, name, type)
#define statescope_is_frozen(kind, id) (statescope_end(kind, id), statescope_detail_nothing())
#define statescope_take_forced(kind, id, state) (statescope_enter(kind, id, state), statescope_detail_nothing())
#define statescope_observe(kind, id, state) statescope_enter(kind, id, state)
#define statescope_end(kind, id) ((void)(kind), (void)(id))
#define statescope_end_all(kind) ((void)(kind))
#define statescope_set_parent(kind, id, parent_kind, parent_id) \
  (statescope_end(kind, id), statescope_end(parent_kind, parent_id))
#define statescope_set_position(kind, id, x, y) statescope_enter_because(kind, id, x, y)
#define statescope_set_position_with_height(kind, id, x, y, height) \
  (statescope_set_position(kind, id, x, y), (void)(height))
#define statescope_note(kind, id, text) statescope_enter(kind, id, text)
#define statescope_watch(kind, id, name, value) statescope_enter_because(kind, id, name, value)
#define statescope_watch_text(kind, id, name, value) statescope_enter_because(kind, id, name, value)
#define statescope_note_link(kind, id, text, other_kind, other_id) \
  (statescope_enter(kind, id, text), statescope_end(other_kind, other_id))
#define statescope_watch_link(kind, id, name, other_kind, other_id) \
  statescope_note_link(kind, id, name, other_kind, other_id)
#define statescope_when(kind, id, ...) (statescope_end(kind, id), (__VA_ARGS__) ? 1 : 0)
#define statescope_when_at(kind, id, holds, text, file, line) \
  (statescope_enter_at(kind, id, 0, text, file, line), (holds) ? 1 : 0)
#define statescope_mute(kind, muted) ((void)(kind), (void)(muted))
#define statescope_mark_loaded() ((void)0)
#define statescope_limit_stay(machine, state, frames) statescope_enter(machine, state, frames)
#define statescope_mark_idle(machine, state) statescope_end(machine, state)
#define statescope_silence(machine, kind) statescope_end(machine, kind)
#define statescope_dismiss_hints(machine, state) statescope_end(machine, state)
#define statescope_hints(visit, user) (statescope_end(visit, user), statescope_detail_nothing())
#define statescope_problem_count() statescope_detail_nothing()
#define statescope_use_chart(mermaid) ((void)(mermaid), statescope_detail_success())
#define statescope_declare_state(type, state) statescope_end(type, state)
#define statescope_break_on_enter(machine, state) statescope_end(machine, state)
#define statescope_break_on_leave(machine, state) statescope_end(machine, state)
#define statescope_break_on_edge(machine, from, to) statescope_enter(machine, from, to)
#define statescope_break_on_problem(machine) ((void)(machine))
#define statescope_break_above(machine, watch, bound) statescope_enter(machine, watch, bound)
#define statescope_break_below(machine, watch, bound) statescope_enter(machine, watch, bound)
#define statescope_clear_breakpoints() ((void)0)
#define statescope_enable_rewind(...) ((void)(__VA_ARGS__))
#define statescope_disable_rewind() ((void)0)
#define statescope_step_back(frames) ((void)(frames), statescope_detail_nothing())
#define statescope_save_capture(path) ((void)(path), statescope_detail_nothing())
#define statescope_save_capture_with_note(path, note) (statescope_end(path, note), statescope_detail_nothing())
#define statescope_wants_picture() statescope_detail_nothing()
#define statescope_record_picture(pixels, width, height) statescope_enter(pixels, width, height)
#define statescope_record_picture_with_options(pixels, width, height, ...) \
  (statescope_enter(pixels, width, height), (void)(__VA_ARGS__))
#define statescope_set_y_up(up) ((void)(up))
#define statescope_describe(key, value) statescope_end(key, value)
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
