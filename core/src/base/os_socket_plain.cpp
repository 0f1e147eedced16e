// Sockets for a platform that has none: no address parses, and no socket opens. Connect reports that to the game before
// it gets this far.
#include "base/os_socket.hpp"

#if STATESCOPE_PLAIN_OS
#include <thread>

namespace statescope::detail::os {

bool IsInWindowsDll() { return false; }
void PrepareSocketsForExit() {}

std::optional<Endpoint> Endpoint::Of(const std::string& /*host*/, std::uint16_t /*port*/) { return std::nullopt; }
std::string Endpoint::Text() const { return {}; }
bool Endpoint::IsLoopback() const { return false; }

Socket& Socket::operator=(Socket&& other) noexcept {
  m_error = other.m_error;
  return *this;
}

Socket Socket::Open(const Endpoint& /*endpoint*/) {
  Socket socket;
  socket.m_error = std::make_error_code(std::errc::function_not_supported);
  return socket;
}

Socket Socket::Dial(const Endpoint& endpoint) { return Open(endpoint); }
Socket Socket::Listen(const Endpoint& endpoint) { return Open(endpoint); }
void Socket::Wait(const std::vector<Handle>& /*handles*/, std::chrono::milliseconds longest) {
  std::this_thread::sleep_for(longest);
}
Socket Socket::Accept() const { return {}; }
std::size_t Socket::Send(std::string_view /*bytes*/) { return 0; }
std::size_t Socket::Receive(char* /*bytes*/, std::size_t /*most*/) { return 0; }
void Socket::Close() {}
std::uint16_t Socket::LocalPort() const { return 0; }
bool Socket::WasRefused() const { return false; }
bool Socket::FoundPortBusy() const { return false; }

}  // namespace statescope::detail::os

#endif
