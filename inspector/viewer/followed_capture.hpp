#pragma once

#include <chrono>
#include <future>

#include "reading/open.hpp"

namespace statescope::detail {

// Whether `after` only adds to the names in `before`. If so, the ids that the panels hold are still valid.
bool Continues(const Names& before, const Names& after);

// A capture that is read again, off the UI's thread, whenever its file changes.
class FollowedCapture {
 public:
  explicit FollowedCapture(std::string path);

  enum class Change { None, Grown, OtherRun };
  Change Poll();

  const std::string& Path() const { return m_path; }
  Capture& Current() { return m_capture; }

 private:
  using Clock = std::chrono::steady_clock;

  std::string m_path;
  std::string m_version;
  Capture m_capture;
  std::future<Capture> m_reading;
  Clock::time_point m_started = Clock::now();
  Clock::time_point m_next_look = m_started;
};

}  // namespace statescope::detail
