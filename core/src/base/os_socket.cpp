// Winsock follows POSIX closely, so one file serves both.
#include "base/os_socket.hpp"

#if !STATESCOPE_PLAIN_OS
#ifdef _WIN32
#include "base/os_windows.hpp"
// The header above must come first.
#include <winsock2.h>
#include <ws2tcpip.h>
#ifdef _MSC_VER
#pragma comment(lib, "ws2_32")
#endif
#else
#include <arpa/inet.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>
#endif

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <thread>
#include <utility>

namespace statescope::detail::os {
namespace {

#ifdef _WIN32
using Native = SOCKET;
using Size = int;
constexpr int kRefused = WSAECONNREFUSED;
constexpr int kBusy = WSAEADDRINUSE;
constexpr int kNotConnected = WSAENOTCONN;
constexpr int kListenOption = SO_EXCLUSIVEADDRUSE;

bool g_avoids_winsock = false;

// Sends or receives without Winsock, whose DLLs may have shut down at exit. A socket is also a file, which the kernel
// can read and write by itself. `start` begins that read or write. The result and the error code are as for send or
// recv.
template <class Start>
int MoveAsFile(Native socket, DWORD longest_wait, Start start) {
  const auto file = reinterpret_cast<HANDLE>(socket);
  OVERLAPPED progress{};
  progress.hEvent = CreateEventW(nullptr, TRUE, FALSE, nullptr);
  DWORD count = 0;
  bool is_done = start(file, &progress) || GetLastError() == ERROR_IO_PENDING;
  if (is_done && WaitForSingleObject(progress.hEvent, longest_wait) != WAIT_OBJECT_0) CancelIo(file);
  is_done = is_done && GetOverlappedResult(file, &progress, &count, TRUE);
  const DWORD error = GetLastError();
  CloseHandle(progress.hEvent);
  SetLastError(error == ERROR_OPERATION_ABORTED ? WSAEWOULDBLOCK : WSAECONNRESET);
  return is_done ? static_cast<int>(count) : -1;
}

int LastCode() { return static_cast<int>(GetLastError()); }
bool OnlyWaits(int code) { return code == WSAEWOULDBLOCK || code == WSAEINTR; }
bool OtherEndClosed(int code) { return code == WSAECONNRESET || code == WSAECONNABORTED; }
void CloseNative(Native socket) {
  if (!g_avoids_winsock) closesocket(socket);
}
void PollNative(std::vector<pollfd>& sockets, int milliseconds) {
  if (g_avoids_winsock) return Sleep(static_cast<DWORD>(milliseconds));
  WSAPoll(sockets.data(), static_cast<ULONG>(sockets.size()), milliseconds);
}

int SendNative(Native socket, const char* bytes, Size size) {
  if (!g_avoids_winsock) return send(socket, bytes, size, 0);
  constexpr DWORD kLongestWait = 500;
  const int count = MoveAsFile(socket, kLongestWait, [&](HANDLE file, OVERLAPPED* progress) {
    return WriteFile(file, bytes, static_cast<DWORD>(size), nullptr, progress);
  });
  // A write that was cancelled may have sent a part, so nothing can follow it.
  if (count < 0) SetLastError(WSAETIMEDOUT);
  return count;
}

int ReceiveNative(Native socket, char* bytes, Size most) {
  if (!g_avoids_winsock) return recv(socket, bytes, most, 0);
  return MoveAsFile(socket, 1, [&](HANDLE file, OVERLAPPED* progress) {
    return ReadFile(file, bytes, static_cast<DWORD>(most), nullptr, progress);
  });
}

Native Prepared(Native socket) {
  u_long on = 1;
  if (socket == INVALID_SOCKET) return socket;
  ioctlsocket(socket, static_cast<long>(FIONBIO), &on);
  SetHandleInformation(reinterpret_cast<HANDLE>(socket), HANDLE_FLAG_INHERIT, 0);
  return socket;
}
Native AcceptNative(Native listener) { return Prepared(accept(listener, nullptr, nullptr)); }
Native OpenNative(int family) {
  static WSADATA library;
  [[maybe_unused]] static const int started = WSAStartup(MAKEWORD(2, 2), &library);
  return Prepared(WSASocketW(family, SOCK_STREAM, 0, nullptr, 0, WSA_FLAG_OVERLAPPED | WSA_FLAG_NO_HANDLE_INHERIT));
}
#else
using Native = int;
using Size = std::size_t;
constexpr int kRefused = ECONNREFUSED;
constexpr int kBusy = EADDRINUSE;
constexpr int kNotConnected = ENOTCONN;
constexpr int kListenOption = SO_REUSEADDR;

int LastCode() { return errno; }
bool OnlyWaits(int code) { return code == EAGAIN || code == EINPROGRESS || code == EINTR; }
bool OtherEndClosed(int code) { return code == EPIPE || code == ECONNRESET; }
void CloseNative(Native socket) { close(socket); }
void PollNative(std::vector<pollfd>& sockets, int milliseconds) {
  poll(sockets.data(), static_cast<nfds_t>(sockets.size()), milliseconds);
}

#ifdef __APPLE__
constexpr int kSendFlags = 0;

Native Prepared(Native socket) {
  const int on = 1;
  if (socket < 0) return socket;
  fcntl(socket, F_SETFD, FD_CLOEXEC);
  // A socket that could block the game, or kill it with SIGPIPE, is closed and not used.
  if (fcntl(socket, F_SETFL, O_NONBLOCK) == 0 && setsockopt(socket, SOL_SOCKET, SO_NOSIGPIPE, &on, sizeof on) == 0)
    return socket;
  close(socket);
  return -1;
}
Native AcceptNative(Native listener) { return Prepared(accept(listener, nullptr, nullptr)); }
Native OpenNative(int family) { return Prepared(socket(family, SOCK_STREAM, 0)); }
#else
constexpr int kSendFlags = MSG_NOSIGNAL;

Native AcceptNative(Native listener) { return accept4(listener, nullptr, nullptr, SOCK_NONBLOCK | SOCK_CLOEXEC); }
Native OpenNative(int family) { return socket(family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0); }
#endif

ssize_t SendNative(Native socket, const char* bytes, Size size) { return send(socket, bytes, size, kSendFlags); }
ssize_t ReceiveNative(Native socket, char* bytes, Size most) { return recv(socket, bytes, most, 0); }
#endif

Native NativeOf(Socket::Handle handle) { return static_cast<Native>(handle); }
Size SocketPortion(std::size_t size) { return static_cast<Size>(std::min<std::size_t>(size, 1 << 30)); }

void TurnOn(Socket::Handle handle, int level, int option) {
  const int on = 1;
  setsockopt(NativeOf(handle), level, option, reinterpret_cast<const char*>(&on), sizeof on);
}

struct NativeAddress {
  explicit NativeAddress(const Endpoint& endpoint) : size(endpoint.is_v6 ? sizeof v6 : sizeof v4) {
    if (endpoint.is_v6) {
      v6.sin6_family = AF_INET6;
      v6.sin6_port = htons(endpoint.port);
      std::memcpy(&v6.sin6_addr, endpoint.host.data(), sizeof v6.sin6_addr);
    } else {
      v4 = {};
      v4.sin_family = AF_INET;
      v4.sin_port = htons(endpoint.port);
      std::memcpy(&v4.sin_addr, endpoint.host.data(), sizeof v4.sin_addr);
    }
  }

  union {
    sockaddr any;
    sockaddr_in v4;
    sockaddr_in6 v6{};
  };
  socklen_t size;
};

}  // namespace

#ifdef _WIN32
bool IsInWindowsDll() {
  HMODULE module = nullptr;
  GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
                     reinterpret_cast<LPCWSTR>(&g_avoids_winsock), &module);
  return module != GetModuleHandleW(nullptr);
}

void PrepareSocketsForExit() { g_avoids_winsock = IsInWindowsDll(); }
#else
bool IsInWindowsDll() { return false; }
void PrepareSocketsForExit() {}
#endif

std::optional<Endpoint> Endpoint::Of(const std::string& host, std::uint16_t port) {
  Endpoint endpoint{host.find(':') != std::string::npos, {}, port};
  if (inet_pton(endpoint.is_v6 ? AF_INET6 : AF_INET, host.c_str(), endpoint.host.data()) != 1) return std::nullopt;
  return endpoint;
}

std::string Endpoint::Text() const {
  char text[INET6_ADDRSTRLEN] = {};
  inet_ntop(is_v6 ? AF_INET6 : AF_INET, host.data(), text, sizeof text);
  return (is_v6 ? "[" + std::string(text) + "]:" : std::string(text) + ":") + std::to_string(port);
}

bool Endpoint::IsLoopback() const {
  return is_v6 ? host == decltype(host){0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1} : host[0] == 127;
}

Socket& Socket::operator=(Socket&& other) noexcept {
  std::swap(m_handle, other.m_handle);
  std::swap(m_error, other.m_error);
  return *this;
}

Socket Socket::Open(const Endpoint& endpoint) {
  Socket socket;
  socket.m_handle = static_cast<Handle>(OpenNative(endpoint.is_v6 ? AF_INET6 : AF_INET));
  if (!socket.IsOpen()) socket.m_error = {LastCode(), std::system_category()};
  return socket;
}

// A command is only a few bytes, and TCP must not hold it back to wait for more.
void Socket::Configure() const { TurnOn(m_handle, IPPROTO_TCP, TCP_NODELAY); }

Socket Socket::Dial(const Endpoint& endpoint) {
  Socket socket = Open(endpoint);
  if (!socket.IsOpen()) return socket;
  socket.Configure();
  const NativeAddress address(endpoint);
  if (connect(NativeOf(socket.m_handle), &address.any, address.size) != 0) socket.Failed();
  return socket;
}

Socket Socket::Listen(const Endpoint& endpoint) {
  constexpr int kBacklog = 64;
  Socket socket = Open(endpoint);
  if (!socket.IsOpen()) return socket;
  TurnOn(socket.m_handle, SOL_SOCKET, kListenOption);
  const NativeAddress address(endpoint);
  const Native native = NativeOf(socket.m_handle);
  if (bind(native, &address.any, address.size) != 0 || listen(native, kBacklog) != 0) socket.Failed();
  return socket;
}

void Socket::Wait(const std::vector<Handle>& handles, std::chrono::milliseconds longest) {
  std::vector<pollfd> sockets;
  for (const Handle handle : handles) {
    if (handle != kNone) sockets.push_back({NativeOf(handle), POLLIN, 0});
  }
  if (sockets.empty()) return std::this_thread::sleep_for(longest);
  PollNative(sockets, static_cast<int>(longest.count()));
}

Socket Socket::Accept() const {
  Socket caller;
  if (IsOpen()) caller.m_handle = static_cast<Handle>(AcceptNative(NativeOf(m_handle)));
  if (caller.IsOpen()) caller.Configure();
  return caller;
}

std::size_t Socket::Send(std::string_view bytes) {
  if (!IsOpen()) return 0;
  const auto count = SendNative(NativeOf(m_handle), bytes.data(), SocketPortion(bytes.size()));
  if (count >= 0) return static_cast<std::size_t>(count);
  // If the other end has closed, what it sent before may still be unread. The socket stays open until Receive has it
  // all.
  if (!OtherEndClosed(LastCode())) Failed();
  return 0;
}

std::size_t Socket::Receive(char* bytes, std::size_t most) {
  if (!IsOpen()) return 0;
  const auto count = ReceiveNative(NativeOf(m_handle), bytes, SocketPortion(most));
  if (count > 0) return static_cast<std::size_t>(count);
  if (count == 0) {
    Close();
  } else {
    Failed();
  }
  return 0;
}

void Socket::Failed() {
  int code = LastCode();
  if (code == kNotConnected) {
    // The connection is either still being made or has failed. SO_ERROR tells which.
    socklen_t size = sizeof code;
    getsockopt(NativeOf(m_handle), SOL_SOCKET, SO_ERROR, reinterpret_cast<char*>(&code), &size);
  }
  if (code == 0 || OnlyWaits(code)) return;
  m_error = {code, std::system_category()};
  Close();
}

void Socket::Close() {
  if (IsOpen()) CloseNative(NativeOf(std::exchange(m_handle, kNone)));
}

std::uint16_t Socket::LocalPort() const {
  NativeAddress address({true});
  if (!IsOpen() || getsockname(NativeOf(m_handle), &address.any, &address.size) != 0) return 0;
  return ntohs(address.any.sa_family == AF_INET6 ? address.v6.sin6_port : address.v4.sin_port);
}

bool Socket::WasRefused() const { return m_error.value() == kRefused; }
bool Socket::FoundPortBusy() const { return m_error.value() == kBusy; }

}  // namespace statescope::detail::os

#endif
