// Opens a file in another program, without blocking or disturbing the game.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/platform.hpp"

namespace statescope::detail::os {

constexpr bool kCanLaunch = STATESCOPE_OS_CAN_LAUNCH;

struct LocalFile {
  std::string path{};  // Absolute, with no links in it.
  bool is_executable = false;
  std::string fault{};
};
// Resolves a path that may come from an untrusted capture. A path that names a host or a device is refused before the
// OS is asked about it.
LocalFile FindLocalFile(std::string_view path);
// Returns why the path is refused, judging by its text alone and by the rules of every OS. Empty means that it passes.
std::string_view WhyNotLocalPath(std::string_view path);

// The absolute path of a program that needs no shell, or empty. A bare name is never sought in the working folder.
std::string FindProgram(std::string_view name);

// A started program that shares none of our open files or our terminal, and may outlive us. Use it from one thread at a
// time.
class Launched {
 public:
  Launched() = default;
  // The first word of the command must come from FindProgram.
  explicit Launched(const std::vector<std::string>& command);

  // Returns why the program could not start, or how it has failed since. This never waits.
  std::string Fault() const;

  struct Process;

 private:
  std::string m_fault;
  std::shared_ptr<Process> m_process;
};

}  // namespace statescope::detail::os
