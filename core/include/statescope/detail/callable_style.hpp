// States that are free functions or closures.
#pragma once

#include <memory>
#include <statescope/machine.hpp>

namespace statescope::detail {

struct CallableTarget {
  void (*function)(bool) = nullptr;
  std::shared_ptr<void> closure;
  void (*call_closure)(void*, bool) = nullptr;
  const void* identity = nullptr;  // The variable that the closure was copied from, or else the closure.
#if STATESCOPE_ENABLED
  const char* name = nullptr;
#endif

  explicit operator bool() const { return function != nullptr || closure != nullptr; }
  bool operator==(const CallableTarget& other) const {
    return function == other.function && identity == other.identity;
  }
};

class CallableState {
 public:
  CallableState(std::nullptr_t /*none*/ = nullptr) {}

  template <class Callable, std::enable_if_t<std::is_invocable_v<Callable&, bool>, int> = 0>
  CallableState(Callable&& callable) {
    using Closure = std::decay_t<Callable>;
    if constexpr (std::is_convertible_v<Closure, void (*)(bool)>) {
      m_target.function = callable;
    } else {
      if constexpr (std::is_constructible_v<bool, Closure>) {
        if (!callable) return;
      }
      if constexpr (std::is_lvalue_reference_v<Callable>) m_target.identity = std::addressof(callable);
      m_target.closure = std::make_shared<Closure>(std::forward<Callable>(callable));
      m_target.call_closure = [](void* closure, bool first) { (*static_cast<Closure*>(closure))(first); };
      if (m_target.identity == nullptr) m_target.identity = m_target.closure.get();
    }
  }

  /// `name` is known by its address, so its text must never change.
  template <class Callable>
  STATESCOPE_INLINE CallableState([[maybe_unused]] const char* name, Callable&& callable)
      : CallableState(std::forward<Callable>(callable)) {
#if STATESCOPE_ENABLED
    m_target.name = name;
#endif
  }

  explicit operator bool() const { return static_cast<bool>(m_target); }
  friend bool operator==(const CallableState& a, const CallableState& b) { return a.m_target == b.m_target; }
  friend bool operator!=(const CallableState& a, const CallableState& b) { return !(a == b); }

 private:
  friend class CallableStyle;

  CallableTarget m_target;
};

class CallableStyle {
 public:
  using State = CallableState;
  using Target = CallableTarget;
  template <class Other>
  using IfDerived = std::enable_if_t<std::is_void_v<Other>, int>;

  // A callable has no owner to follow. It has no tag either, since a variable's name does not say what it holds.
  static bool LiesInOwner() { return false; }
  void FollowOwner(const CallableStyle& /*source*/) {}
  static const void* Owner() { return nullptr; }
  static StateTag TagOf(const State& /*state*/) { return 0; }

  static const Target& TargetOf(const State& state) { return state.m_target; }
  static void Call(const Target& target, bool first) {
    if (target.function != nullptr) return target.function(first);
    const std::shared_ptr<void> running = target.closure;  // The state may replace itself as it runs.
    target.call_closure(running.get(), first);
  }

#if STATESCOPE_ENABLED
  explicit CallableStyle(Text name) : m_kind(HashKind(name)) {}

  static TypeQuery Type() { return TypeOf<void>::Query(Form::Callables); }
  Lineage GetLineage() const { return {Type(), m_kind}; }

  static const char* NameOf(const Target& target) {
    return target.name == nullptr && target.closure ? "(unnamed lambda)" : target.name;
  }

  static StateLabel LabelOf(const State& state) { return {NameOf(state.m_target), true}; }

  std::uint64_t Fingerprint(const State& state, Site site) const { return FingerprintOf(state.m_target, site); }

  // These two are for a state that the manager already holds, and that no line is asking for.
  std::uint64_t FingerprintOfHeld(const Target& target, StateTag /*tag*/) const {
    return FingerprintOf(target, {nullptr, -4});
  }
  static StateQuery DescribeHeld(const Target& target, StateTag /*tag*/) {
    StateQuery query = Describe(target, {NameOf(target)});
    query.is_asked_for = false;
    return query;
  }

  static StateQuery Describe(const Target& target, StateLabel label) {
    return {label.name, StateBytes::Of(target.function)};
  }
  static Target FromBytes(const StateBytes& bytes) {
    Target target;
    std::memcpy(&target.function, bytes.words, sizeof target.function);
    return target;
  }

 private:
  std::uint64_t FingerprintOf(const Target& target, Site site) const {
    const std::uint64_t name = AddressOf(NameOf(target));
    return detail::Fingerprint(m_kind, StateBytes::Of(target.function).words[0] + name * 0x8EBC6AF09C88C6E3U, site);
  }

  std::uint64_t m_kind;
#else
  STATESCOPE_INLINE explicit CallableStyle(Text /*name*/) {}
#endif
};

}  // namespace statescope::detail
