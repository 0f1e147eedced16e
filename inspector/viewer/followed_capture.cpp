#include "viewer/followed_capture.hpp"

#include <algorithm>

namespace statescope::detail {

bool Continues(const Names& before, const Names& after) {
  const auto starts_with = [](const auto& whole, const auto& start, auto same) {
    return whole.size() >= start.size() && std::equal(start.begin(), start.end(), whole.begin(), same);
  };
  return starts_with(after.Types(), before.Types(),
                     [](const TypeInfo& a, const TypeInfo& b) { return a.name == b.name; }) &&
         starts_with(after.States(), before.States(),
                     [](const StateInfo& a, const StateInfo& b) { return a.type == b.type; }) &&
         starts_with(after.Sites(), before.Sites(),
                     [](const SiteInfo& a, const SiteInfo& b) { return a.state == b.state && a.line == b.line; });
}

FollowedCapture::FollowedCapture(std::string path)
    : m_path(std::move(path)), m_version(CaptureVersion(m_path)), m_capture(OpenCapture(m_path)) {}

FollowedCapture::Change FollowedCapture::Poll() {
  constexpr auto kShortestWait = std::chrono::milliseconds(100);
  const Clock::time_point now = Clock::now();
  if (!m_reading.valid()) {
    if (now < m_next_look) return Change::None;
    m_next_look = now + kShortestWait;
    const std::string version = CaptureVersion(m_path);
    if (version == std::exchange(m_version, version)) return Change::None;
    m_started = now;
    m_reading = std::async(std::launch::async, [path = m_path] { return OpenCapture(path); });
  }
  if (m_reading.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return Change::None;
  // A large file is read less often, which leaves the processor to the game.
  m_next_look = now + 2 * (now - m_started);

  Capture next = m_reading.get();
  if (!next.history) {
    m_capture.fault = next.fault;
    return Change::None;
  }
  const bool grown = m_capture.history && Continues(m_capture.history->names, next.history->names);
  m_capture = std::move(next);
  return grown ? Change::Grown : Change::OtherRun;
}

}  // namespace statescope::detail
