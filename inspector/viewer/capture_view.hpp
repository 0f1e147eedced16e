#pragma once

#include "overlay/workspace.hpp"
#include "viewer/followed_capture.hpp"

namespace statescope::detail {

// The panels over a file.
class CaptureView {
 public:
  explicit CaptureView(const std::string& path) : m_file(path) { StartOver(); }

  std::string Name() const;
  // Empty where a capture shows.
  std::string Fault() { return m_file.Current().history ? "" : m_file.Current().fault; }
  // Returns whether there was anything to draw.
  bool Draw();

 private:
  void StartOver();
  void Reloaded();

  FollowedCapture m_file;
  Workspace m_workspace;
  std::vector<Rule> m_rules;  // The user's own, which a new reading of the file lacks.
  std::string m_ending;
};

}  // namespace statescope::detail
