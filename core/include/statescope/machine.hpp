// Machine is the base class of StateManager, Current and Tracker. It gives each of them a place in the history, and the
// calls that they all share: watches, notes, names, positions and parents.
#pragma once

#include <statescope/link.hpp>
#include <statescope/when.hpp>

namespace statescope {

#if STATESCOPE_ENABLED

namespace detail {
STATESCOPE_INLINE Handle& HandleOf(const Machine& machine);
inline Stamp StampOf(const Machine& machine);
}  // namespace detail

/// One recorded state machine. Only one thread may use it at a time.
///
/// Moving the object does not change which machine it is. A copy that is then used continues the same machine, as after
/// a quick-load, if the original is destroyed or overwritten by the end of the next frame and has not been used since.
/// Otherwise the copy is a new machine, as when an enemy is spawned from a prototype.
///
/// Functions that take a machine as text accept its name, its type, or its label, in any letter case. The label is what
/// the overlay shows, such as "Goblin #2" for the second machine that is named "Goblin".
class Machine {
 public:
  /// Records a number, bool, enum, text or another machine under `name`. You can call it in every frame, since a value
  /// is stored only when it changes.
  template <class Value>
  void Watch(Text name, const Value& value) {
    m_handle.Watch(name, detail::WatchedValue::Of(value));
  }

  /// Puts a line of text in this machine's history.
  void Note(Text text) { m_handle.Annotate(detail::RecordKind::Note, 0, text); }
  /// Adds a note that names another machine, as in Note("hit by", archer.m_sm). It is shown as the cause of the next
  /// state that this machine asks for or enters. For a manager, that must happen by the frame of its next Update(). In
  /// other styles it must happen by the end of the next frame.
  void Note(Text text, const Link& other) { m_handle.NoteLink(text, detail::WatchedValue::OfLink(other), false); }

  /// Renames this machine, for example in a derived class's constructor. If you give a `type`, the machine moves to
  /// that type with all its history, and is listed, compared and graphed with it. Rules and breakpoints then go by the
  /// new names. An empty name or type leaves the old one as it is.
  void SetName(Text name, Text type = {}) { m_handle.SetName(name, type); }

  /// Says where this machine stands on the map, in the game's own units. Call it in every frame, or whenever the
  /// machine has moved. The last call in a frame counts. <statescope/scene.hpp> lists the limits.
  template <class X, class Y, class Height = float>
  void SetPosition(X x, Y y, Height height = 0) {
    m_handle.SetPosition(static_cast<float>(x), static_cast<float>(y), static_cast<float>(height));
  }

  /// Shows this machine under `parent`.
  void SetParent(const Machine& parent) {
    parent.m_handle.Claim(nullptr);
    m_handle.SetParent(parent.m_handle.stamp);
  }
  STATESCOPE_API void SetParent(const Observed& parent);

 protected:
  Machine(const detail::TypeQuery& type, Text name) : m_handle{detail::CreateMachine(type, name)} {}
  Machine(const Machine& other) noexcept : m_handle{detail::CopyMachine(other.m_handle.stamp)} {}
  Machine(Machine&& other) noexcept : m_handle(other.m_handle) { other.MarkMovedFrom(); }
  Machine& operator=(const Machine& other) noexcept {
    if (this != &other) m_handle.stamp = detail::CopyOverMachine(m_handle.stamp, other.m_handle.stamp);
    return *this;
  }
  Machine& operator=(Machine&& other) noexcept {
    if (this == &other) return *this;
    m_handle.stamp = detail::ReplaceMachine(m_handle.stamp, other.m_handle.stamp);
    other.MarkMovedFrom();
    return *this;
  }
  ~Machine() { detail::EndMachine(m_handle.stamp); }

 private:
  friend detail::Handle& detail::HandleOf(const Machine& machine);
  friend detail::Stamp detail::StampOf(const Machine& machine);
  friend STATESCOPE_INLINE bool SkipCondition(const Machine& machine, std::uint64_t place, std::uint64_t values) {
    return detail::ReachAgain(machine.m_handle.stamp, place, values);
  }
  friend void AddCondition(const Machine& machine, const detail::ConditionQuery& condition) {
    detail::RecordCondition(machine.m_handle, condition);
  }

  void MarkMovedFrom() { m_handle.stamp = (m_handle.stamp & ~detail::kCopy) | detail::kMovedFrom; }

  mutable detail::Handle m_handle;  // Mutable, so that a const member function can record a condition.
};

STATESCOPE_INLINE detail::Handle& detail::HandleOf(const Machine& machine) { return machine.m_handle; }
inline detail::Stamp detail::StampOf(const Machine& machine) { return machine.m_handle.stamp; }

inline Link::Link(const Machine& machine)
    : m_value{detail::ValueKind::Link, detail::FirstStamp(detail::KeyOf(detail::StampOf(machine))), {}} {}
inline Link::Link(const Machine* machine) : Link(machine != nullptr ? Link(*machine) : Link()) {}

#else

class Machine {
 public:
  template <class Value>
  STATESCOPE_INLINE void Watch(Text /*name*/, const Value& /*value*/) {}
  STATESCOPE_INLINE void Note(Text /*text*/) {}
  STATESCOPE_INLINE void Note(Text /*text*/, const Link& /*other*/) {}
  STATESCOPE_INLINE void SetName(Text /*name*/, Text /*type*/ = {}) {}
  template <class X, class Y, class Height = float>
  STATESCOPE_INLINE void SetPosition(X /*x*/, Y /*y*/, Height /*height*/ = 0) {}
  STATESCOPE_INLINE void SetParent(const Machine& /*parent*/) {}
  STATESCOPE_INLINE void SetParent(const Observed& /*parent*/) {}

 protected:
  Machine() = default;
};

#endif

}  // namespace statescope
