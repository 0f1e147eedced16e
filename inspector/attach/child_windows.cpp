#include <algorithm>
#include <cstdio>
#include <stdexcept>
#include <utility>

#include "attach/child.hpp"
#include "base/os.hpp"
#include "base/os_windows.hpp"
#include "base/strings.hpp"
#include "overlay/spawn_windows.hpp"

namespace statescope::detail {
namespace {

HANDLE Handle(std::intptr_t handle) { return reinterpret_cast<HANDLE>(handle); }

bool IsBatchFile(const std::string& program) {
  const std::string ending = os::Utf8(os::PathFromUtf8(program).extension().native());
  return SameName(ending, ".bat") || SameName(ending, ".cmd");
}

// A job is Windows' nearest thing to a process group. An editor that the game opens asks to leave it.
HANDLE NewJob(bool takes_descendants) {
  const HANDLE job = CreateJobObjectW(nullptr, nullptr);
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags =
      takes_descendants ? JOB_OBJECT_LIMIT_BREAKAWAY_OK : JOB_OBJECT_LIMIT_SILENT_BREAKAWAY_OK;
  SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
  return job;
}

bool IsEmpty(HANDLE job) {
  JOBOBJECT_BASIC_ACCOUNTING_INFORMATION counts{};
  QueryInformationJobObject(job, JobObjectBasicAccountingInformation, &counts, sizeof counts, nullptr);
  return counts.ActiveProcesses == 0;
}

// The class is ConsoleWindowClass or PseudoConsoleWindow, and under Wine WineConsoleClass.
bool IsConsole(HWND window) {
  constexpr int kLongestClass = 257;
  wchar_t name[kLongestClass] = {};
  GetClassNameW(window, name, kLongestClass);
  const std::wstring_view kind = name;
  return kind == L"ConsoleWindowClass" || kind == L"PseudoConsoleWindow" || kind == L"WineConsoleClass";
}

// Returns the windows to close. The job's console is included only if it has no other window, since closing a console
// ends its programs at once.
std::vector<HWND> WindowsOf(HANDLE job) {
  std::vector<HWND> all;
  EnumWindows(
      [](HWND window, LPARAM list) {
        if (IsWindowVisible(window)) reinterpret_cast<std::vector<HWND>*>(list)->push_back(window);
        return TRUE;
      },
      reinterpret_cast<LPARAM>(&all));
  std::vector<HWND> own;
  for (const HWND window : all) {
    DWORD id = 0;
    GetWindowThreadProcessId(window, &id);
    const HANDLE process = OpenProcess(PROCESS_QUERY_INFORMATION, FALSE, id);
    if (process == nullptr) continue;
    BOOL is_in_job = FALSE;
    if (IsProcessInJob(process, job, &is_in_job) && is_in_job) own.push_back(window);
    CloseHandle(process);
  }
  if (!std::all_of(own.begin(), own.end(), IsConsole))
    own.erase(std::remove_if(own.begin(), own.end(), IsConsole), own.end());
  return own;
}

}  // namespace

Child::Child(const std::vector<std::string>& command, const std::map<std::string, std::string>& environment,
             Terminal terminal)
    : m_terminal(terminal) {
  const bool is_apart = m_terminal == Terminal::Apart;
  PROCESS_INFORMATION process{};
  const int error = os::Spawn(command, environment, is_apart ? os::Sharing::Output : os::Sharing::Terminal, process);
  if (error != 0) throw std::runtime_error("cannot start " + command[0] + ": " + std::system_category().message(error));
  m_job = reinterpret_cast<std::intptr_t>(NewJob(is_apart || IsBatchFile(command[0])));
  AssignProcessToJobObject(Handle(m_job), process.hProcess);
  ResumeThread(process.hThread);
  CloseHandle(process.hThread);
  m_process = reinterpret_cast<std::intptr_t>(process.hProcess);
}

Child::~Child() {
  AskToEnd();
  // Windows itself gives a program five seconds to close.
  for (int i = 0; i < 500 && !IsEmpty(Handle(m_job)); ++i) Sleep(10);
  TerminateJobObject(Handle(m_job), 1);
  WaitForSingleObject(Handle(m_process), 2000);
  CloseHandle(Handle(m_job));
  CloseHandle(Handle(m_process));
}

std::optional<std::string> Child::Outcome() {
  if (m_outcome || WaitForSingleObject(Handle(m_process), 0) != WAIT_OBJECT_0) return m_outcome;
  DWORD code = 0;
  GetExitCodeProcess(Handle(m_process), &code);
  m_succeeded = code == 0;
  // A crash has a large code, best known in hexadecimal. The very largest codes are just small negative numbers, as
  // from exit(-1).
  m_crashed = code >= 0x80000000 && code < 0xFFFF0000;
  char text[40];
  std::snprintf(text, sizeof text, code > 0xFFFF ? "exited with code 0x%lX" : "exited with code %lu", code);
  return m_outcome = text;
}

std::uint64_t Child::ProcessId() const { return GetProcessId(Handle(m_process)); }

void Child::AskToEnd() {
  if (std::exchange(m_was_asked, true) || IsEmpty(Handle(m_job))) return;
  const std::vector<HWND> windows = WindowsOf(Handle(m_job));
  for (const HWND window : windows) PostMessageW(window, WM_CLOSE, 0, 0);
  // Only a game with no window gets Ctrl-Break, which would end any other before it had closed its window.
  if (m_terminal == Terminal::Apart && windows.empty())
    GenerateConsoleCtrlEvent(CTRL_BREAK_EVENT, GetProcessId(Handle(m_process)));
}

}  // namespace statescope::detail
