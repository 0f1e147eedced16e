// This header includes all of Statescope's API for C++ and C, except the overlay and the GoogleTest matchers. The notes
// here apply to all of it.
//
// Threads:
// - One thread uses a machine at a time, one thread calls BeginFrame, and one draws the overlay. Any thread may call
//   the other functions. The events of a job that runs across a BeginFrame may be counted in either frame.
// - Statescope has one lock, which the overlay holds while it draws. It is taken to make a machine, to use a copy of
//   one for the first time, and to end a machine of Observe or of the C API.
// - Recording takes that lock only the first time that a source line runs, and once in every 1,022 records. That is so
//   for Goto, Update, Watch and Note, and in every style.
// - Your own callbacks, such as state namers, rewind's functions and OnPause, run without the lock.
// - Fibers that move between threads need a compiler that does not keep a thread-local's address across the switch.
//
// Plug-ins share one history if core is a shared library, and may use hidden visibility. Names are copied, so they
// outlive the plug-in that gave them.
//
// Platforms, of which docs/building.md says which have been tested:
// - RecordTo, Connect and breaking into a native debugger are written for Linux, Android, Windows, macOS and iOS.
// - Any other platform, such as the web, uses only the C++ standard library, <filesystem> included. There RecordTo and
//   Connect fail with a message, and breaking into a debugger only pauses. For a console that looks like Windows or
//   Linux to the compiler, compile Statescope's files with -DSTATESCOPE_PLAIN_OS=1 to get this.
// - A source link opens an editor only on Linux, Windows and macOS.
// - A bare &Guard::S_IDLE gets its name only on Linux, and on Android if its library is a file with symbols.
//   STATESCOPE_STATE names a state everywhere.
// - With Emscripten, threads are optional, and SaveCapture writes to Emscripten's file system. Let memory grow, or
//   leave room for the history's budget. In an unoptimised build, an endless chain of GotoNow calls needs over 64 KB of
//   stack before Statescope cuts it.
#pragma once

#include <statescope/statescope.h>

#include <statescope/breakpoints.hpp>
#include <statescope/callable_states.hpp>
#include <statescope/capture.hpp>
#include <statescope/chart.hpp>
#include <statescope/context.hpp>
#include <statescope/enum_states.hpp>
#include <statescope/frame.hpp>
#include <statescope/history.hpp>
#include <statescope/observe.hpp>
#include <statescope/own_pause.hpp>
#include <statescope/problems.hpp>
#include <statescope/remote.hpp>
#include <statescope/rewind.hpp>
#include <statescope/scene.hpp>
#include <statescope/state_manager.hpp>
#include <statescope/tracker.hpp>
#include <statescope/warnings.hpp>
#include <statescope/world_copies.hpp>
