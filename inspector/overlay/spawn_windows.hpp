// Starts a process on Windows. See spawn.hpp.
#pragma once

#include <cwchar>
#include <vector>

#include "base/os.hpp"
#include "base/os_windows.hpp"
#include "overlay/spawn.hpp"

namespace statescope::detail::os {

inline std::wstring WithOwnEnvironment(const AddedVariables& added) {
  std::wstring block;
  wchar_t* const own = GetEnvironmentStringsW();
  for (const wchar_t* line = own; *line != 0; line += std::wcslen(line) + 1) {
    bool is_replaced = false;
    for (const auto& [name, value] : added)
      is_replaced |= _wcsnicmp(line, PathFromUtf8(name + "=").c_str(), name.size() + 1) == 0;
    if (!is_replaced) block.append(line) += L'\0';
  }
  FreeEnvironmentStringsW(own);
  for (const auto& [name, value] : added)
    block.append(PathFromUtf8(std::string(name).append("=").append(value)).native()) += L'\0';
  return block;
}

// Returns a system error code, which is 0 on success. The caller closes both handles. Unless the process shares
// nothing, it starts suspended, so that the caller can put it in a job before it starts any other.
inline int Spawn(const std::vector<std::string>& command, const AddedVariables& added, Sharing sharing,
                 PROCESS_INFORMATION& process) {
  std::string line;
  for (const std::string& word : command) line += (line.empty() ? "" : " ") + Quoted(word);
  std::wstring wide_line = PathFromUtf8(line).native();
  std::wstring environment = WithOwnEnvironment(added);
  STARTUPINFOW start{};
  start.cb = sizeof start;
  const auto create = [&](const wchar_t* program, DWORD flags) {
    const BOOL started = CreateProcessW(program, wide_line.data(), nullptr, nullptr,
                                        sharing != Sharing::Nothing ? TRUE : FALSE, flags | CREATE_UNICODE_ENVIRONMENT,
                                        added.empty() ? nullptr : environment.data(), nullptr, &start, &process);
    return started ? 0 : static_cast<int>(GetLastError());
  };

  if (sharing == Sharing::Nothing) {
    const std::filesystem::path program = PathFromUtf8(command[0]);
    constexpr DWORD kDetached = DETACHED_PROCESS | CREATE_NEW_PROCESS_GROUP;
    // A tool ends its game's whole job, which an editor must outlive. Other programs' jobs may forbid leaving.
    if (create(program.c_str(), kDetached | CREATE_BREAKAWAY_FROM_JOB) == 0) return 0;
    return create(program.c_str(), kDetached);
  }

  const bool is_apart = sharing == Sharing::Output;
  SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
  const HANDLE nothing = CreateFileW(L"NUL", GENERIC_READ, FILE_SHARE_READ, &inherited, OPEN_EXISTING, 0, nullptr);
  // A viewer that was started by a click has no streams to share, and a game then gets a console of its own.
  start.dwFlags = is_apart || GetStdHandle(STD_OUTPUT_HANDLE) != nullptr ? STARTF_USESTDHANDLES : 0;
  start.hStdInput = is_apart ? nothing : GetStdHandle(STD_INPUT_HANDLE);
  start.hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE);
  start.hStdError = GetStdHandle(STD_ERROR_HANDLE);
  const int error = create(nullptr, CREATE_SUSPENDED | (is_apart ? CREATE_NEW_PROCESS_GROUP : 0));
  CloseHandle(nothing);
  return error;
}

}  // namespace statescope::detail::os
