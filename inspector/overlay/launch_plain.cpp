// This is for platforms that cannot start a program. A source file can still be found, and shown in the overlay.
#include "overlay/launch.hpp"

#if !STATESCOPE_OS_CAN_LAUNCH
#include "base/os.hpp"

namespace statescope::detail::os {

LocalFile FindLocalFile(std::string_view path) {
  if (const std::string_view why = WhyNotLocalPath(path); !why.empty()) return {{}, false, std::string(why)};
  std::error_code error;
  const std::filesystem::path real = std::filesystem::canonical(PathFromUtf8(path), error);
  if (error || !std::filesystem::is_regular_file(real, error))
    return {{}, false, "That file lies elsewhere, or is not on this machine."};
  return {real.string()};
}

std::string FindProgram(std::string_view /*name*/) { return {}; }

Launched::Launched(const std::vector<std::string>& /*command*/) : m_fault("cannot be started on this platform") {}

std::string Launched::Fault() const { return m_fault; }

}  // namespace statescope::detail::os

#endif
