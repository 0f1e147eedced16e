#pragma once

#include <cstdint>

// Gives the calling function's position on its stack. A deeper call has a smaller number. The address of a local would
// not do, since a sanitizer may keep locals elsewhere.
#ifdef _MSC_VER
#include <intrin.h>
#define STATESCOPE_STACK_PLACE() reinterpret_cast<std::uintptr_t>(_AddressOfReturnAddress())
#else
#define STATESCOPE_STACK_PLACE() reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0))
#endif
