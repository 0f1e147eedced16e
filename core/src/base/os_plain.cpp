// Implements os.hpp with the standard library alone, for the web and for platforms that we do not know. It has no
// mapped files, no locks between processes, no fork and no debugger.
#include "base/os.hpp"

#if STATESCOPE_PLAIN_OS
#include <cerrno>
#include <chrono>
#include <climits>
#include <cstdio>
#include <cstdlib>

namespace statescope::detail::os {
namespace {

// The C standard does not promise that stdio sets errno.
std::error_code StreamError() { return {errno != 0 ? errno : EIO, std::generic_category()}; }
std::FILE* Stream(std::intptr_t handle) { return reinterpret_cast<std::FILE*>(handle); }

std::error_code Seek(std::intptr_t handle, std::uint64_t offset, int origin = SEEK_SET) {
  errno = 0;
  if (offset > LONG_MAX) return std::make_error_code(std::errc::file_too_large);
  return std::fseek(Stream(handle), static_cast<long>(offset), origin) == 0 ? std::error_code() : StreamError();
}

}  // namespace

File::File(const std::filesystem::path& path, Mode mode) {
  errno = 0;
  m_handle = reinterpret_cast<std::intptr_t>(std::fopen(path.string().c_str(), mode == Mode::Read ? "rb" : "w+bx"));
  if (m_handle == 0) m_error = StreamError();
}

File::~File() {
  if (m_handle != 0) std::fclose(Stream(m_handle));
}

std::uint64_t File::Size() {
  if (!m_error) m_error = Seek(m_handle, 0, SEEK_END);
  const long size = m_error ? 0 : std::ftell(Stream(m_handle));
  if (size < 0) m_error = StreamError();
  return m_error ? 0 : static_cast<std::uint64_t>(size);
}

std::string File::Read(std::uint64_t offset, std::size_t size) {
  if (!m_error) m_error = Seek(m_handle, offset);
  if (m_error) return {};
  std::string bytes(size, '\0');
  bytes.resize(std::fread(bytes.data(), 1, size, Stream(m_handle)));
  if (std::ferror(Stream(m_handle)) != 0) m_error = StreamError();
  return bytes;
}

void File::Write(std::uint64_t offset, std::string_view bytes) {
  if (!m_error) m_error = Seek(m_handle, offset);
  if (!m_error && std::fwrite(bytes.data(), 1, bytes.size(), Stream(m_handle)) != bytes.size()) m_error = StreamError();
  Flush();  // A full disk must be noticed before this file replaces another.
}

void File::Flush() {
  if (!m_error && std::fflush(Stream(m_handle)) != 0) m_error = StreamError();
}

std::shared_ptr<void> File::MapNew(std::size_t /*size*/) {
  if (!m_error) m_error = std::make_error_code(std::errc::function_not_supported);
  return nullptr;
}

void File::Claim(bool /*claimed*/) const {}
bool File::IsClaimed() const { return false; }
File::Id File::Identity() const { return std::nullopt; }

void* TakePages(std::size_t size) { return std::calloc(size, 1); }
void GiveBackPages(void* memory, std::size_t /*size*/) { std::free(memory); }

bool UnshareMapping(void* /*memory*/, std::size_t /*size*/) { return false; }
void StopGuardingMappings() {}

bool MayWrite(const std::filesystem::path& /*file*/) { return true; }

std::error_code RenameOver(const std::filesystem::path& from, const std::filesystem::path& to) {
  std::error_code error;
  std::filesystem::rename(from, to, error);
  return error;
}

FolderLock::FolderLock(const std::filesystem::path& /*folder*/) : m_handle(0) {}
FolderLock::~FolderLock() { static_cast<void>(m_handle); }

std::filesystem::path PathFromUtf8(std::string_view text) { return text; }

std::string EnvironmentVariable(const char* name) {
  const char* const value = std::getenv(name);
  return value != nullptr ? value : "";
}

// The time of the first call serves as the id, which only has to keep two games' temporary files apart.
std::uint64_t ProcessId() {
  static const auto id = static_cast<std::uint64_t>(std::chrono::system_clock::now().time_since_epoch().count());
  return id;
}

std::filesystem::path UserFolder() { return {}; }
std::filesystem::path SharedPathForUser(std::string_view /*extension*/) { return {}; }
std::string ReadPrivateFile(const std::filesystem::path& /*path*/) { return {}; }
std::string ProgramName() { return {}; }
std::filesystem::path ProgramPath() { return {}; }
void AtFork(void (* /*before*/)(), void (* /*in_parent*/)(), void (* /*in_child*/)()) {}
void TrapIfDebugged() {}

void AtThreadExit(void (*callback)(void*), void* data) {
  thread_local const std::unique_ptr<void, void (*)(void*)> hook(data, callback);
}

void NoticeThreadExits() {}
void ForgetThreadExits() {}

}  // namespace statescope::detail::os

#endif
