#include "base/os.hpp"

#if STATESCOPE_OS_WINDOWS
#include <algorithm>

#include "base/os_windows.hpp"

namespace statescope::detail::os {
namespace {

// A claim locks one byte far past the data, since Windows keeps readers out of a locked range.
constexpr std::uint64_t kClaimOffset = std::uint64_t{1} << 62;
constexpr DWORD kLongestText = 32768;  // The longest path or environment variable.

std::error_code LastError() { return {static_cast<int>(GetLastError()), std::system_category()}; }
HANDLE Handle(std::intptr_t handle) { return reinterpret_cast<HANDLE>(handle); }
DWORD Portion(std::size_t size) { return static_cast<DWORD>(std::min<std::size_t>(size, 1 << 30)); }

OVERLAPPED At(std::uint64_t offset) {
  OVERLAPPED position{};
  position.Offset = static_cast<DWORD>(offset);
  position.OffsetHigh = static_cast<DWORD>(offset >> 32);
  return position;
}

bool IsPlainFile(const std::filesystem::path& path) {
  return (GetFileAttributesW(path.c_str()) & (FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_READONLY)) == 0;
}

struct WatchedThread {
  HANDLE handle;
  void (*callback)(void*);
  void* data;
};

std::vector<WatchedThread>& WatchedThreads() {
  static auto* const threads = [] {
    // Pin this module, so that History outlives the plug-in that happened to load core first.
    HMODULE module = nullptr;
    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN,
                       reinterpret_cast<LPCWSTR>(&kClaimOffset), &module);
    return new std::vector<WatchedThread>;
  }();
  return *threads;
}

}  // namespace

// No other program may write to a file that we make, since a recording's ring lies in it.
File::File(const std::filesystem::path& path, Mode mode)
    : m_handle(reinterpret_cast<std::intptr_t>(
          CreateFileW(path.c_str(), mode == Mode::Read ? GENERIC_READ : GENERIC_READ | GENERIC_WRITE,
                      FILE_SHARE_READ | FILE_SHARE_DELETE | (mode == Mode::Read ? FILE_SHARE_WRITE : 0), nullptr,
                      mode == Mode::Read ? OPEN_EXISTING : CREATE_NEW, FILE_ATTRIBUTE_NORMAL, nullptr))) {
  if (Handle(m_handle) == INVALID_HANDLE_VALUE) m_error = LastError();
}

File::~File() {
  if (Handle(m_handle) != INVALID_HANDLE_VALUE) CloseHandle(Handle(m_handle));
}

std::uint64_t File::Size() {
  LARGE_INTEGER size{};
  if (!m_error && !GetFileSizeEx(Handle(m_handle), &size)) m_error = LastError();
  return static_cast<std::uint64_t>(size.QuadPart);
}

std::string File::Read(std::uint64_t offset, std::size_t size) {
  std::string bytes(size, '\0');
  std::size_t done = 0;
  while (!m_error && done < size) {
    OVERLAPPED position = At(offset + done);
    DWORD count = 0;
    const bool read = ReadFile(Handle(m_handle), &bytes[done], Portion(size - done), &count, &position) != 0;
    if (!read && GetLastError() != ERROR_HANDLE_EOF) m_error = LastError();
    if (count == 0) break;
    done += count;
  }
  bytes.resize(done);
  return bytes;
}

void File::Write(std::uint64_t offset, std::string_view bytes) {
  std::size_t done = 0;
  while (!m_error && done < bytes.size()) {
    OVERLAPPED position = At(offset + done);
    DWORD count = 0;
    if (!WriteFile(Handle(m_handle), &bytes[done], Portion(bytes.size() - done), &count, &position))
      m_error = LastError();
    done += count;
  }
}

void File::Flush() {
  if (!m_error && !FlushFileBuffers(Handle(m_handle))) m_error = LastError();
}

std::shared_ptr<void> File::MapNew(std::size_t size) {
  if (m_error) return nullptr;
  const OVERLAPPED end = At(size);
  const HANDLE mapping =
      CreateFileMappingW(Handle(m_handle), nullptr, PAGE_READWRITE, end.OffsetHigh, end.Offset, nullptr);
  void* const memory = mapping != nullptr ? MapViewOfFile(mapping, FILE_MAP_WRITE, 0, 0, size) : nullptr;
  if (memory == nullptr) m_error = LastError();
  if (mapping != nullptr) CloseHandle(mapping);
  if (m_error) return nullptr;
  return {memory, [](void* mapped) { UnmapViewOfFile(mapped); }};
}

void File::Claim(bool claimed) const {
  OVERLAPPED position = At(kClaimOffset);
  if (claimed) {
    LockFileEx(Handle(m_handle), LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0, &position);
  } else {
    UnlockFileEx(Handle(m_handle), 0, 1, 0, &position);
  }
}

bool File::IsClaimed() const {
  OVERLAPPED position = At(kClaimOffset);
  if (!LockFileEx(Handle(m_handle), LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0, &position))
    return GetLastError() == ERROR_LOCK_VIOLATION;
  Claim(false);
  return false;
}

File::Id File::Identity() const {
  BY_HANDLE_FILE_INFORMATION file{};
  if (!GetFileInformationByHandle(Handle(m_handle), &file)) return std::nullopt;
  // The volume is left out, since Wine forgets it at a rename. Only files of one folder are ever compared.
  return {{0, std::uint64_t{file.nFileIndexHigh} << 32 | file.nFileIndexLow}};
}

void* TakePages(std::size_t size) { return VirtualAlloc(nullptr, size, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE); }

void GiveBackPages(void* memory, std::size_t /*size*/) { VirtualFree(memory, 0, MEM_RELEASE); }

bool UnshareMapping(void* /*memory*/, std::size_t /*size*/) { return false; }
void StopGuardingMappings() {}

// Windows itself refuses the rename where the file's access list forbids it.
bool MayWrite(const std::filesystem::path& /*file*/) { return true; }

// A file that is open cannot be replaced, but it can be renamed and deleted, if its reader allows that as ours do.
std::error_code RenameOver(const std::filesystem::path& from, const std::filesystem::path& to) {
  if (MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING)) return {};
  const std::error_code refusal = LastError();
  const std::wstring aside = from.native() + L".old";
  if (!IsPlainFile(to) || !MoveFileExW(to.c_str(), aside.c_str(), 0)) return refusal;
  if (MoveFileExW(from.c_str(), to.c_str(), 0)) {
    if (DeleteFileW(aside.c_str())) return {};
    MoveFileExW(to.c_str(), from.c_str(), 0);
  }
  MoveFileExW(aside.c_str(), to.c_str(), 0);
  return refusal;
}

// Windows cannot lock a folder, so one named mutex serves for all folders.
FolderLock::FolderLock(const std::filesystem::path& /*folder*/)
    : m_handle(reinterpret_cast<std::intptr_t>(CreateMutexW(nullptr, FALSE, L"Local\\statescope-folders"))) {
  WaitForSingleObject(Handle(m_handle), 1000);
}

FolderLock::~FolderLock() {
  ReleaseMutex(Handle(m_handle));
  CloseHandle(Handle(m_handle));
}

std::filesystem::path PathFromUtf8(std::string_view text) {
  std::wstring wide(text.size(), L'\0');
  const int size = static_cast<int>(text.size());
  wide.resize(static_cast<std::size_t>(MultiByteToWideChar(CP_UTF8, 0, text.data(), size, wide.data(), size)));
  return wide;
}

std::string EnvironmentVariable(const char* name) {
  std::wstring wide(kLongestText, L'\0');
  wide.resize(GetEnvironmentVariableW(PathFromUtf8(name).c_str(), wide.data(), kLongestText));
  return Utf8(wide);
}

std::filesystem::path UserFolder() {
  const std::filesystem::path local = PathFromUtf8(EnvironmentVariable("LOCALAPPDATA"));
  return local.is_absolute() ? local / "Statescope" : "";
}

std::filesystem::path SharedPathForUser(std::string_view /*extension*/) { return {}; }

// No other user can put a file in this user's profile, and a tool makes ours with an access list of one entry.
std::string ReadPrivateFile(const std::filesystem::path& path) { return File(path, File::Mode::Read).Read(0, 1024); }

std::string ProgramName() { return Utf8(ProgramPath().stem().native()); }

std::filesystem::path ProgramPath() {
  std::wstring wide(kLongestText, L'\0');
  wide.resize(GetModuleFileNameW(nullptr, wide.data(), kLongestText));
  return wide;
}

void AtFork(void (* /*before*/)(), void (* /*in_parent*/)(), void (* /*in_child*/)()) {}

std::uint64_t ProcessId() { return GetCurrentProcessId(); }

void TrapIfDebugged() {
  if (IsDebuggerPresent()) DebugBreak();
}

// Other threads notice that this one has ended, since neither hook of Windows is safe. A fiber slot's callback runs
// when any fiber is deleted. A thread's own exit hooks run under the loader's lock, which a thread that holds our lock
// may be waiting for.
void AtThreadExit(void (*callback)(void*), void* data) {
  NoticeThreadExits();
  const HANDLE thread = OpenThread(SYNCHRONIZE, FALSE, GetCurrentThreadId());
  if (thread != nullptr) WatchedThreads().push_back({thread, callback, data});
}

void NoticeThreadExits() {
  std::vector<WatchedThread>& threads = WatchedThreads();
  const auto ended = std::partition(threads.begin(), threads.end(), [](const WatchedThread& thread) {
    return WaitForSingleObject(thread.handle, 0) != WAIT_OBJECT_0;
  });
  for (auto thread = ended; thread != threads.end(); ++thread) {
    CloseHandle(thread->handle);
    thread->callback(thread->data);
  }
  threads.erase(ended, threads.end());
}

void ForgetThreadExits() {}  // The module is pinned, and so is never unloaded.

}  // namespace statescope::detail::os

#endif
