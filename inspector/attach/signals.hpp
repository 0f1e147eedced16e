// Turns signals into flags that a main loop polls.
#pragma once

#include <atomic>
#include <csignal>

namespace statescope::detail::signals {

inline std::atomic<bool> g_interrupted{false};  // Ctrl-C.
inline std::atomic<bool> g_must_end{false};

inline void Note(int number) {
  std::signal(number, Note);  // Windows forgets the handler each time.
  (number == SIGINT ? g_interrupted : g_must_end) = true;
}

// Catches the signals that would kill the tool, so that it can first end the game that it started.
inline void Catch() {
  std::signal(SIGINT, Note);
  std::signal(SIGTERM, Note);
#ifdef _WIN32
  std::signal(SIGBREAK, Note);
#else
  std::signal(SIGPIPE, Note);
  if (std::signal(SIGHUP, Note) == SIG_IGN) std::signal(SIGHUP, SIG_IGN);  // Keep ignoring it under nohup.
#endif
}

}  // namespace statescope::detail::signals
