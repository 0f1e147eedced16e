#pragma once

namespace test {

// The manager that users already have, which ours must behave like and is measured against.
template <class T>
class PlainManager {
 public:
  using State = void (T::*)(bool);

  explicit PlainManager(T* owner) : m_owner(owner) {}

  void Goto(State state) { m_next = state; }
  void Update() {
    if (m_next != nullptr) {
      m_current = m_next;
      m_next = nullptr;
      (m_owner->*m_current)(true);
    } else if (m_current != nullptr) {
      (m_owner->*m_current)(false);
    }
  }

 private:
  T* m_owner;
  State m_current = nullptr;
  State m_next = nullptr;
};

}  // namespace test
