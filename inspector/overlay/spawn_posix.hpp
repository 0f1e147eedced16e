// Starts a process on POSIX. See spawn.hpp.
#pragma once

#include <fcntl.h>
#include <spawn.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <vector>

#include "base/os_environ.hpp"
#include "overlay/spawn.hpp"

namespace statescope::detail::os {

inline std::vector<std::string> WithOwnEnvironment(const AddedVariables& added) {
  std::vector<std::string> lines;
  for (char** entry = Environ(); *entry != nullptr; ++entry) {
    const std::string line = *entry;
    if (added.count(line.substr(0, line.find('='))) == 0) lines.push_back(line);
  }
  for (const auto& [name, value] : added) lines.emplace_back(name).append("=").append(value);
  return lines;
}

inline std::vector<char*> PointersTo(std::vector<std::string>& texts) {
  std::vector<char*> pointers(texts.size() + 1);
  for (std::size_t i = 0; i < texts.size(); ++i) pointers[i] = texts[i].data();
  return pointers;
}

// Returns the spawn flags that this needs.
inline int CloseAllButStandardFiles([[maybe_unused]] posix_spawn_file_actions_t& files) {
#ifdef __APPLE__
  return POSIX_SPAWN_CLOEXEC_DEFAULT;
#elif defined(__GLIBC__) && __GLIBC__ * 100 + __GLIBC_MINOR__ >= 234
  posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);
  return 0;
#else
  std::error_code error;
  for (std::filesystem::directory_iterator each("/proc/self/fd", error), end; !error && each != end;
       each.increment(error)) {
    const int descriptor = std::atoi(each->path().filename().c_str());
    if (descriptor > STDERR_FILENO) posix_spawn_file_actions_addclose(&files, descriptor);
  }
  return 0;
#endif
}

// Returns an errno, which is 0 on success.
inline int Spawn(std::vector<std::string> command, const AddedVariables& added, Sharing sharing, pid_t& id) {
  posix_spawn_file_actions_t files;
  posix_spawnattr_t options;
  posix_spawn_file_actions_init(&files);
  posix_spawnattr_init(&options);
  int flags = sharing == Sharing::Terminal ? 0 : POSIX_SPAWN_SETSID;
  if (sharing == Sharing::Output) posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  if (sharing == Sharing::Nothing) {
    for (const int standard : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
      posix_spawn_file_actions_addopen(&files, standard, "/dev/null", O_RDWR, 0);
    flags |= CloseAllButStandardFiles(files) | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF;
    sigset_t signals;
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&options, &signals);
    sigfillset(&signals);
    posix_spawnattr_setsigdefault(&options, &signals);
  }
  posix_spawnattr_setflags(&options, static_cast<short>(flags));

  std::vector<std::string> environment = WithOwnEnvironment(added);
  // posix_spawnp searches the PATH. On some systems it also hands a file that is no program to a shell.
  const auto spawn = sharing == Sharing::Nothing ? posix_spawn : posix_spawnp;
  const int error =
      spawn(&id, command[0].c_str(), &files, &options, PointersTo(command).data(), PointersTo(environment).data());
  posix_spawnattr_destroy(&options);
  posix_spawn_file_actions_destroy(&files);
  return error;
}

}  // namespace statescope::detail::os
