#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <system_error>
#include <thread>
#include <utility>

#include "attach/child.hpp"
#include "overlay/spawn_posix.hpp"

namespace statescope::detail {
namespace {

void Signal(std::intptr_t process, Child::Terminal terminal, int signal) {
  kill(static_cast<pid_t>(terminal == Child::Terminal::Apart ? -process : process), signal);
}

}  // namespace

Child::Child(const std::vector<std::string>& command, const std::map<std::string, std::string>& environment,
             Terminal terminal)
    : m_terminal(terminal) {
  const os::Sharing sharing = terminal == Terminal::Apart ? os::Sharing::Output : os::Sharing::Terminal;
  pid_t process = 0;
  const int error = os::Spawn(command, environment, sharing, process);
  m_process = process;
  if (error == 0) return;
  std::error_code ignored;
  const bool lies_here =
      error == ENOENT && command[0].find('/') == std::string::npos && std::filesystem::exists(command[0], ignored);
  throw std::runtime_error(
      "cannot start " + command[0] + ": " +
      (lies_here ? "it is not on the PATH; write ./" + command[0] : std::generic_category().message(error)));
}

Child::~Child() {
  AskToEnd();
  for (int i = 0; i < 200 && !Outcome(); ++i) std::this_thread::sleep_for(std::chrono::milliseconds(10));
  if (Outcome()) return;
  Signal(m_process, m_terminal, SIGKILL);
  waitpid(static_cast<pid_t>(m_process), nullptr, 0);
}

std::optional<std::string> Child::Outcome() {
  int status = 0;
  if (m_outcome || waitpid(static_cast<pid_t>(m_process), &status, WNOHANG) == 0) return m_outcome;
  m_succeeded = WIFEXITED(status) && WEXITSTATUS(status) == 0;
  m_crashed = WIFSIGNALED(status);
  m_outcome = WIFSIGNALED(status)
                  ? "was ended by signal " + std::to_string(WTERMSIG(status)) + " (" + strsignal(WTERMSIG(status)) + ")"
                  : "exited with code " + std::to_string(WEXITSTATUS(status));
  return m_outcome;
}

std::uint64_t Child::ProcessId() const { return static_cast<std::uint64_t>(m_process); }

void Child::AskToEnd() {
  // A launcher that has exited may have left the game behind in its group.
  if (!std::exchange(m_was_asked, true) && (!Outcome() || m_terminal == Terminal::Apart))
    Signal(m_process, m_terminal, SIGTERM);
}

}  // namespace statescope::detail
