// The states that STATESCOPE_STATE names anywhere in the program, and in the plug-ins that are loaded.
#pragma once

#include <statescope/detail/named_states.hpp>

#include "history/design.hpp"

namespace statescope::detail {

class ListedStates {
 public:
  // Returns a number that changes whenever a module adds to the list. It takes no lock.
  static std::uint64_t Revision();
  static std::vector<Declaration> All();
};

// Returns the names of an enum's or a variant's states. An enum's last enumerator is left out if it only counts the
// others, as COUNT does.
std::vector<std::string> NamesIn(const StateFamily& family);

}  // namespace statescope::detail
