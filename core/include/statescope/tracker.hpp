// Tracker records a state machine that the game runs by itself, such as one with a class for each state, nested states
// or a stack of screens. The game tells the tracker about each change, by the state's name.
#pragma once

#include <statescope/machine.hpp>
#include <string>
#include <vector>

namespace statescope {

namespace detail {
STATESCOPE_API std::string TypeNameIn(const char* signature);
}  // namespace detail

/// The name of a class without its namespaces, for use as a state's name. It is empty in the shipping build.
template <class T>
STATESCOPE_INLINE std::string NameOf() {
#if STATESCOPE_ENABLED
  return detail::TypeNameIn(detail::TypeOf<T>::Signature());
#else
  return {};
#endif
}

/// The name of an enumerator from -16 to 255. Any other value gives its number.
template <class E, std::enable_if_t<std::is_enum_v<E>, int> = 0>
STATESCOPE_INLINE std::string NameOf([[maybe_unused]] E value) {
#if STATESCOPE_ENABLED
  const Text name = detail::EnumName(value);
  return name.size() != 0 ? std::string(name.data(), name.size()) : std::to_string(static_cast<long long>(value));
#else
  return {};
#endif
}

/// Records one machine whose states are known by name.
///
/// A name may be a path, up to 32 levels deep: "Ground/Run" is Run inside Ground. That holds in every style except the
/// managers. To keep a slash as part of a name, escape it, as in "N\\/A". In a capture of format 1, every slash is
/// plain text.
///
/// A breakpoint, limit or test matcher takes a whole path or the end of one, such as "Run". If it names a parent, it
/// covers the children and ignores moves among them.
class Tracker : public Machine {
 public:
#if STATESCOPE_ENABLED
  /// The type is the name without its last number, so "Door 1" and "Door 2" are both of type Door.
  explicit Tracker(Text name) : Machine(Type(), name), m_kind(detail::HashKind(name)) {}

  STATESCOPE_API Tracker(const Tracker& other);
  Tracker(Tracker&&) noexcept = default;
  STATESCOPE_API Tracker& operator=(const Tracker& other);
  STATESCOPE_API Tracker& operator=(Tracker&& other) noexcept;
  ~Tracker() = default;

  /// Records that the machine has entered `state`, and clears the stack. Entering the current state again starts no new
  /// stay, so you can call this in every frame. Transitions() and the CSV export still list each call.
  STATESCOPE_API void Enter(Text state, Text reason = {}, Site site = {});

  /// Shows `state` as the next one. The Enter, Push or Pop that reaches it takes this reason and line. The request is
  /// reported as lost if another one replaces it, or if Enter goes elsewhere. An empty name cancels it.
  STATESCOPE_API void Request(Text state, Text reason = {}, Site site = {});

  /// Puts a state on top of the current one. In "Ground/Run", Push("Pause") enters "Ground/Run/Pause". The time that a
  /// state spends covered counts towards no limit.
  STATESCOPE_API void Push(Text state, Text reason = {}, Site site = {});

  /// Undoes the latest Push, and resumes the state that it covered.
  STATESCOPE_API void Pop(Text reason = {}, Site site = {});

  /// Clears the stack, and leaves the machine in no state until the next Enter or Push.
  STATESCOPE_API void Leave(Text reason = {}, Site site = {});

  /// Whether the user has frozen this machine, in which case the game should skip its update. The overlay offers Freeze
  /// for a type once the game has called this for any machine of that type.
  bool IsFrozen() const { return detail::PollFreeze(detail::StampOf(*this), m_kind); }

  /// If the user has forced a state, this stores it in `state` and returns true, once. The game should then enter it.
  /// The overlay offers Force for a type once the game has called this for any machine of that type. `state` gets the
  /// whole path, so a game with a stack must rebuild the stack itself.
  STATESCOPE_API bool TakeForced(std::string& state);

 private:
  static detail::TypeQuery Type() { return {detail::Form::Observed, "", nullptr}; }

  void Stand(detail::Stamp source);
  void WakeForChange();
  void Record(detail::RecordKind kind, std::uint32_t how, Text path, std::size_t covered, Text reason, Site site);

  std::uint64_t m_kind;
  std::string m_path;
  std::vector<std::size_t> m_covered;  // The path's length before each Push.
#else
  STATESCOPE_INLINE explicit Tracker(Text /*name*/) {}
  STATESCOPE_INLINE void Enter(Text /*state*/, Text /*reason*/ = {}, Site /*site*/ = {}) {}
  STATESCOPE_INLINE void Request(Text /*state*/, Text /*reason*/ = {}, Site /*site*/ = {}) {}
  STATESCOPE_INLINE void Push(Text /*state*/, Text /*reason*/ = {}, Site /*site*/ = {}) {}
  STATESCOPE_INLINE void Pop(Text /*reason*/ = {}, Site /*site*/ = {}) {}
  STATESCOPE_INLINE void Leave(Text /*reason*/ = {}, Site /*site*/ = {}) {}
  bool IsFrozen() const { return false; }
  bool TakeForced(std::string& /*state*/) { return false; }
#endif
};

}  // namespace statescope
