#pragma once

#include "overlay/keys.hpp"

namespace statescope::detail {

// Makes Escape close any menu or popup that is drawn while this object exists, and so never one of the game's. ImGui
// does that itself only with keyboard navigation on.
class EscapeClosesPopups {
 public:
  explicit EscapeClosesPopups(Keys keys);
  EscapeClosesPopups(const EscapeClosesPopups&) = delete;
  EscapeClosesPopups& operator=(const EscapeClosesPopups&) = delete;
  ~EscapeClosesPopups();

 private:
  Keys m_keys;
  int m_windows_before;
};

}  // namespace statescope::detail
