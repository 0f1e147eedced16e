// A game that a tool starts. Each platform implements this in one file.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace statescope::detail {

class Child {
 public:
  // A game that is Apart gets neither the terminal's input nor its Ctrl-C.
  enum class Terminal { Shared, Apart };

  // The program is sought on the PATH, with no shell. `environment` adds to the tool's own. Throws with the cause.
  Child(const std::vector<std::string>& command, const std::map<std::string, std::string>& environment,
        Terminal terminal);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  // Asks the game to end, and kills it if that takes more than a few seconds.
  ~Child();

  // Returns how the game ended, as in "exited with code 3", or nothing while it runs.
  std::optional<std::string> Outcome();
  // Whether the game ended by itself with code 0.
  bool Succeeded() const { return m_succeeded; }
  // Whether the game was ended by a signal, or on Windows by an exception.
  bool Crashed() const { return m_crashed; }
  std::uint64_t ProcessId() const;
  void AskToEnd();

 private:
  std::intptr_t m_process = 0;
#ifdef _WIN32
  std::intptr_t m_job = 0;
#endif
  Terminal m_terminal;
  std::optional<std::string> m_outcome;
  bool m_succeeded = false;
  bool m_crashed = false;
  bool m_was_asked = false;
};

// Advice to print when a game that was started has not attached.
constexpr const char* kWhyNoCall =
    "It must be built with Statescope, not as the shipping build, and call BeginFrame().";

}  // namespace statescope::detail
