// All of the API that the shipping build has: the clocks and the pause, which a game's behaviour depends on.
#include <algorithm>
#include <list>
#include <mutex>
#include <statescope/context.hpp>
#include <statescope/frame.hpp>
#include <statescope/own_pause.hpp>
#include <statescope/remote.hpp>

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

// Returns whether a frame runs, for the one action that starts it.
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

}  // namespace

void detail::NeedsLibraryWithStatescopeEnabledOff() noexcept {}

bool BeginFrame() {
  return WithPacer([](Pacer& pacer) { pacer.BeginFrame(std::nullopt); });
}
bool BeginFrame(double dt) {
  return WithPacer([dt](Pacer& pacer) { pacer.BeginFrame(dt); });
}
void WaitForFrame() {
  WithPacer([](Pacer& pacer) { pacer.RunFrame(std::nullopt); });
}

void WaitForFrame(double dt) {
  WithPacer([dt](Pacer& pacer) { pacer.RunFrame(dt); });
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
  std::list<Pacer> ended;  // With the game's callback, which goes after the lock.
  WithPacers([&](std::list<Pacer>& pacers) {
    ended.splice(ended.end(), pacers, std::find_if(pacers.begin(), pacers.end(), [this](const Pacer& pacer) {
                   return &pacer == m_session;
                 }));
  });
}

}  // namespace statescope
