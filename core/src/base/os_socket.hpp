// TCP sockets that never block, and that no child process inherits.
#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

#include "base/platform.hpp"

namespace statescope::detail::os {

constexpr bool kHasSockets = !STATESCOPE_PLAIN_OS;

// A DLL's globals are made and destroyed inside DllMain, where Winsock must not be used: starting it can deadlock, and
// at exit its own DLLs may have shut down already.
bool IsInWindowsDll();
// Call this before a global's destructor uses a socket. Sockets that are open can still send and receive afterwards.
void PrepareSocketsForExit();

struct Endpoint {
  // Parses a numeric IPv4 or IPv6 host. Names are never looked up, since that could block the game.
  static std::optional<Endpoint> Of(const std::string& host, std::uint16_t port);
  // "127.0.0.1:17357" or "[::1]:17357"
  std::string Text() const;
  bool IsLoopback() const;
  // Whether this is 0.0.0.0 or ::, which stand for every interface.
  bool IsAny() const { return host == decltype(host){}; }

  bool is_v6 = false;
  std::array<std::uint8_t, 16> host{};
  std::uint16_t port = 0;
};

class Socket {
 public:
  using Handle = std::intptr_t;

  // Starts to connect, and returns at once. Nothing can be sent until the other end has accepted.
  static Socket Dial(const Endpoint& endpoint);
  static Socket Listen(const Endpoint& endpoint);
  // Sleeps until one of the sockets can be read, or until `longest` has passed.
  static void Wait(const std::vector<Handle>& handles, std::chrono::milliseconds longest);

  Socket() = default;
  Socket(Socket&& other) noexcept { *this = std::move(other); }
  Socket& operator=(Socket&& other) noexcept;
  ~Socket() { Close(); }

  // Returns a socket that is not open if no connection is waiting.
  Socket Accept() const;
  // Each returns how many bytes it moved. The socket closes after a failure, or once the other end has closed.
  std::size_t Send(std::string_view bytes);
  std::size_t Receive(char* bytes, std::size_t most);
  void Close();

  bool IsOpen() const { return m_handle != kNone; }
  Handle NativeHandle() const { return m_handle; }
  std::uint16_t LocalPort() const;
  // Why the socket closed. It is empty after an orderly close.
  std::error_code Error() const { return m_error; }
  bool WasRefused() const;
  bool FoundPortBusy() const;

 private:
  static constexpr Handle kNone = -1;

  static Socket Open(const Endpoint& endpoint);
  void Configure() const;
  // Call this after a failed system call. It closes the socket, unless the call failed only because it would have
  // blocked.
  void Failed();

  Handle m_handle = kNone;
  std::error_code m_error;
};

}  // namespace statescope::detail::os
