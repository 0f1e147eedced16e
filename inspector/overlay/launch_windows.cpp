#include "overlay/launch.hpp"

#if STATESCOPE_OS_WINDOWS
#include <algorithm>

#include "base/os.hpp"
#include "base/os_windows.hpp"
#include "base/strings.hpp"
#include "overlay/spawn_windows.hpp"

#ifdef _MSC_VER
#pragma comment(lib, "advapi32")
#endif

namespace statescope::detail::os {

struct Launched::Process {
  explicit Process(HANDLE process) : handle(process) {}
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process() { CloseHandle(handle); }

  HANDLE handle;
};

namespace {

constexpr DWORD kLongestPath = 32768;

// Makes the path absolute without touching the disk. A device name such as CON becomes \\.\CON.
std::wstring FullPath(const std::wstring& path) {
  std::wstring full(kLongestPath, L'\0');
  const DWORD size = GetFullPathNameW(path.c_str(), kLongestPath, full.data(), nullptr);
  full.resize(size < kLongestPath ? size : 0);
  return full;
}

// A second colon would name an alternate data stream, so it is refused.
bool IsOnLocalDrive(const std::wstring& full) {
  return full.size() > 3 && full.compare(1, 2, L":\\") == 0 && full.find(L':', 2) == std::wstring::npos &&
         GetDriveTypeW(full.substr(0, 3).c_str()) != DRIVE_REMOTE;
}

bool IsFile(const std::wstring& path) {
  const DWORD attributes = GetFileAttributesW(path.c_str());
  return attributes != INVALID_FILE_ATTRIBUTES &&
         (attributes & (FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_DEVICE)) == 0;
}

// Returns the path with its links resolved, or an empty string if it is not a file on a disk.
std::wstring FinalPath(const std::wstring& path) {
  constexpr std::wstring_view kPrefix = L"\\\\?\\";
  const HANDLE file = CreateFileW(path.c_str(), 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                                  OPEN_EXISTING, 0, nullptr);
  if (file == INVALID_HANDLE_VALUE) return {};
  std::wstring real(kLongestPath, L'\0');
  const DWORD size =
      GetFileType(file) == FILE_TYPE_DISK ? GetFinalPathNameByHandleW(file, real.data(), kLongestPath, 0) : 0;
  CloseHandle(file);
  real.resize(size < kLongestPath ? size : 0);
  return real.rfind(kPrefix, 0) == 0 ? real.substr(kPrefix.size()) : real;
}

// Installers list a program here in place of putting it on the PATH, as Visual Studio's does.
std::string RegisteredProgram(const std::wstring& name) {
  const std::wstring key = L"SOFTWARE\\Microsoft\\Windows\\CurrentVersion\\App Paths\\" + name;
  for (const HKEY root : {HKEY_CURRENT_USER, HKEY_LOCAL_MACHINE}) {
    std::wstring value(kLongestPath, L'\0');
    DWORD bytes = kLongestPath * sizeof(wchar_t);
    if (RegGetValueW(root, key.c_str(), nullptr, RRF_RT_REG_SZ, nullptr, value.data(), &bytes) != ERROR_SUCCESS)
      continue;
    value.resize(value.find(L'\0'));
    value.erase(std::remove(value.begin(), value.end(), L'"'), value.end());
    const std::filesystem::path program = value;
    if (program.is_absolute() && SameName(Utf8(program.extension().native()), ".exe") && IsFile(value))
      return Utf8(value);
  }
  return {};
}

}  // namespace

LocalFile FindLocalFile(std::string_view path) {
  const auto refuse = [](std::string_view why) { return LocalFile{{}, false, std::string(why)}; };
  constexpr std::string_view kSpecial = "That is a network or device path, so it is not opened.";
  if (const std::string_view why = WhyNotLocalPath(path); !why.empty()) return refuse(why);
  const std::wstring full = FullPath(PathFromUtf8(path).native());
  if (!full.empty() && !IsOnLocalDrive(full)) return refuse(kSpecial);
  const std::wstring real = IsFile(full) ? FinalPath(full) : L"";
  if (real.empty()) return refuse("That file lies elsewhere, or is not on this machine.");
  return IsOnLocalDrive(real) ? LocalFile{Utf8(real)} : refuse(kSpecial);
}

// Finds only .exe files, since Windows runs a .bat or a .cmd through its shell.
std::string FindProgram(std::string_view name) {
  const bool has_ending = name.size() > 4 && SameName(name.substr(name.size() - 4), ".exe");
  const std::wstring stem = PathFromUtf8(name.substr(0, name.size() - (has_ending ? 4 : 0))).native();
  if (name.find_first_of("/\\") != std::string_view::npos)
    return IsFile(stem + L".exe") ? Utf8(FullPath(stem + L".exe")) : "";
  const std::string folders = EnvironmentVariable("PATH");
  for (std::string_view rest = folders; !rest.empty();) {
    const std::string_view entry = rest.substr(0, rest.find(';'));
    rest.remove_prefix(std::min(rest.size(), entry.size() + 1));
    const std::filesystem::path folder = PathFromUtf8(entry);
    if (!folder.is_absolute()) continue;
    const std::wstring here = (folder / stem).native();
    if (IsFile(here + L".exe")) return Utf8(here + L".exe");
    // VS Code puts only bin\code.cmd on the path.
    const std::wstring above = FullPath((folder / L".." / stem).native() + L".exe");
    if (IsFile(here + L".cmd") && IsFile(above)) return Utf8(above);
  }
  return RegisteredProgram(stem + L".exe");
}

Launched::Launched(const std::vector<std::string>& command) {
  PROCESS_INFORMATION process{};
  if (const int error = Spawn(command, {}, Sharing::Nothing, process); error != 0) {
    m_fault = "could not start: " + std::string(Trimmed(std::system_category().message(error)));
    return;
  }
  CloseHandle(process.hThread);
  m_process = std::make_shared<Process>(process.hProcess);
}

std::string Launched::Fault() const {
  if (!m_process) return m_fault;
  DWORD code = 0;
  if (WaitForSingleObject(m_process->handle, 0) == WAIT_OBJECT_0) GetExitCodeProcess(m_process->handle, &code);
  return code != 0 ? "exited with code " + std::to_string(code) : "";
}

}  // namespace statescope::detail::os

#endif
