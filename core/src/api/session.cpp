#include "api/session.hpp"

#include <cstdlib>
#include <ctime>
#include <thread>

#include "analysis/at_cursor.hpp"
#include "api/attachment.hpp"
#include "api/recording_files.hpp"
#include "base/warnings.hpp"
#include "recording/carry_machine.hpp"
#include "recording/site_cache.hpp"

namespace statescope {
namespace detail {
namespace {

// These globals need no construction, so that machines work before main and after static destructors.
Session* g_current = nullptr;
std::uint64_t g_sessions = 0;

Notifier g_notifier;
thread_local int t_lock_depth = 0;

std::recursive_mutex* TheMutex() {
  static auto* const mutex = new std::recursive_mutex;
  return mutex;
}

void BeforeFork() {
  TheMutex()->lock();
  // A recording's ring lies in a file that the child gives up, so its records must reach History before the fork.
  if (t_lock_depth == 0 && g_current != nullptr && g_current->replica.sinks.File() != nullptr)
    g_current->replica.Drain();
}

// The child's copy of the mutex belongs to a thread that the child does not have, so it is constructed anew.
void InForkedChild() {
  new (TheMutex()) std::recursive_mutex;
  g_notifier = {};
  warnings::AfterFork();
  KeyedMachines::AfterFork();
  for (Session* session = g_current; session != nullptr; session = session->outer) DisownRecordingFile(*session);
  if (Connection* const connection = TheConnection()) connection->Disown();
}

// The paths of the program and of its first working directory. They are read before main, which may change directory.
struct Launch {
  std::string program_path;
  std::string start_folder;
};
const Launch& TheLaunch() {
  std::error_code ignored;
  static const auto* const launch =
      new Launch{os::Utf8FromPath(os::ProgramPath()), os::Utf8FromPath(std::filesystem::current_path(ignored))};
  return *launch;
}

// This is constructed before the game's own globals, and so is destroyed after them.
struct Process {
  Process() noexcept {
    TheLaunch();
    os::AtFork(
        BeforeFork, [] { TheMutex()->unlock(); }, InForkedChild);
    // If a tool started the game, connect at once, since the game may take long to reach its first frame.
    const Lock lock = LockRuntime();
    if (WasLaunchedByTool()) ConnectIfEnvironmentAsks();
  }
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process() {
    // On Windows the other threads are dead by now, and one may have died with the lock.
    Lock lock(*TheMutex(), std::defer_lock);
    for (int tries = 0; !lock.try_lock() && tries < 200; ++tries)
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    if (!lock) return;
    for (Session* session = g_current; session != nullptr; session = session->outer) FinishRecordingFile(*session);
    DetachAtExit(g_current);
    os::ForgetThreadExits();
    os::StopGuardingMappings();
  }
};

void StartProcess() noexcept { static const Process process; }

// A machine of an outer session has acted in this one, so it is carried into this session's History.
void Adopt(Session& session, MachineKey key) {
  for (Session* outer = session.outer; outer != nullptr; outer = outer->outer) {
    if (const MachineLog* const machine = outer->replica.history.machines.ByKey(key)) {
      CarryMachine(*machine, outer->replica, session.replica);
      return session.adopted.push_back(key);
    }
  }
}

// When a Context ends, the session outside it learns which of its machines ended, and receives those that live on.
void HandBack(Session& inner, Session& outer) {
  const MachineTable& machines = inner.replica.history.machines;
  for (const MachineKey key : inner.adopted) {
    if (machines.ByKey(key) == nullptr && outer.replica.Find(FirstStamp(key)) != nullptr)
      outer.replica.Commit(Record::Of(RecordKind::End, key));
  }

  for (const MachineLog* machine : machines.InOrder()) {
    const bool is_keyed = inner.replica.history.names.Types()[machine->type].form == Form::Keyed;
    if (machine->IsLive() && !is_keyed) CarryMachine(*machine, inner.replica, outer.replica);
  }
}

void Deactivate(Session& session) {
  if (Connection* const connection = TheConnection()) connection->Leave(session.controls);
  session.controls.rewinder.AbandonLook();
  session.replica.Drain();
  if (&session == g_current) session.replica.RestartConditions();
  session.replica.ring.Revoke();
  session.keyed.Deactivate();
  ClearSiteCache();
}

enum class Maker { Context, Default };

void Push(const Budgets& budgets, Maker maker) {
  if (g_current != nullptr) Deactivate(*g_current);
  g_current = new Session(budgets, g_current);
  g_current->is_default = maker == Maker::Default;
  g_current->controls.Changed();
  ConnectIfEnvironmentAsks();
  BeginRecordingFile(*g_current);
}

// Contexts may end in any order.
void Unlink(Session& session) {
  Session** link = &g_current;
  while (*link != &session) link = &(*link)->outer;
  const bool was_current = link == &g_current;
  Deactivate(session);
  FinishRecordingFile(session);
  *link = session.outer;
  // Machines that outlive the last Context need a session to record in.
  if (g_current == nullptr && session.replica.history.machines.Live().size() != 0) Push({}, Maker::Default);
  Session* const receiver = session.outer != nullptr ? session.outer : was_current ? g_current : nullptr;
  if (receiver != nullptr) HandBack(session, *receiver);
  if (g_current == nullptr) {
    session.replica.copies.SetRestoring(Restoring::Nothing);
    return Pacer().Publish(0);
  }
  g_current->keyed.Activate();
  g_current->controls.Changed();
}

}  // namespace

#ifdef _MSC_VER
// The C runtime calls what is listed in this section before the constructors of globals. `#pragma init_seg` cannot be
// used, since it must come before every global of its file, and our headers have one.
#pragma section(".CRT$XCT", read)
__declspec(allocate(".CRT$XCT")) void (*g_process_starter)() noexcept = StartProcess;
#else
const struct ProcessStarter {
  ProcessStarter() noexcept { StartProcess(); }
} g_process_starter __attribute__((init_priority(101)));
#endif

Lock LockRuntime() {
  // Spin briefly before blocking. The lock is mostly taken to claim a chunk, which takes far less time than a sleep.
  constexpr int kTries = 200;
  Lock lock(*TheMutex(), std::defer_lock);
  for (int i = 0; i < kTries; ++i) {
    if (lock.try_lock()) return lock;
  }
  lock.lock();
  return lock;
}

Session::Session(const Budgets& budgets, Session* replaced) : serial(++g_sessions), outer(replaced), replica(budgets) {
  replica.history.program_path = TheLaunch().program_path;
  replica.history.start_folder = TheLaunch().start_folder;
  replica.history.facts.started = static_cast<std::uint64_t>(std::time(nullptr));
  replica.on_unknown_machine = [this](MachineKey key) { Adopt(*this, key); };
}

LockedSession::LockedSession() : m_lock(LockRuntime()) {
  ++t_lock_depth;
  if (g_current == nullptr) Push({}, Maker::Default);
  m_session = g_current;
}

LockedSession::~LockedSession() {
  if (--t_lock_depth != 0) return;
  g_notifier.Deliver(m_lock, [] {
    Controls* const controls = g_current != nullptr ? &g_current->controls : nullptr;
    return controls != nullptr ? controls->pacer.TakeNotice(controls->rewinder.NeedsBeginFrame()) : Pacer::Notice();
  });
}

const History& LockedSession::DrainedHistory() {
  m_session->replica.Drain();
  return m_session->replica.history;
}

LockedSession::Seen LockedSession::See(Stamp stamp) {
  const History& history = DrainedHistory();
  const MachineLog* const machine = FlagsOf(stamp) != kMovedFrom ? m_session->replica.copies.MachineOf(stamp) : nullptr;
  if (machine == nullptr) return {nullptr, 0};
  const std::optional<std::uint64_t> frame = m_session->controls.rewinder.Shown();
  return {machine, frame ? FindStatesAt(history, *machine, EndOf(*frame)).current : machine->status.current};
}

const History& LockedSession::CheckedHistory() {
  const History& history = DrainedHistory();
  m_session->replica.ScanAll();
  return history;
}

// Apple's linker ignores init_priority between files. This function still runs before the globals of any file that has
// a machine, so it starts the process too.
void NeedsLibraryWithStatescopeEnabledOn() noexcept { StartProcess(); }

void ForgetAddresses() noexcept {
  const Lock lock = LockRuntime();
  ClearSiteCache();
  if (g_current != nullptr && g_signals.has_conditions) {
    g_current->replica.Drain();
    g_current->replica.RestartConditions();
  }
  for (Session* session = g_current; session != nullptr; session = session->outer) session->resolver.ForgetAddresses();
}

}  // namespace detail

Context::Context(const Budgets& budgets) {
  const detail::Lock lock = detail::LockRuntime();
  detail::Push(budgets, detail::Maker::Context);
  m_session = detail::g_current;
}

Context::~Context() {
  const std::unique_ptr<detail::Session> session(static_cast<detail::Session*>(m_session));
  detail::Lock lock = detail::LockRuntime();
  session->controls.rewinder.SetHooks(nullptr, {}, lock);
  detail::Unlink(*session);
}

}  // namespace statescope
