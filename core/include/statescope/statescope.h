/* The C99 API, for C and for objects that cannot take a member. A machine is a kind and an id, which is any integer
   or pointer, and it begins with the first call that names it. Any thread may call these. */
#pragma once

#include <statescope/detail/config.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/** A type of machine. 0 is no kind. */
typedef uint32_t statescope_kind;
/** Names a state, or returns NULL to show its number. */
typedef const char* (*statescope_namer)(int64_t state);

#if STATESCOPE_ENABLED

/** The kind of this name, made on first use. `namer` may be NULL; a reloaded plug-in passes its own again. */
STATESCOPE_API statescope_kind statescope_define_kind(const char* name, statescope_namer namer);

/** In the game's setter: records an entry, with this file and line. */
#define statescope_enter(kind, id, state) statescope_enter_because(kind, id, state, "")
/** The same, with a reason. */
#define statescope_enter_because(kind, id, state, reason) \
  statescope_enter_at(kind, id, state, reason, __FILE__, __LINE__)
/** The same, for a setter that passes on its caller's place. */
STATESCOPE_API void statescope_enter_at(statescope_kind kind, uint64_t id, int64_t state, const char* reason,
                                        const char* file, int line);
/** Polled each frame: records a change, marked as sampled. */
STATESCOPE_API void statescope_observe(statescope_kind kind, uint64_t id, int64_t state);
/** Ends a machine. The same id later is a new one. */
STATESCOPE_API void statescope_end(statescope_kind kind, uint64_t id);
/** Ends every machine of the kind. */
STATESCOPE_API void statescope_end_all(statescope_kind kind);
/** Shows a machine under another. */
STATESCOPE_API void statescope_set_parent(statescope_kind kind, uint64_t id, statescope_kind parent_kind,
                                          uint64_t parent_id);
/** Puts a line of text in a machine's history. */
STATESCOPE_API void statescope_note(statescope_kind kind, uint64_t id, const char* text);
/** Pushes a value, which is stored when it changes. */
STATESCOPE_API void statescope_watch(statescope_kind kind, uint64_t id, const char* name, double value);
/** The same, for text. */
STATESCOPE_API void statescope_watch_text(statescope_kind kind, uint64_t id, const char* name, const char* value);
/** Stops (1) or restarts (0) keeping history for the kind. */
STATESCOPE_API void statescope_mute(statescope_kind kind, int muted);
/** Says that a save was loaded: each machine's next change, in this frame or the next poll, draws no edge. */
STATESCOPE_API void statescope_mark_loaded(void);
/** As SaveCapture and RecordTo. They return 1, or 0 with the cause in statescope_last_error(). */
STATESCOPE_API int statescope_save_capture(const char* path);
STATESCOPE_API int statescope_record_to(const char* path);
/** As Connect, Disconnect and Poll in <statescope/remote.hpp>. The address may be NULL. The first returns 1, or 0 with
    the cause in statescope_last_error(). */
STATESCOPE_API int statescope_connect(const char* address);
STATESCOPE_API void statescope_disconnect(void);
STATESCOPE_API void statescope_poll(void);
/** The message of this thread's last failed call. */
STATESCOPE_API const char* statescope_last_error(void);

/* These let an id be a pointer, and a state any enum. */
#define statescope_enter_at(kind, id, state, reason, file, line) \
  statescope_enter_at(kind, STATESCOPE_DETAIL_ID(id), (int64_t)(state), reason, file, line)
#define statescope_observe(kind, id, state) statescope_observe(kind, STATESCOPE_DETAIL_ID(id), (int64_t)(state))
#define statescope_end(kind, id) statescope_end(kind, STATESCOPE_DETAIL_ID(id))
#define statescope_set_parent(kind, id, parent_kind, parent_id) \
  statescope_set_parent(kind, STATESCOPE_DETAIL_ID(id), parent_kind, STATESCOPE_DETAIL_ID(parent_id))
#define statescope_note(kind, id, text) statescope_note(kind, STATESCOPE_DETAIL_ID(id), text)
#define statescope_watch(kind, id, name, value) statescope_watch(kind, STATESCOPE_DETAIL_ID(id), name, (double)(value))
#define statescope_watch_text(kind, id, name, value) statescope_watch_text(kind, STATESCOPE_DETAIL_ID(id), name, value)
#define STATESCOPE_DETAIL_ID(id) ((uint64_t)(id))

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
/** As Frame, Time, Pause, Resume, IsPaused and Step in <statescope/frame.hpp>. */
STATESCOPE_API uint64_t statescope_frame(void);
STATESCOPE_API double statescope_time(void);
STATESCOPE_API void statescope_pause(void);
STATESCOPE_API void statescope_resume(void);
STATESCOPE_API int statescope_is_paused(void);
STATESCOPE_API void statescope_step(int frames);

#ifdef __cplusplus
}
#endif
