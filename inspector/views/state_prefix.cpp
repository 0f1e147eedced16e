#include "views/state_prefix.hpp"

#include <algorithm>

namespace statescope::detail {

std::string_view WithoutCommonPrefix(const Names& names, StateId state, std::string_view label) {
  constexpr std::size_t kLongestPrefix = 5;
  constexpr std::size_t kMostCompared = 8;
  const std::string_view prefix = label.substr(0, label.find('_') + 1);
  if (prefix.empty() || prefix.size() > kLongestPrefix || prefix == label) return label;
  const std::vector<StateId>& peers = names.Types()[names.States()[state].type].states;
  const std::size_t compared = std::min(peers.size(), kMostCompared);
  std::size_t sharing = 0;
  for (std::size_t i = 0; i < compared; ++i)
    sharing += names.LeafOf(peers[i]).substr(0, prefix.size()) == prefix ? 1 : 0;
  return sharing > 1 && 4 * sharing >= 3 * compared ? label.substr(prefix.size()) : label;
}

}  // namespace statescope::detail
