// Opens a source line in the user's editor, which STATESCOPE_EDITOR names.
#pragma once

#include "overlay/launch.hpp"

namespace statescope::detail {

class Editor {
 public:
  // The path may come from someone else's capture, so it is checked before anything is started.
  void Open(std::string_view path, int line);

  // The editor that the last Open used. This and Fault() are empty if the user has turned editors off.
  const std::string& Name() const { return m_name; }
  // Why the last Open failed, with a sentence on each line. A failure may show only some frames later.
  std::string Fault() const;

 private:
  std::string m_name;
  std::string m_fault;
  os::Launched m_launched;
};

}  // namespace statescope::detail
