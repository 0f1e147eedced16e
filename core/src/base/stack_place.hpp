#pragma once

#include <cstdint>

// How deep the calling function lies on its stack, which grows downwards. A local's address will not do, since a
// sanitizer may keep locals elsewhere.
#ifdef _MSC_VER
#include <intrin.h>
#define STATESCOPE_STACK_PLACE() reinterpret_cast<std::uintptr_t>(_AddressOfReturnAddress())
#else
#define STATESCOPE_STACK_PLACE() reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0))
#endif
