// The members of Names that deal with nested states, whose names are paths such as "Ground/Run".
#include "base/strings.hpp"
#include "history/names.hpp"

namespace statescope::detail {

std::string_view Names::LeafOf(StateId state) const {
  const StateInfo& info = m_states[state];
  const std::size_t start = info.parent != 0 ? NameOf(info.parent).size() + 1 : 0;
  return std::string_view(info.name).substr(std::min(start, info.name.size()));
}

std::string Names::SpellingOf(StateId state) const {
  const StateId parent = m_states[state].parent;
  std::string path = parent != 0 ? SpellingOf(parent) + "/" : "";
  for (const char letter : LeafOf(state)) path.append(letter == '/' ? 1 : 0, '\\') += letter;
  return path;
}

bool Names::IsCalled(StateId state, std::string_view name) const {
  const std::string_view path = NameOf(state);
  for (StateId outer = m_states[state].parent; outer != 0; outer = m_states[outer].parent) {
    if (SameName(path.substr(std::min(path.size(), NameOf(outer).size() + 1)), name)) return true;
  }
  return SameName(path, name) || (name.find('\\') != std::string_view::npos && SameName(SpellingOf(state), name));
}

StateId Names::Enclosing(StateId state, std::string_view name) const {
  while (state != 0 && !IsCalled(state, name)) state = m_states[state].parent;
  return state;
}

bool Names::Enters(StateId from, StateId to, std::string_view name) const {
  const StateId entered = Enclosing(to, name);
  return entered != 0 && (!IsWithin(from, entered) || (from == to && to == entered));
}

bool Names::Leaves(StateId from, StateId to, std::string_view name) const {
  const StateId left = Enclosing(from, name);
  return left != 0 && !IsWithin(to, left);
}

}  // namespace statescope::detail
