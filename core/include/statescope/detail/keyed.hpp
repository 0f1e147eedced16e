// Machines that are known by a kind and an id. Observe and the C API are both built on these calls.
#pragma once

#include <statescope/detail/condition.hpp>

namespace statescope::detail {

// A state, with what is needed to find its name.
struct KeyedState {
  std::uint64_t family = 0;  // Within one family, such as one enum, the same number always has the same name.
  std::int64_t number = 0;
  Text name;
  bool is_signature = false;  // `name` is the TypeOf signature of the type that stands for the state.
};

// The kind of that name, made on first use. 0 once there are too many.
STATESCOPE_API std::uint32_t KindCalled(Text name) noexcept;

struct STATESCOPE_API Keyed {
  void Poll(const KeyedState& state) const noexcept;
  void Watch(Text name, const WatchedValue& value) const noexcept;
  void Note(Text text) const noexcept;
  void NoteLink(Text text, const WatchedValue& link) const noexcept;
  void Check(const ConditionQuery& condition) const noexcept;
  // Unlike the calls that record, this does not create the machine if it is new.
  WatchedValue AsLink() const noexcept;
  void SetName(Text name, Text type) const noexcept;
  void SetParent(Stamp parent) const noexcept;
  void SetPosition(float x, float y, float height) const noexcept;
  // It makes the machine if need be.
  Stamp CurrentStamp() const noexcept;
  bool IsFrozen() const noexcept;
  ForcedState TakeForced() const noexcept;
  void End() const noexcept;

  std::uint32_t kind;
  std::uint64_t id;
};

}  // namespace statescope::detail
