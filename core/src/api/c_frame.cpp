// The C API's clock and pause. The shipping build compiles this file too.
#include <statescope/statescope.h>

#include <memory>
#include <statescope/context.hpp>
#include <statescope/own_pause.hpp>
#include <statescope/remote.hpp>
#include <statescope/world_copies.hpp>

#include "base/strings.hpp"

namespace {

// C has no destructors, so each statescope_begin_* keeps its C++ scope on a list until the matching statescope_end_*.
template <class Scope>
struct Opened {
  template <class... Arguments>
  static void Begin(Opened*& innermost, Arguments... arguments) {
    innermost = new Opened{Scope(arguments...), innermost};
  }
  static void End(Opened*& innermost, const char* what) {
    if (innermost == nullptr)
      return statescope::detail::Warn(std::string("statescope_end_") + what + " has no begin to end");
    const std::unique_ptr<Opened> ending(innermost);
    innermost = ending->outer;
  }

  Scope scope;
  Opened* outer;
};

thread_local Opened<statescope::Unrecorded>* t_open_unrecorded = nullptr;
Opened<statescope::Resimulation>* g_open_resimulation = nullptr;
Opened<statescope::Context>* g_open_context = nullptr;

}  // namespace

extern "C" {

int statescope_begin_frame(void) { return statescope::BeginFrame() ? 1 : 0; }
int statescope_begin_frame_dt(double dt) { return statescope::BeginFrame(dt) ? 1 : 0; }
void statescope_wait_for_frame(void) { statescope::WaitForFrame(); }
void statescope_wait_for_frame_dt(double dt) { statescope::WaitForFrame(dt); }
uint64_t statescope_frame(void) { return statescope::Frame(); }
double statescope_time(void) { return statescope::Time(); }
void statescope_pause(void) { statescope::Pause(); }
void statescope_resume(void) { statescope::Resume(); }
int statescope_is_paused(void) { return statescope::IsPaused() ? 1 : 0; }
void statescope_step(int frames) { statescope::Step(frames); }
void statescope_record_only(int on) { statescope::RecordOnly(on != 0); }

void statescope_on_pause(void (*callback)(int paused, void* user), void* user) {
  if (callback == nullptr) return statescope::OnPause(nullptr);
  statescope::OnPause([callback, user](bool paused) { callback(paused ? 1 : 0, user); });
}

void statescope_mark_loaded_time(double saved_time) { statescope::MarkLoaded(saved_time); }
void statescope_begin_unrecorded(void) { Opened<statescope::Unrecorded>::Begin(t_open_unrecorded); }
void statescope_end_unrecorded(void) { Opened<statescope::Unrecorded>::End(t_open_unrecorded, "unrecorded"); }
void statescope_begin_resimulation(int frames) { Opened<statescope::Resimulation>::Begin(g_open_resimulation, frames); }
void statescope_end_resimulation(void) { Opened<statescope::Resimulation>::End(g_open_resimulation, "resimulation"); }

void statescope_begin_context(size_t budget_bytes) {
  Opened<statescope::Context>::Begin(g_open_context,
                                     budget_bytes != 0 ? statescope::Budgets{budget_bytes} : statescope::Budgets{});
}
void statescope_end_context(void) { Opened<statescope::Context>::End(g_open_context, "context"); }
}
