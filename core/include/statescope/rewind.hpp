// Stepping the real game backwards.
#pragma once

#include <functional>
#include <memory>
#include <statescope/detail/module.hpp>
#include <type_traits>

namespace statescope {

/// The game can go back `snapshots` times `every` frames.
struct RewindOptions {
  /// How many copies of the world are kept.
  int snapshots = 600;
  /// Frames between copies. Above 1, a rewind lands on the nearest copy that is not later than its target.
  int every = 1;
};

namespace detail {
struct RewindHooks {
  std::function<std::shared_ptr<const void>()> save;
  std::function<void(const void*)> restore;
};
STATESCOPE_API void SetRewindHooks(RewindHooks hooks, RewindOptions options);
}  // namespace detail

/// `save()` returns a copy of the world, of any type W, and `restore(const W&)` puts it back.
/// Both run inside BeginFrame(), copy on that thread, and must not throw.
template <class Save, class Restore>
void EnableRewind([[maybe_unused]] Save save, [[maybe_unused]] Restore restore,
                  [[maybe_unused]] RewindOptions options = {}) {
#if STATESCOPE_ENABLED
  using World = std::decay_t<decltype(save())>;
  detail::SetRewindHooks({[save]() mutable { return std::shared_ptr<const void>(new World(save())); },
                          [restore](const void* world) mutable { restore(*static_cast<const World*>(world)); }},
                         options);
#endif
}

/// Drops the hooks and the copies. Call it before what the hooks refer to goes away, if frames go on.
STATESCOPE_API void DisableRewind();

/// Pauses; by the end of the next BeginFrame() the world and Frame() are as they were `frames` frames ago.
/// Returns false, and does nothing, if no copy is that old.
STATESCOPE_API bool StepBack(int frames = 1);

#if !STATESCOPE_ENABLED
inline void DisableRewind() {}
inline bool StepBack(int /*frames*/) { return false; }
#endif

}  // namespace statescope
