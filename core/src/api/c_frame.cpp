// The C API's clock and pause, for both builds.
#include <statescope/statescope.h>

#include <statescope/remote.hpp>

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
}
