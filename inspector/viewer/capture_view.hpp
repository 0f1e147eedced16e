#pragma once

#include "overlay/workspace.hpp"
#include "viewer/followed_capture.hpp"

namespace statescope::detail {

// Begins the one ImGui window of the viewer or the web page, which fills the screen. The caller ends it.
void BeginViewerWindow();

// The panels over a file.
class CaptureView {
 public:
  enum class Role { Main, Beside };
  explicit CaptureView(const std::string& path, Role role = Role::Main) : m_file(path), m_role(role) { StartOver(); }

  const std::string& Path() const { return m_file.Path(); }
  std::string Name() const;
  // Null if the file could not be read.
  const std::shared_ptr<History>& CurrentHistory() { return m_file.Current().history; }
  Selection& TheSelection() { return m_workspace.selection; }
  // Reads the file again if it has changed.
  void Follow();
  // Returns why the file cannot be shown, or an empty string.
  std::string Fault() { return m_file.Current().history ? "" : m_file.Current().fault; }
  // Returns whether there was anything to draw.
  bool Draw();

 private:
  void StartOver();
  void Reloaded();

  FollowedCapture m_file;
  Role m_role;
  Workspace m_workspace;
  std::vector<Rule> m_rules;  // The rules that the user added. They are applied again each time the file is read.
  std::string m_ending;
};

}  // namespace statescope::detail
