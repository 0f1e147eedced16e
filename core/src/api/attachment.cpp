// Connect, Disconnect and Poll.
#include "api/attachment.hpp"

#include <statescope/remote.hpp>

#include "base/strings.hpp"
#include "base/warnings.hpp"
#include "remote/address.hpp"

namespace statescope {
namespace detail {
namespace {

Connection* g_connection = nullptr;
bool g_has_read_environment = false;

// A tool that starts the game sets STATESCOPE_LAUNCH to "run", or to "wait" if the game is to start paused.
std::string LaunchMode() { return os::EnvironmentVariable("STATESCOPE_LAUNCH"); }

ToolRequests RequestsAtLaunch() {
  ToolRequests requests;
  if (LaunchMode().empty()) return requests;
  if (LaunchMode() == "wait") requests.steps = 0;
  const std::string lines = os::EnvironmentVariable("STATESCOPE_LAUNCH_BREAKPOINTS");
  for (std::size_t start = 0; start < lines.size();) {
    const std::size_t end = std::min(lines.find('\n', start), lines.size());
    if (std::optional<Breakpoint> breakpoint = Breakpoint::FromLine(lines.substr(start, end - start))) {
      breakpoint->origin = Origin::Tool;
      requests.breakpoints.push_back(*breakpoint);
    }
    start = end + 1;
  }
  return requests;
}

// Returns no value if the environment does not ask to connect, and an empty text for the default address.
std::optional<std::string> AddressInEnvironment() {
  const std::string value(Trimmed(os::EnvironmentVariable("STATESCOPE_CONNECT")));
  if (value.empty() || value == "0") return std::nullopt;
  return value == "1" ? "" : value;
}

void Drop(Session* session) {
  const std::unique_ptr<Connection> connection(std::exchange(g_connection, nullptr));
  if (!connection || !connection->IsAttached()) return;
  connection->SayGoodbye(session != nullptr ? std::optional(RunOf(*session)) : std::nullopt, CloseReason::Disconnected);
  connection->Linger();
}

Result Dial(std::string_view text, ToolRequests at_start, Session* session) {
  if (!os::kHasSockets) return {false, "this platform has no sockets; use the overlay, or SaveCapture and the viewer"};
  const ParsedAddress address = ParseAddress(text);
  if (!address.fault.empty()) return {false, address.fault};
  if (address.endpoint.port == 0) return {false, "port 0 cannot be dialled; give the one that the tool printed"};
  if (g_connection != nullptr && g_connection->Address().Text() == address.endpoint.Text()) return {true, {}};
  Drop(session);
  g_connection = new Connection(address.endpoint, std::string(Trimmed(os::EnvironmentVariable("STATESCOPE_TOKEN"))),
                                std::move(at_start));
  // A DLL may still be running the constructors of its globals, where sockets must not be used. It therefore dials in
  // the first BeginFrame or Poll.
  if (!os::IsInWindowsDll()) g_connection->Open();
  return {true, {}};
}

}  // namespace

Connection* TheConnection() { return g_connection; }

bool WasLaunchedByTool() { return !LaunchMode().empty(); }

void ConnectIfEnvironmentAsks() {
  if (std::exchange(g_has_read_environment, true)) return;
  if (const std::optional<std::string> address = AddressInEnvironment()) {
    if (const Result result = Dial(*address, RequestsAtLaunch(), nullptr); !result)
      Warn("STATESCOPE_CONNECT: " + result.message());
  }
}

void DetachAtExit(Session* session) {
  using namespace std::chrono_literals;
  const std::unique_ptr<Connection> connection(std::exchange(g_connection, nullptr));
  g_has_read_environment = true;
  if (!connection) return;
  os::PrepareSocketsForExit();
  const auto deadline = std::chrono::steady_clock::now() + 950ms;
  const auto waits = [&] {
    os::Socket::Wait(connection->Handles(), 1ms);
    return std::chrono::steady_clock::now() < deadline;
  };
  const std::optional<Connection::Run> run = session != nullptr ? std::optional(RunOf(*session)) : std::nullopt;
  while (!connection->SayGoodbye(run, CloseReason::Exited) && waits()) continue;
  while (connection->Linger() && waits()) continue;
}

}  // namespace detail

Result Connect(Text address) {
  const detail::LockedSession session;
  const std::optional<std::string> from_environment = detail::AddressInEnvironment();
  // A tool that started the game stays connected to it, even if the game names another address.
  const bool defers = from_environment && (address.size() == 0 || detail::WasLaunchedByTool());
  return detail::Dial(defers ? *from_environment : detail::Whole(address), {}, &*session);
}

void Disconnect() {
  const detail::LockedSession session;
  detail::Drop(&*session);
}

void Poll() {
  {
    const detail::LockedSession session;
    if (detail::HookOnThisThread() != detail::Hook::None) return;
    detail::Connection* const connection = detail::TheConnection();
    if (connection != nullptr && connection->Receive(detail::RunOf(*session))) {
      session->replica.Drain();
      connection->Send();
    }
  }
  detail::warnings::Deliver();
}

}  // namespace statescope
