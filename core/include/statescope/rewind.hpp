// Rewind steps the real game backwards. The game supplies two functions, one that copies its world and one that puts a
// copy back. docs/world-copies.md has examples, and world_copies.hpp lists what will not work.
#pragma once

#include <functional>
#include <memory>
#include <statescope/detail/module.hpp>
#include <type_traits>

namespace statescope {

/// How far the game can go back, which is `snapshots` times `every` frames.
struct RewindOptions {
  /// How many copies of the world are kept.
  int snapshots = 600;
  /// The number of frames between copies. A rewind lands on the latest copy that is not after the frame it aims for.
  int every = 1;
};

namespace detail {
struct RewindHooks {
  std::function<std::shared_ptr<const void>()> save;
  std::function<void(const void*)> restore;
};
STATESCOPE_API void SetRewindHooks(RewindHooks hooks, RewindOptions options);
}  // namespace detail

/// Turns rewind on. `save()` returns a copy of the world, of any type W, and `restore(const W&)` puts it back. Both run
/// inside BeginFrame(), and must not throw. They must do their copying on that thread, while no other thread updates
/// machines.
///
/// - `save` runs at the start of a frame. While the user looks at past frames, it runs once for the present, and
///   `restore` runs for each frame that is shown.
/// - Nothing that `restore` does to a machine is recorded as a transition. So it may assign a Current its saved value,
///   or call Enter or Goto, in place of assigning a copy of the machine. But an entity that it builds anew is then a
///   new machine, and Goto runs the state's `first` again.
/// - Machines of Observe and of the C API always go back with the world. Any other machine that `restore` does not
///   touch carries on as it is.
/// - A frozen machine stays frozen.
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

/// Turns rewind off and frees the copies. If frames will go on, call it before the world is destroyed.
STATESCOPE_API void DisableRewind();

/// Pauses the game. By the end of the next BeginFrame(), the world and Frame() are as they were `frames` frames ago,
/// and the later frames are discarded. If no copy is that old, it does nothing and returns false.
STATESCOPE_API bool StepBack(int frames = 1);

#if !STATESCOPE_ENABLED
inline void DisableRewind() {}
inline bool StepBack(int /*frames*/) { return false; }
#endif

}  // namespace statescope
