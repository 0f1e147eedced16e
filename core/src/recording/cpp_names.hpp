// Makes short names for types and states from compilers' function signatures and from symbol tables.
#pragma once

#include <string>
#include <string_view>

namespace statescope::detail {

// "game::Guard" from the signature of TypeOf<game::Guard>::Signature().
std::string_view TypeInSignature(std::string_view signature);
// Whether another type in another file could be spelt the same.
bool IsLocalType(std::string_view type);
// "Box<Guard>" for "game::Box<game::Guard>".
std::string Unqualified(std::string_view name);
// "S_IDLE" for "game::Guard::S_IDLE(bool)". Empty for a function that cannot be a state.
std::string StateInSymbol(std::string_view symbol);

}  // namespace statescope::detail
