#include "base/os.hpp"

#if STATESCOPE_OS_POSIX
#include <fcntl.h>
#include <pthread.h>
#include <pwd.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef __APPLE__
#include <mach-o/dyld.h>
#include <sys/sysctl.h>
#endif

#include <cerrno>
#include <csignal>
#include <cstdlib>

#include "base/os_bus_errors.hpp"

namespace statescope::detail::os {
namespace {

std::optional<pthread_key_t> g_thread_key;

std::error_code LastError() { return {errno, std::generic_category()}; }
int Descriptor(std::intptr_t handle) { return static_cast<int>(handle); }

// Writing past the process's file size limit raises a signal, which would kill the game.
std::error_code CheckSizeLimit(std::uint64_t size) {
  rlimit limit{};
  const bool over = getrlimit(RLIMIT_FSIZE, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY && size > limit.rlim_cur;
  return over ? std::make_error_code(std::errc::file_too_large) : std::error_code();
}

// Returns an errno.
int Preallocate([[maybe_unused]] int descriptor, [[maybe_unused]] std::size_t size) {
#ifdef __APPLE__
  return EOPNOTSUPP;
#else
  return posix_fallocate(descriptor, 0, static_cast<off_t>(size));
#endif
}

bool MapZerosOver(void* memory, std::size_t size) {
  return mmap(memory, size, PROT_READ | PROT_WRITE, MAP_FIXED | MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) != MAP_FAILED;
}

bool IsTraced() {
#ifdef __APPLE__
  int name[] = {CTL_KERN, KERN_PROC, KERN_PROC_PID, getpid()};
  kinfo_proc process{};
  std::size_t size = sizeof process;
  return sysctl(name, 4, &process, &size, nullptr, 0) == 0 && (process.kp_proc.p_flag & P_TRACED) != 0;
#else
  const std::string status = File("/proc/self/status", File::Mode::Read).Read(0, 4096);
  return status.find("TracerPid:") != std::string::npos && status.find("TracerPid:\t0\n") == std::string::npos;
#endif
}

}  // namespace

File::File(const std::filesystem::path& path, Mode mode)
    : m_handle(open(path.c_str(), O_CLOEXEC | O_NONBLOCK | (mode == Mode::Read ? O_RDONLY : O_RDWR | O_CREAT | O_EXCL),
                    0666)) {
  if (m_handle < 0) m_error = LastError();
}

File::~File() {
  if (m_handle < 0) return;
  close(Descriptor(m_handle));
}

std::uint64_t File::Size() {
  struct stat status {};
  if (!m_error && fstat(Descriptor(m_handle), &status) != 0) m_error = LastError();
  return static_cast<std::uint64_t>(status.st_size);
}

std::string File::Read(std::uint64_t offset, std::size_t size) {
  std::string bytes(size, '\0');
  std::size_t done = 0;
  while (!m_error && done < size) {
    const ssize_t count = pread(Descriptor(m_handle), &bytes[done], size - done, static_cast<off_t>(offset + done));
    if (count == 0) break;
    if (count > 0) done += static_cast<std::size_t>(count);
    if (count < 0 && errno != EINTR) m_error = LastError();
  }
  bytes.resize(done);
  return bytes;
}

void File::Write(std::uint64_t offset, std::string_view bytes) {
  if (!m_error) m_error = CheckSizeLimit(offset + bytes.size());
  std::size_t done = 0;
  while (!m_error && done < bytes.size()) {
    const ssize_t count =
        pwrite(Descriptor(m_handle), &bytes[done], bytes.size() - done, static_cast<off_t>(offset + done));
    if (count > 0) done += static_cast<std::size_t>(count);
    if (count < 0 && errno != EINTR) m_error = LastError();
  }
}

void File::Flush() {
  if (!m_error && fsync(Descriptor(m_handle)) != 0) m_error = LastError();
}

std::shared_ptr<void> File::MapNew(std::size_t size) {
  if (!m_error) m_error = CheckSizeLimit(size);
  if (!m_error) m_error = {Preallocate(Descriptor(m_handle), size), std::generic_category()};
  if (m_error == std::errc::operation_not_supported) {
    // This file system cannot reserve space, so write zeros to take it.
    m_error.clear();
    const std::string zeros(std::size_t{1} << 16, '\0');
    for (std::size_t done = 0; done < size; done += zeros.size())
      Write(done, std::string_view(zeros).substr(0, size - done));
  }
  if (m_error) return nullptr;
  void* const memory = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED, Descriptor(m_handle), 0);
  if (memory == MAP_FAILED) {
    m_error = LastError();
    return nullptr;
  }
  GuardMapping(memory, size);
  const auto unmap = [size](void* mapped) {
    UnguardMapping(mapped);
    munmap(mapped, size);
  };
  return {memory, unmap};
}

void File::Claim(bool claimed) const { flock(Descriptor(m_handle), claimed ? LOCK_EX | LOCK_NB : LOCK_UN); }

bool File::IsClaimed() const {
  if (flock(Descriptor(m_handle), LOCK_SH | LOCK_NB) != 0) return errno == EWOULDBLOCK;
  Claim(false);
  return false;
}

File::Id File::Identity() const {
  struct stat status {};
  if (fstat(Descriptor(m_handle), &status) != 0) return std::nullopt;
  return {{status.st_dev, status.st_ino}};
}

void* TakePages(std::size_t size) {
  void* const memory = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  return memory != MAP_FAILED ? memory : nullptr;
}

void GiveBackPages(void* memory, std::size_t size) { munmap(memory, size); }

bool UnshareMapping(void* memory, std::size_t size) { return MapZerosOver(memory, size); }

bool MayWrite(const std::filesystem::path& file) { return access(file.c_str(), W_OK) == 0 || errno != EACCES; }

std::error_code RenameOver(const std::filesystem::path& from, const std::filesystem::path& to) {
  std::error_code error;
  std::filesystem::rename(from, to, error);
  return error;
}

FolderLock::FolderLock(const std::filesystem::path& folder)
    : m_handle(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
  for (int tries = 0; tries < 1000 && flock(Descriptor(m_handle), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
       ++tries)
    usleep(1000);
}

FolderLock::~FolderLock() {
  if (m_handle < 0) return;
  // Closing is not enough, since a child that was forked meanwhile would keep the lock.
  flock(Descriptor(m_handle), LOCK_UN);
  close(Descriptor(m_handle));
}

std::filesystem::path PathFromUtf8(std::string_view text) { return text; }

std::string EnvironmentVariable(const char* name) {
  const char* const value = std::getenv(name);
  return value != nullptr ? value : "";
}

std::uint64_t ProcessId() { return static_cast<std::uint64_t>(getpid()); }

std::filesystem::path UserFolder() {
  std::filesystem::path home = EnvironmentVariable("HOME");
  struct stat status {};
  // Under sudo, HOME may still be the caller's, and root must not replace that user's files.
  const bool is_borrowed = geteuid() == 0 && stat(home.c_str(), &status) == 0 && status.st_uid != 0;
  if (!home.is_absolute() || is_borrowed) {
    // A service, or a program under `env -i`, has a home though no variable names it.
    std::string texts(16384, '\0');
    passwd entry{};
    passwd* found = nullptr;
    getpwuid_r(geteuid(), &entry, texts.data(), texts.size(), &found);
    if (found != nullptr && found->pw_dir != nullptr) home = found->pw_dir;
  }
  return home.is_absolute() ? home / ".statescope" : "";
}

std::filesystem::path SharedPathForUser(std::string_view extension) {
  return ("/tmp/statescope-" + std::to_string(geteuid())).append(extension);
}

std::string ReadPrivateFile(const std::filesystem::path& path) {
  // A link in a shared folder may be another user's, and lead to a file of ours whose content that user knows.
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOFOLLOW);
  if (descriptor < 0) return {};
  struct stat status {};
  const bool is_private = fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) && status.st_uid == geteuid() &&
                          (status.st_mode & (S_IRWXG | S_IRWXO)) == 0;
  char bytes[1024];
  const ssize_t count = is_private ? read(descriptor, bytes, sizeof bytes) : 0;
  close(descriptor);
  return {bytes, count > 0 ? static_cast<std::size_t>(count) : 0};
}

std::string ProgramName() {
#if defined(__APPLE__) || defined(__ANDROID__)
  return getprogname();
#else
  return ProgramPath().filename();
#endif
}

std::filesystem::path ProgramPath() {
  std::error_code ignored;
#ifdef __APPLE__
  char path[4096];
  std::uint32_t size = sizeof path;
  return _NSGetExecutablePath(path, &size) == 0 ? std::filesystem::absolute(path, ignored) : "";
#else
  return std::filesystem::read_symlink("/proc/self/exe", ignored);
#endif
}

void AtFork(void (*before)(), void (*in_parent)(), void (*in_child)()) { pthread_atfork(before, in_parent, in_child); }

void TrapIfDebugged() {
  if (!IsTraced()) return;
  // SIGTRAP is ignored while it is raised. A debugger still stops on it, and under a tracer such as strace, which
  // passes it on, it does not kill the game.
  struct sigaction ignore {};
  struct sigaction previous {};
  ignore.sa_handler = SIG_IGN;
  sigaction(SIGTRAP, &ignore, &previous);
  raise(SIGTRAP);
  sigaction(SIGTRAP, &previous, nullptr);
}

// This uses a pthread key and not a thread_local, to avoid a deadlock. A thread_local's destructor is registered under
// the loader's lock, which a plug-in that is being unloaded holds while it waits for our lock.
void AtThreadExit(void (*callback)(void*), void* data) {
  if (pthread_key_t key{}; !g_thread_key && pthread_key_create(&key, callback) == 0) g_thread_key = key;
  if (g_thread_key) pthread_setspecific(*g_thread_key, data);
}

void NoticeThreadExits() {}

void ForgetThreadExits() {
  if (g_thread_key) pthread_key_delete(*g_thread_key);
}

}  // namespace statescope::detail::os

#endif
