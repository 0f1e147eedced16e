// OnWarning, for C++ and for C. The shipping build compiles this file too.
#include <statescope/statescope.h>

#include <statescope/warnings.hpp>

#include "base/warnings.hpp"

void statescope::OnWarning(std::function<void(const char*)> log) { detail::warnings::SetLog(std::move(log)); }

extern "C" void statescope_on_warning(void (*log)(const char* message, void* user), void* user) {
  if (log == nullptr) return statescope::OnWarning(nullptr);
  statescope::OnWarning([log, user](const char* message) { log(message, user); });
}
