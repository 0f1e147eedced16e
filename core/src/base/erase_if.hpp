// Removes the elements that pass a test, as C++20's std::erase_if does.
#pragma once

#include <algorithm>
#include <iterator>
#include <vector>

namespace statescope::detail {

template <class Element, class Test>
void EraseIf(std::vector<Element>& list, Test test) {
  list.erase(std::remove_if(list.begin(), list.end(), test), list.end());
}

template <class MapOrSet, class Test>
void EraseIf(MapOrSet& entries, Test test) {
  for (auto entry = entries.begin(); entry != entries.end();)
    entry = test(*entry) ? entries.erase(entry) : std::next(entry);
}

}  // namespace statescope::detail
