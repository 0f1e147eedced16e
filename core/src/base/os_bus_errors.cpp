#include "base/os_bus_errors.hpp"

#include "base/os.hpp"

#if STATESCOPE_OS_POSIX
#include <atomic>
#include <cerrno>
#include <csignal>
#include <utility>

namespace statescope::detail::os {
namespace {

// The handler walks this list with no lock, so an entry is reused and never freed.
struct GuardedMapping {
  std::atomic<void*> memory{nullptr};  // Null while the entry is free.
  std::atomic<std::size_t> size{0};
  GuardedMapping* next = nullptr;
};

std::atomic<GuardedMapping*> g_guarded_mappings{nullptr};
struct sigaction g_earlier_bus_action;
bool g_has_handled_bus_errors = false;

bool IsMemoryFault(const siginfo_t& info) {
  return info.si_code == BUS_ADRERR || info.si_code == BUS_OBJERR || info.si_code == BUS_ADRALN;
}

bool ReplaceMappingAt(const void* address) {
  for (const GuardedMapping* each = g_guarded_mappings; each != nullptr; each = each->next) {
    void* const memory = each->memory;
    const std::size_t size = each->size;
    const std::uintptr_t offset = reinterpret_cast<std::uintptr_t>(address) - reinterpret_cast<std::uintptr_t>(memory);
    if (memory == nullptr || offset >= size) continue;
    const int error = errno;
    const bool is_replaced = UnshareMapping(memory, size);
    errno = error;
    return is_replaced;
  }
  return false;
}

void PassBusErrorOn(siginfo_t* info, void* context) {
  const struct sigaction& earlier = g_earlier_bus_action;
  // The OS lets no process ignore a real fault.
  if (earlier.sa_handler == SIG_IGN && !IsMemoryFault(*info)) return;
  const bool has_handler = earlier.sa_handler != SIG_DFL && earlier.sa_handler != SIG_IGN;
  if (!has_handler || (static_cast<unsigned>(earlier.sa_flags) & SA_RESETHAND) != 0) std::signal(SIGBUS, SIG_DFL);
  if (!has_handler) {
    std::raise(SIGBUS);
  } else if ((earlier.sa_flags & SA_SIGINFO) != 0) {
    earlier.sa_sigaction(SIGBUS, info, context);
  } else {
    earlier.sa_handler(SIGBUS);
  }
}

void OnBusError(int /*signal*/, siginfo_t* info, void* context) {
  if (!IsMemoryFault(*info) || !ReplaceMappingAt(info->si_addr)) PassBusErrorOn(info, context);
}

void HandleBusErrors() {
  struct sigaction present {};
  sigaction(SIGBUS, nullptr, &present);
  // Ours is not installed over a handler that came after it. That one may pass signals on to ours, and the two would
  // then call each other for ever.
  if (std::exchange(g_has_handled_bus_errors, true) && present.sa_handler != SIG_DFL) return;
  g_earlier_bus_action = present;
  struct sigaction ours {};
  ours.sa_sigaction = OnBusError;
  ours.sa_mask = present.sa_mask;
  ours.sa_flags = SA_SIGINFO | SA_ONSTACK | (present.sa_flags & (SA_RESTART | SA_NODEFER));
  sigaction(SIGBUS, &ours, nullptr);
}

}  // namespace

void GuardMapping(void* memory, std::size_t size) {
  HandleBusErrors();
  GuardedMapping* entry = g_guarded_mappings;
  while (entry != nullptr && entry->memory != nullptr) entry = entry->next;
  if (entry == nullptr) {
    entry = new GuardedMapping;
    entry->next = g_guarded_mappings;
    g_guarded_mappings = entry;
  }
  entry->size = size;
  entry->memory = memory;
}

void UnguardMapping(void* memory) {
  for (GuardedMapping* each = g_guarded_mappings; each != nullptr; each = each->next) {
    if (each->memory == memory) each->memory = nullptr;
  }
}

void StopGuardingMappings() {
  struct sigaction present {};
  if (sigaction(SIGBUS, nullptr, &present) == 0 && present.sa_sigaction == OnBusError)
    sigaction(SIGBUS, &g_earlier_bus_action, nullptr);
}

}  // namespace statescope::detail::os

#endif
