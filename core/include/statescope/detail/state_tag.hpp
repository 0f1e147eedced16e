#pragma once

#include <cstdint>

namespace statescope::detail {

// Tells apart two named states that a linker has folded into one function. 0 is unknown, and matches any.
using StateTag = std::uint16_t;

// Hashes the name after any "::". A name that is not plain, such as S_WAIT<N>, may have other spellings, so it gets 0.
constexpr StateTag TagOfName(const char* name) {
  std::uint32_t hash = 0;
  for (; *name != '\0'; ++name) {
    if (*name == '<' || *name == '(' || (*name == ' ' && hash != 0 && name[1] != ':')) return 0;
    hash = *name == ':' || *name == ' ' ? 0 : hash * 31 + static_cast<unsigned char>(*name);
  }
  return static_cast<StateTag>(hash % 65521 + 1);
}

constexpr bool TagsAgree(StateTag a, StateTag b) { return a == b || a == 0 || b == 0; }

}  // namespace statescope::detail
