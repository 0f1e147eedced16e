#include "base/warnings.hpp"

#include <cstdio>
#include <list>
#include <memory>
#include <mutex>

namespace statescope::detail {
namespace warnings {
namespace {

constexpr std::size_t kMostWaiting = 64;

// The log is a shared pointer, so that it may replace itself while it runs, and is never destroyed under the mutex.
using SharedLog = std::shared_ptr<const std::function<void(const char*)>>;

struct Mailbox {
  std::mutex mutex;
  SharedLog log;
  std::list<std::string> waiting;  // Empty while there is no log.
  bool is_closed = false;
};

Mailbox& TheMailbox() {
  static auto* const mailbox = new Mailbox;
  return *mailbox;
}

void Print(const std::string& line) { std::fprintf(stderr, "statescope: %s\n", line.c_str()); }

// The caller holds the mailbox's mutex.
void PrintWaiting(Mailbox& mailbox) {
  for (const std::string& line : std::exchange(mailbox.waiting, {})) Print(line);
}

// At exit, warnings go to standard error. No frame is left to deliver them, and what the game's log refers to may be
// gone.
struct Closer {
  ~Closer() {
    Mailbox& mailbox = TheMailbox();
    // On Windows the other threads are dead by now, and one may have died with the lock.
    const std::unique_lock lock(mailbox.mutex, std::try_to_lock);
    if (!lock) return;
    mailbox.is_closed = true;
    PrintWaiting(mailbox);
  }
};

bool Post(const std::string& line) {
  Mailbox& mailbox = TheMailbox();
  const std::lock_guard lock(mailbox.mutex);
  if (!mailbox.log || mailbox.is_closed || mailbox.waiting.size() == kMostWaiting) return false;
  mailbox.waiting.push_back(line);
  g_are_waiting = true;
  return true;
}

}  // namespace

std::atomic<bool> g_are_waiting{false};

void SetLog(std::function<void(const char*)> log) {
  static const Closer closer;
  SharedLog shared = log ? std::make_shared<SharedLog::element_type>(std::move(log)) : nullptr;
  Mailbox& mailbox = TheMailbox();
  const std::lock_guard lock(mailbox.mutex);
  mailbox.log.swap(shared);
  if (!mailbox.log) PrintWaiting(mailbox);
}

void DeliverWaiting() {
  Mailbox& mailbox = TheMailbox();
  std::unique_lock lock(mailbox.mutex);
  // Warnings that the log itself causes wait for another frame, or this loop might never end.
  for (std::size_t left = mailbox.waiting.size(); left != 0 && !mailbox.waiting.empty(); --left) {
    const std::string line = std::move(mailbox.waiting.front());
    mailbox.waiting.pop_front();
    SharedLog log = mailbox.log;
    lock.unlock();
    (*std::exchange(log, nullptr))(line.c_str());
    lock.lock();
  }
  g_are_waiting = !mailbox.waiting.empty();
}

// Another thread may have been changing the mutex or the list at the fork, so both are constructed anew.
void AfterFork() {
  new (&TheMailbox().mutex) std::mutex;
  new (&TheMailbox().waiting) std::list<std::string>;
}

}  // namespace warnings

void Warn(std::string_view message) {
  const std::string line = Printable(message);
  if (!warnings::Post(line)) warnings::Print(line);
}

}  // namespace statescope::detail
