#include "overlay/launch.hpp"

#if STATESCOPE_OS_POSIX && STATESCOPE_OS_CAN_LAUNCH
#include <pthread.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <csignal>

#include "base/os.hpp"
#include "overlay/spawn_posix.hpp"

namespace statescope::detail::os {

// A thread reaps the process, since the game may never draw the overlay again. Forking twice instead would copy the
// game's page tables, and lose the exit code.
struct Launched::Process {
  Process() = default;
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process() { StopReaper(); }

  void StopReaper() {
    is_given_up = true;
    if (reaper && owner == getpid()) pthread_join(*reaper, nullptr);
    reaper.reset();
  }

  bool Reap() {
    int ended_with = 0;
    // waitpid fails if the game has already reaped the process, and that also means that it has ended.
    if (!has_ended && waitpid(id, &ended_with, WNOHANG) != 0) {
      status = ended_with;
      has_ended = true;
    }
    return has_ended;
  }

  pid_t id = 0;
  pid_t owner = getpid();  // If the game forks, the child has no reaper thread to join.
  std::optional<pthread_t> reaper;
  std::atomic<int> status{0};
  std::atomic<bool> has_ended{false};
  std::atomic<bool> is_given_up{false};
};

namespace {

// Whether the path lies among devices or network mounts. Merely looking into /net, /afs or /smb may contact a host.
bool IsSpecial(const std::filesystem::path& absolute) {
  const std::string path = absolute.lexically_normal();
  constexpr std::string_view kRoots[] = {"/dev/", "/proc/", "/sys/", "/net/", "/afs/", "/smb/"};
  return std::any_of(std::begin(kRoots), std::end(kRoots),
                     [&](std::string_view root) { return path.rfind(root, 0) == 0; });
}

bool IsProgram(const std::string& path) {
  struct stat status {};
  return stat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode) && access(path.c_str(), X_OK) == 0;
}

void* ReapWhenEnded(void* data) {
  auto& process = *static_cast<Launched::Process*>(data);
  while (!process.Reap() && !process.is_given_up) usleep(50000);
  return nullptr;
}

void StartReaper(const std::shared_ptr<Launched::Process>& process) {
  // The threads must stop before this module's code goes, whoever else still holds a process.
  static struct Running {
    ~Running() {
      for (const auto& each : list) each->StopReaper();
    }
    std::vector<std::shared_ptr<Launched::Process>> list;
  } all_running;
  auto& running = all_running.list;
  running.erase(std::remove_if(running.begin(), running.end(),
                               [](const auto& each) { return each->reaper ? each->has_ended.load() : each->Reap(); }),
                running.end());
  running.push_back(process);

  // The thread starts with all signals blocked, so that none of the game's is delivered to it.
  sigset_t all;
  sigset_t games;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &games);
  if (pthread_t thread{}; pthread_create(&thread, nullptr, ReapWhenEnded, process.get()) == 0) process->reaper = thread;
  pthread_sigmask(SIG_SETMASK, &games, nullptr);
}

}  // namespace

LocalFile FindLocalFile(std::string_view path) {
  const auto refuse = [](std::string_view why) { return LocalFile{{}, false, std::string(why)}; };
  constexpr std::string_view kSpecial = "That is a network or device path, so it is not opened.";
  if (const std::string_view why = WhyNotLocalPath(path); !why.empty()) return refuse(why);
  std::error_code error;
  const std::filesystem::path absolute = std::filesystem::absolute(path, error);
  // Every prefix is checked, since a path may enter a special folder and leave it again with "..".
  std::filesystem::path walked;
  for (const std::filesystem::path& step : absolute) {
    walked /= step;
    if (IsSpecial(walked)) return refuse(kSpecial);
  }
  const std::filesystem::path real = std::filesystem::canonical(absolute, error);
  if (!error && IsSpecial(real)) return refuse(kSpecial);
  struct stat status {};
  if (error || stat(real.c_str(), &status) != 0 || !S_ISREG(status.st_mode))
    return refuse("That file lies elsewhere, or is not on this machine.");
  return {real, (status.st_mode & (S_IXUSR | S_IXGRP | S_IXOTH)) != 0};
}

std::string FindProgram(std::string_view name) {
  if (name.find('/') != std::string_view::npos) {
    std::error_code error;
    const std::string path = std::filesystem::absolute(name, error);
    return IsProgram(path) ? path : "";
  }
  const std::string folders = EnvironmentVariable("PATH");
  for (std::string_view rest = folders; !rest.empty();) {
    const std::string_view folder = rest.substr(0, rest.find(':'));
    rest.remove_prefix(std::min(rest.size(), folder.size() + 1));
    std::string path = std::string(folder).append("/").append(name);
    if (folder.substr(0, 1) == "/" && IsProgram(path)) return path;
  }
  return {};
}

Launched::Launched(const std::vector<std::string>& command) {
  const auto process = std::make_shared<Process>();
  if (const int error = Spawn(command, {}, Sharing::Nothing, process->id); error != 0) {
    m_fault = "could not start: " + std::generic_category().message(error);
    return;
  }
  StartReaper(process);
  m_process = process;
}

std::string Launched::Fault() const {
  if (!m_process) return m_fault;
  const int status = m_process->status;
  if (WIFSIGNALED(status)) return "was ended by signal " + std::to_string(WTERMSIG(status));
  return status != 0 ? "exited with code " + std::to_string(WEXITSTATUS(status)) : "";
}

}  // namespace statescope::detail::os

#endif
