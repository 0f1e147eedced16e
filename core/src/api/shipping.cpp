// The shipping build's whole runtime. It records nothing, but keeps the clocks and the pause, since a game's behaviour
// depends on them.
#include <algorithm>
#include <list>
#include <mutex>
#include <statescope/context.hpp>
#include <statescope/frame.hpp>
#include <statescope/own_pause.hpp>
#include <statescope/remote.hpp>
#include <statescope/world_copies.hpp>

#include "base/warnings.hpp"
#include "controls/own_clock.hpp"
#include "controls/pacer.hpp"

namespace statescope {
namespace {

using detail::Pacer;

struct Runtime {
  std::mutex mutex;
  std::list<Pacer> pacers{1};  // The default, then one for each Context.
  detail::Notifier notifier;
};

Runtime& TheRuntime() {
  static auto* const runtime = new Runtime;
  return *runtime;
}

// Runs `action` under the lock, publishes the clocks, and calls the game's OnPause if that is due. Returns whether
// frames are running, which only Begin needs to know.
template <class Action>
bool WithPacers(Action&& action) {
  Runtime& runtime = TheRuntime();
  std::unique_lock lock(runtime.mutex);
  action(runtime.pacers);
  Pacer& pacer = runtime.pacers.back();
  pacer.Publish(0);
  const bool runs = !pacer.IsHeld();
  runtime.notifier.Deliver(lock, [&] { return runtime.pacers.back().TakeNotice(false); });
  return runs;
}

template <class Action>
bool WithPacer(Action&& action) {
  return WithPacers([&](std::list<Pacer>& pacers) { action(pacers.back()); });
}

bool Begin(std::optional<double> dt, bool must_run) {
  if (detail::IsUnrecorded()) {
    detail::own_clock::BeginFrame(dt);
    return true;
  }
  const bool runs = WithPacer([&](Pacer& pacer) {
    if (pacer.IsResimulating()) {
      pacer.ResimulateFrame(dt);
    } else if (must_run) {
      pacer.RunFrame(dt);
    } else {
      pacer.BeginFrame(dt);
    }
  });
  detail::warnings::Deliver();
  return runs;
}

}  // namespace

void detail::NeedsLibraryWithStatescopeEnabledOff() noexcept {}

bool BeginFrame() { return Begin(std::nullopt, false); }
bool BeginFrame(double dt) { return Begin(dt, false); }
void WaitForFrame() { Begin(std::nullopt, true); }
void WaitForFrame(double dt) { Begin(dt, true); }

void MarkLoaded(double saved_time) {
  if (detail::IsUnrecorded()) return detail::own_clock::SetTime(saved_time);
  WithPacer([saved_time](Pacer& pacer) { pacer.SetTime(saved_time); });
}

Unrecorded::Unrecorded() noexcept { detail::own_clock::Open(); }
Unrecorded::~Unrecorded() { detail::own_clock::Close(); }

Resimulation::Resimulation(int frames) noexcept : m_has_begun(false) {
  if (!detail::IsUnrecorded()) WithPacer([&](Pacer& pacer) { m_has_begun = pacer.BeginResimulation(frames); });
}

Resimulation::~Resimulation() {
  if (m_has_begun) WithPacer([](Pacer& pacer) { pacer.EndResimulation(); });
}

void Pause() {
  WithPacer([](Pacer& pacer) { pacer.Pause(); });
}
void Resume() {
  WithPacer([](Pacer& pacer) { pacer.Resume(); });
}
void Step(int frames) {
  WithPacer([frames](Pacer& pacer) { pacer.Step(frames); });
}
void RecordOnly(bool on) {
  WithPacer([on](Pacer& pacer) { pacer.SetRecordOnly(on); });
}
void OnPause(std::function<void(bool)> callback) {
  Pacer::OnPause shared = detail::Shared(std::move(callback));
  WithPacer([&](Pacer& pacer) { shared = pacer.SetOnPause(shared); });
}

bool IsPaused() {
  bool paused = false;
  WithPacer([&](const Pacer& pacer) { paused = pacer.IsPaused(); });
  return paused;
}

Context::Context(const Budgets& /*budgets*/) : m_session(nullptr) {
  WithPacers([this](std::list<Pacer>& pacers) { m_session = &pacers.emplace_back(); });
}

Context::~Context() {
  std::list<Pacer> ended;  // This holds the game's callback, which must be destroyed after the lock is released.
  WithPacers([&](std::list<Pacer>& pacers) {
    ended.splice(ended.end(), pacers, std::find_if(pacers.begin(), pacers.end(), [this](const Pacer& pacer) {
                   return &pacer == m_session;
                 }));
  });
}

}  // namespace statescope
