// Which key does what. A game's overlay shares the keyboard with the game, so it has only keys that games rarely use,
// and the game can change them. The viewer has a window of its own, so it has Space, Enter and the arrows too.
#pragma once

#include <statescope/inspector.hpp>
#include <string>

namespace statescope::detail {

class Keys {
 public:
  static Keys OfGame() { return Keys(true); }
  static Keys OfViewer() { return Keys(false); }

  bool AreSharedWithGame() const { return m_are_shared; }
  bool Pressed(Shortcut shortcut, bool repeats = false) const;
  // "Page Down", or empty where the shortcut has no key.
  std::string Name(Shortcut shortcut) const;
  // Returns the key's name for the end of a tooltip, as in " (Page Down)", or an empty string.
  std::string Note(Shortcut shortcut) const;

 private:
  explicit Keys(bool are_shared) : m_are_shared(are_shared) {}

  bool m_are_shared;
};

}  // namespace statescope::detail
