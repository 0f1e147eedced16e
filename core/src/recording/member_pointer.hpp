// A pointer to a member function as the Itanium C++ ABI lays it out, which all but Microsoft's compilers follow.
#pragma once

#include <statescope/detail/record.hpp>

namespace statescope::detail {

struct MemberPointer {
  static MemberPointer Of(const StateBytes& bytes) {
    MemberPointer pointer{};
    std::memcpy(&pointer, bytes.words, sizeof pointer);
    return pointer;
  }

  // The flag for "virtual" is usually the lowest bit of `function`. Where code may have an odd address, as on ARM, MIPS
  // and the web, it is in `adjustment`. Looking at a known virtual pointer tells which, with no list of processors.
  static bool HasFlagInAdjustment() {
    struct Probe {
      virtual void Method() = 0;

     protected:
      ~Probe() = default;
    };
    return Of(StateBytes::Of(&Probe::Method)).adjustment != 0;
  }

  bool IsVirtual() const { return HasFlagInAdjustment() ? (adjustment & 1) != 0 : (function & 1) != 0; }

  // For a pointer to a virtual function, returns the address of the code that it calls in this object.
  std::uintptr_t OverriderIn(const void* owner) const {
    const bool moved = HasFlagInAdjustment();
    const char* table = nullptr;
    std::memcpy(&table, static_cast<const char*>(owner) + (moved ? adjustment >> 1 : adjustment), sizeof table);
    std::uintptr_t address = 0;
    std::memcpy(&address, table + (moved ? function : function - 1), sizeof address);
    return address;
  }

  std::uintptr_t function;
  std::intptr_t adjustment;
};

}  // namespace statescope::detail
