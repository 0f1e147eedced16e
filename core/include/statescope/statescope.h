/* This is the API for C99, and for C++ objects to which you cannot add a member. Each call names a machine by its kind,
   such as "Door", and an id, which is any integer or pointer. A machine begins with the first call that names it. Any
   thread may call these functions, and a call for an existing machine does not wait for other machines. */
#pragma once

#include <statescope/detail/config.h>
#include <statescope/detail/id.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/** A type of machine, from statescope_define_kind(). 0 means none. */
typedef uint32_t statescope_kind;
/** Your function that returns the name of a state, or NULL to show its number. */
typedef const char* (*statescope_namer)(int64_t state);

/** See ProblemKind in <statescope/problems.hpp>. */
typedef enum statescope_problem_kind {
  STATESCOPE_LOST_GOTO,
  STATESCOPE_FLAPPING,
  STATESCOPE_STUCK,
  STATESCOPE_REENTRY,
  STATESCOPE_NEVER_SERVED,
  STATESCOPE_GOTO_NOW_CHAIN,
  STATESCOPE_SHORT_STAY,
  STATESCOPE_OFF_CHART
} statescope_problem_kind;

/** The arguments of EnableRewind in <statescope/rewind.hpp>. Every field after the first two may be 0. */
typedef struct statescope_rewind {
  void* (*save)(void* user); /**< Returns a copy of the world. */
  void (*restore)(const void* copy, void* user);
  void (*discard)(void* copy); /**< Frees a copy. If this is NULL, free() is used. */
  void* user;
  int snapshots;
  int every;
} statescope_rewind;

/** See PictureOptions in <statescope/scene.hpp>. Each field may be 0. */
typedef struct statescope_picture_options {
  int stride;
  int bgra;
  int bottom_up;
} statescope_picture_options;

#if STATESCOPE_ENABLED

/** Returns the kind with this name, and makes it if it is new. `namer` may be NULL. A plug-in must call this again
    after it is reloaded, because its old `namer` is gone. */
STATESCOPE_API statescope_kind statescope_define_kind(const char* name, statescope_namer namer);

/** Records that the machine entered `state`, with this file and line. Call it where the game changes state. */
#define statescope_enter(kind, id, state) statescope_enter_because(kind, id, state, "")
/** The same, with a reason. */
#define statescope_enter_because(kind, id, state, reason) \
  statescope_enter_at(kind, id, state, reason, __FILE__, __LINE__)
/** The same, for a setter that passes on its caller's file and line. */
STATESCOPE_API void statescope_enter_at(statescope_kind kind, uint64_t id, int64_t state, const char* reason,
                                        const char* file, int line);
/** Records that the game has asked for `state`, and will enter it later. That transition then shows this line. Asking
    for the current state is not a request. */
#define statescope_request(kind, id, state) statescope_request_because(kind, id, state, "")
#define statescope_request_because(kind, id, state, reason) \
  statescope_request_at(kind, id, state, reason, __FILE__, __LINE__)
STATESCOPE_API void statescope_request_at(statescope_kind kind, uint64_t id, int64_t state, const char* reason,
                                          const char* file, int line);
STATESCOPE_API void statescope_cancel_request(statescope_kind kind, uint64_t id);

/** Shows a machine as `name`, in place of its kind and id. */
STATESCOPE_API void statescope_set_name(statescope_kind kind, uint64_t id, const char* name);
/** The same, and lists it under `type`. The game's own calls go on using `kind`. */
STATESCOPE_API void statescope_set_name_and_type(statescope_kind kind, uint64_t id, const char* name, const char* type);

/** Returns 1 if the user has frozen the machine, and the game should then skip its update. Freeze is offered only if
    the game calls this. */
STATESCOPE_API int statescope_is_frozen(statescope_kind kind, uint64_t id);

/** Returns 1, once, after the user forces a state. The game should then enter `*state`. Force is offered only if the
    game calls this. */
STATESCOPE_API int statescope_take_forced(statescope_kind kind, uint64_t id, int64_t* state);

/** For a game with no setter: call this in every frame, and a transition is recorded whenever `state` differs. It is
    marked as sampled, because states between two calls are missed. */
STATESCOPE_API void statescope_observe(statescope_kind kind, uint64_t id, int64_t state);
/** Ends a machine. If the same id is used later, that is a new machine, which is shown as "Monster #7 (2)". A note or a
 * watch that follows in the same frame, before that id is given another state, still belongs to the one that ended. */
STATESCOPE_API void statescope_end(statescope_kind kind, uint64_t id);
/** Ends every machine of the kind. */
STATESCOPE_API void statescope_end_all(statescope_kind kind);
/** Shows a machine under another. */
STATESCOPE_API void statescope_set_parent(statescope_kind kind, uint64_t id, statescope_kind parent_kind,
                                          uint64_t parent_id);
/** Says where a machine stands, for the map. */
STATESCOPE_API void statescope_set_position(statescope_kind kind, uint64_t id, float x, float y);
STATESCOPE_API void statescope_set_position_with_height(statescope_kind kind, uint64_t id, float x, float y,
                                                        float height);
/** Puts a line of text in a machine's history. */
STATESCOPE_API void statescope_note(statescope_kind kind, uint64_t id, const char* text);
/** Records a named value. You may call it in every frame, because only changes are stored. */
STATESCOPE_API void statescope_watch(statescope_kind kind, uint64_t id, const char* name, double value);
/** The same, for text. */
STATESCOPE_API void statescope_watch_text(statescope_kind kind, uint64_t id, const char* name, const char* value);
/** These record a note or a value that links to another machine. An `other_kind` of 0 links to none. */
STATESCOPE_API void statescope_note_link(statescope_kind kind, uint64_t id, const char* text,
                                         statescope_kind other_kind, uint64_t other_id);
STATESCOPE_API void statescope_watch_link(statescope_kind kind, uint64_t id, const char* name,
                                          statescope_kind other_kind, uint64_t other_id);
/** Records whether a condition holds, and returns 1 or 0. Unlike STATESCOPE_WHEN, it records no values. It becomes the
    reason of a transition or request on the same line, unless that gives its own. */
#define statescope_when(kind, id, ...) \
  statescope_when_at(kind, STATESCOPE_DETAIL_ID(id), (__VA_ARGS__) ? 1 : 0, #__VA_ARGS__, __FILE__, __LINE__)
STATESCOPE_API int statescope_when_at(statescope_kind kind, uint64_t id, int holds, const char* text, const char* file,
                                      int line);
/** Stops (1) or restarts (0) keeping history for the kind. */
STATESCOPE_API void statescope_mute(statescope_kind kind, int muted);
/** Call this just before loading a save. Each machine's next change, in this frame or at its next statescope_observe(),
    is then a jump, which is not drawn in the state graph. */
STATESCOPE_API void statescope_mark_loaded(void);
/** These work as in <statescope/problems.hpp>. `machine` is the name of a kind or of a machine, or a machine's
    label. */
STATESCOPE_API void statescope_limit_stay(const char* machine, const char* state, int frames);
STATESCOPE_API void statescope_mark_idle(const char* machine, const char* state);
STATESCOPE_API void statescope_silence(const char* machine, statescope_problem_kind kind);
STATESCOPE_API void statescope_dismiss_hints(const char* machine, const char* state);
STATESCOPE_API int statescope_problem_count(void);
/** Calls `visit` with each hint's message, strongest first, and returns how many there are. `visit` may be NULL. */
STATESCOPE_API int statescope_hints(void (*visit)(const char* message, void* user), void* user);

/** See UseChart in <statescope/chart.hpp>. It returns 1, or 0 with the cause in statescope_last_error(). */
STATESCOPE_API int statescope_use_chart(const char* mermaid);
/** Declares that a type has this state, so that statistics can report it if it never runs. `type` is usually the name
    of a kind. */
STATESCOPE_API void statescope_declare_state(const char* type, const char* state);

/** These work as in <statescope/breakpoints.hpp>. A `machine` of NULL means all. */
STATESCOPE_API void statescope_break_on_enter(const char* machine, const char* state);
STATESCOPE_API void statescope_break_on_leave(const char* machine, const char* state);
STATESCOPE_API void statescope_break_on_edge(const char* machine, const char* from, const char* to);
STATESCOPE_API void statescope_break_on_problem(const char* machine);
STATESCOPE_API void statescope_break_above(const char* machine, const char* watch, double bound);
STATESCOPE_API void statescope_break_below(const char* machine, const char* watch, double bound);
STATESCOPE_API void statescope_clear_breakpoints(void);

/** These work as in <statescope/rewind.hpp>. */
STATESCOPE_API void statescope_enable_rewind(const statescope_rewind* rewind);
STATESCOPE_API void statescope_disable_rewind(void);
STATESCOPE_API int statescope_step_back(int frames);

/** These work as in <statescope/scene.hpp>. Without options, the pixels are RGBA with the top row first. */
STATESCOPE_API int statescope_wants_picture(void);
STATESCOPE_API void statescope_record_picture(const void* pixels, int width, int height);
STATESCOPE_API void statescope_record_picture_with_options(const void* pixels, int width, int height,
                                                           const statescope_picture_options* options);
STATESCOPE_API void statescope_set_y_up(int up);
/** See Describe in <statescope/capture.hpp>. */
STATESCOPE_API void statescope_describe(const char* key, const char* value);

/** See SaveCapture and RecordTo. They return 1, or 0 with the cause in statescope_last_error(). */
STATESCOPE_API int statescope_save_capture(const char* path);
STATESCOPE_API int statescope_save_capture_with_note(const char* path, const char* note);
STATESCOPE_API int statescope_record_to(const char* path);
/** See Connect, Disconnect and Poll in <statescope/remote.hpp>. The address may be NULL. The first returns 1, or 0 with
    the cause in statescope_last_error(). */
STATESCOPE_API int statescope_connect(const char* address);
STATESCOPE_API void statescope_disconnect(void);
STATESCOPE_API void statescope_poll(void);
/** The message of this thread's last failed call. */
STATESCOPE_API const char* statescope_last_error(void);

/* These let an id be a pointer, and a state any enum. */
#define statescope_enter_at(kind, id, state, reason, file, line) \
  statescope_enter_at(kind, STATESCOPE_DETAIL_ID(id), (int64_t)(state), reason, file, line)
#define statescope_request_at(kind, id, state, reason, file, line) \
  statescope_request_at(kind, STATESCOPE_DETAIL_ID(id), (int64_t)(state), reason, file, line)
#define statescope_cancel_request(kind, id) statescope_cancel_request(kind, STATESCOPE_DETAIL_ID(id))
#define statescope_set_name(kind, id, name) statescope_set_name(kind, STATESCOPE_DETAIL_ID(id), name)
#define statescope_set_name_and_type(kind, id, name, type) \
  statescope_set_name_and_type(kind, STATESCOPE_DETAIL_ID(id), name, type)
#define statescope_is_frozen(kind, id) statescope_is_frozen(kind, STATESCOPE_DETAIL_ID(id))
#define statescope_take_forced(kind, id, state) statescope_take_forced(kind, STATESCOPE_DETAIL_ID(id), state)
#define statescope_observe(kind, id, state) statescope_observe(kind, STATESCOPE_DETAIL_ID(id), (int64_t)(state))
#define statescope_end(kind, id) statescope_end(kind, STATESCOPE_DETAIL_ID(id))
#define statescope_set_parent(kind, id, parent_kind, parent_id) \
  statescope_set_parent(kind, STATESCOPE_DETAIL_ID(id), parent_kind, STATESCOPE_DETAIL_ID(parent_id))
#define statescope_set_position(kind, id, x, y) \
  statescope_set_position(kind, STATESCOPE_DETAIL_ID(id), (float)(x), (float)(y))
#define statescope_set_position_with_height(kind, id, x, y, height) \
  statescope_set_position_with_height(kind, STATESCOPE_DETAIL_ID(id), (float)(x), (float)(y), (float)(height))
#define statescope_note(kind, id, text) statescope_note(kind, STATESCOPE_DETAIL_ID(id), text)
#define statescope_watch(kind, id, name, value) statescope_watch(kind, STATESCOPE_DETAIL_ID(id), name, (double)(value))
#define statescope_watch_text(kind, id, name, value) statescope_watch_text(kind, STATESCOPE_DETAIL_ID(id), name, value)
#define statescope_note_link(kind, id, text, other_kind, other_id) \
  statescope_note_link(kind, STATESCOPE_DETAIL_ID(id), text, other_kind, STATESCOPE_DETAIL_ID(other_id))
#define statescope_watch_link(kind, id, name, other_kind, other_id) \
  statescope_watch_link(kind, STATESCOPE_DETAIL_ID(id), name, other_kind, STATESCOPE_DETAIL_ID(other_id))

#else
#include <statescope/detail/shipping.h>
#endif

/** Starts the next frame and returns 1, or returns 0 while paused: then the game must skip its update. */
STATESCOPE_API int statescope_begin_frame(void);
/** The same, for a frame that lasts `dt` game seconds. */
STATESCOPE_API int statescope_begin_frame_dt(double dt);
/** For a loop that cannot skip a step: returns once the frame may run. It waits only while a tool is attached. */
STATESCOPE_API void statescope_wait_for_frame(void);
/** The same, for a frame that lasts `dt` game seconds. */
STATESCOPE_API void statescope_wait_for_frame_dt(double dt);
/** See Frame, Time, Pause, Resume, IsPaused and Step in <statescope/frame.hpp>. */
STATESCOPE_API uint64_t statescope_frame(void);
STATESCOPE_API double statescope_time(void);
STATESCOPE_API void statescope_pause(void);
STATESCOPE_API void statescope_resume(void);
STATESCOPE_API int statescope_is_paused(void);
STATESCOPE_API void statescope_step(int frames);

/** These work as in <statescope/own_pause.hpp>. */
STATESCOPE_API void statescope_on_pause(void (*callback)(int paused, void* user), void* user);
STATESCOPE_API void statescope_record_only(int on);

/** See OnWarning in <statescope/warnings.hpp>. */
STATESCOPE_API void statescope_on_warning(void (*log)(const char* message, void* user), void* user);

/** See MarkLoaded(time), Unrecorded and Resimulation in <statescope/world_copies.hpp>. */
STATESCOPE_API void statescope_mark_loaded_time(double saved_time);
STATESCOPE_API void statescope_begin_unrecorded(void);
STATESCOPE_API void statescope_end_unrecorded(void);
STATESCOPE_API void statescope_begin_resimulation(int frames);
STATESCOPE_API void statescope_end_resimulation(void);

/** Starts an empty run with this memory budget, as a Context does. 0 means the default. Ending it is optional. */
STATESCOPE_API void statescope_begin_context(size_t budget_bytes);
STATESCOPE_API void statescope_end_context(void);

#ifdef __cplusplus
}
#endif
