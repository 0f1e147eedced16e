// The operating system, as core sees it. All of core's system calls go through this header and os_socket.hpp, so that
// the rest is standard C++ and a new platform needs only new os_*.cpp files. platform.hpp chooses among those. Failures
// are returned as values, since games are often built without exceptions. Where a comment says "the lock", it means the
// one in api/session.hpp.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

#include "base/platform.hpp"

namespace statescope::detail::os {

constexpr bool kHasMappedFiles = !STATESCOPE_PLAIN_OS;

class File {
 public:
  enum class Mode { Read, CreateNew };

  File(const std::filesystem::path& path, Mode mode);
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File();

  // Returns the first failure. After a failure, nothing more is read or written.
  std::error_code Error() const { return m_error; }

  std::uint64_t Size();
  // Returns fewer than `size` bytes if the file ends first.
  std::string Read(std::uint64_t offset, std::size_t size);
  void Write(std::uint64_t offset, std::string_view bytes);
  void Flush();
  // Grows a new file to `size` bytes and maps it. The disk space is reserved first, so that a full disk cannot crash a
  // later store. If another program truncates the file, the memory turns to zeros. Call it under the lock.
  std::shared_ptr<void> MapNew(std::size_t size);

  // A claim tells other processes that the file is in use. It lasts until the file is closed or the process dies.
  void Claim(bool claimed) const;
  bool IsClaimed() const;
  // Identifies a file whatever its name is. It is empty if the file could not be opened.
  using Id = std::optional<std::pair<std::uint64_t, std::uint64_t>>;
  Id Identity() const;

 private:
  std::intptr_t m_handle;
  std::error_code m_error;
};

// Allocates memory straight from the OS, or returns null. A page uses RAM only from when it is first touched until it
// is given back.
void* TakePages(std::size_t size);
void GiveBackPages(void* memory, std::size_t size);

// Replaces memory from MapNew with zeros that no file and no other process shares. Returns whether that worked.
bool UnshareMapping(void* memory, std::size_t size);
// Removes the signal handler that MapNew may have installed. Call it before this module is unloaded.
void StopGuardingMappings();

// Returns false if the OS would not let this user write to the file. Its permission bits alone do not always tell.
bool MayWrite(const std::filesystem::path& file);
// Renames `from` to `to`, replacing any file there. A program that has the old file open can go on reading it.
std::error_code RenameOver(const std::filesystem::path& from, const std::filesystem::path& to);

// Keeps other games from renaming files in a folder. It waits for a second at most, and then goes on without the lock.
class FolderLock {
 public:
  explicit FolderLock(const std::filesystem::path& folder);
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock();

 private:
  std::intptr_t m_handle;
};

std::filesystem::path PathFromUtf8(std::string_view text);
inline std::string Utf8FromPath(const std::filesystem::path& path) {
  const auto text = path.u8string();
  return {text.begin(), text.end()};
}
std::string EnvironmentVariable(const char* name);
std::uint64_t ProcessId();
// Where Statescope keeps this user's own files, as ~/.statescope. It may not exist yet. Empty if there is no such
// place.
std::filesystem::path UserFolder();
// A path named after this user, in a folder that all users share. It is empty on platforms where UserFolder is enough.
std::filesystem::path SharedPathForUser(std::string_view extension);
// Returns the file's first kilobyte. Returns nothing unless the file belongs to this user, and no other user may read
// or change it.
std::string ReadPrivateFile(const std::filesystem::path& path);
// The executable's file name, as UTF-8.
std::string ProgramName();
// The executable's absolute path. Empty where that is not known.
std::filesystem::path ProgramPath();
// Registers functions to run around every fork. It does nothing where the OS has no fork.
void AtFork(void (*before)(), void (*in_parent)(), void (*in_child)());

// Stops a native debugger here, and does nothing without one.
void TrapIfDebugged();
// Has `callback` run when this thread ends. Call it once per thread, under the lock, and always with the same callback.
// The callback may run later and on another thread, so it must get all that it needs from `data`.
void AtThreadExit(void (*callback)(void*), void* data);
// Runs the callbacks of threads that have ended, where that has not happened yet. Call it under the lock.
void NoticeThreadExits();
// Cancels the callbacks. Call it before this module, which has their code, is unloaded.
void ForgetThreadExits();

constexpr bool kHasSymbols = STATESCOPE_OS_HAS_SYMBOLS;
// The demangled names of every function at this address. Empty where the program has no symbols that we can read.
#if STATESCOPE_OS_HAS_SYMBOLS
std::vector<std::string> SymbolsAt(std::uintptr_t address);
#else
inline std::vector<std::string> SymbolsAt(std::uintptr_t /*address*/) { return {}; }
#endif

}  // namespace statescope::detail::os
