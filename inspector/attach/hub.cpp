#include "attach/hub.hpp"

#include "base/strings.hpp"

namespace statescope::detail {
namespace {

using namespace std::chrono_literals;
using Standing = RemoteGame::Standing;

constexpr std::size_t kMostGreeting = 16;
constexpr std::size_t kBytesAtOnce = 256 << 10;
constexpr std::size_t kMostQueued = 32 << 20;

}  // namespace

Hub::Hub(os::Socket listener, std::string token, std::size_t most_games)
    : m_listener(std::move(listener)), m_token(std::move(token)), m_most_games(most_games) {}

Hub::~Hub() {
  {
    const std::lock_guard lock(m_mutex);
    m_is_closing = true;
  }
  m_closing.notify_one();
  m_heart.join();
}

void Hub::Beat() {
  std::unique_lock lock(m_mutex);
  while (!m_closing.wait_for(lock, kPingInterval, [this] { return m_is_closing; })) {
    for (Call& call : m_calls) {
      if (call.handshake.IsDone() && call.channel.Queued() == 0) call.channel.Queue(tag::kPing);
      call.channel.Flush();
    }
  }
}

void Hub::Pump() {
  const std::lock_guard lock(m_mutex);
  const Clock::time_point deadline = Clock::now() + 12ms;
  // Existing calls are served before new ones are accepted, so that a restarted game finds its earlier run ended.
  for (bool more = true; more && Clock::now() < deadline;) {
    more = false;
    for (Call& call : m_calls) more |= Serve(call);
  }
  Accept();
  m_calls.remove_if([this](Call& call) {
    if (!call.channel.socket.IsOpen()) HangUp(call, Standing::Lost);
    return !call.channel.socket.IsOpen();
  });
  ForgetOldRuns();
}

void Hub::Accept() {
  for (std::size_t i = 0; i < kMostGreeting; ++i) {
    os::Socket socket = m_listener.Accept();
    if (!socket.IsOpen()) return;
    std::vector<Call*> greeting;
    for (Call& call : m_calls) {
      if (!call.game && call.channel.socket.IsOpen()) greeting.push_back(&call);
    }
    if (greeting.size() == kMostGreeting) {
      // Close the call whose handshake has got least far, so that silent callers cannot keep a game out.
      const auto progress = [](const Call* call) {
        return std::pair(call->handshake.IsDone(), call->handshake.Peer().has_value());
      };
      (*std::min_element(greeting.begin(), greeting.end(), [&](auto* a, auto* b) {
        return progress(a) < progress(b);
      }))->channel.socket.Close();
    }
    Serve(m_calls.emplace_back(std::move(socket), m_token));
  }
}

// Reads and handles one call's messages. Returns whether any bytes arrived.
bool Hub::Serve(Call& call) {
  Channel& channel = call.channel;
  const bool came = channel.Read(call.handshake.IsDone() ? kBytesAtOnce : 2 * kLargestGreeting);
  if (came) call.last_heard = Clock::now();
  if (!call.handshake.IsDone()) Greet(call);
  if (call.handshake.IsDone()) {
    while (const std::optional<Section> message = channel.inbox.Next(kLargestFromGame)) Take(call, *message);
    if (const std::string fault = channel.inbox.Fault(); !fault.empty()) HangUp(call, Standing::Faulty, fault);
  }
  channel.Flush();
  if (!channel.socket.IsOpen()) HangUp(call, Standing::Lost);
  return came;
}

void Hub::Greet(Call& call) {
  call.handshake.Advance(call.channel);
  m_has_heard_a_game |= call.handshake.Peer().has_value();
  // Only a caller that has not greeted times out. A game may take long to prove its token, since it answers only in
  // BeginFrame.
  const bool is_mute = !call.handshake.Peer() && Clock::now() - call.began > kLongestSilence;
  if (!call.channel.socket.IsOpen() || (call.handshake.Fault().empty() && !is_mute)) return;
  Notice("Turned a caller away: " +
         (is_mute ? "it said nothing, so it is not a Statescope game" : call.handshake.Fault()) + ".");
  HangUp(call, Standing::Lost);
}

void Hub::Take(Call& call, const Section& message) {
  if (message.tag == tag::kBegin) {
    const std::optional<RunInfo> run = RunInfo::Decode(message.body);
    if (run) {
      Begin(call, *run);
    } else {
      HangUp(call, Standing::Faulty, "bad BEGN section");
    }
  } else if (message.tag == tag::kBye) {
    const bool exited = ByteReader(message.body).Number() == static_cast<std::uint64_t>(CloseReason::Exited);
    HangUp(call, exited ? Standing::Exited : Standing::Disconnected);
  } else if (call.game && message.tag != tag::kPing) {
    RemoteGame& game = *call.game;
    if (const std::string fault = game.Take(message); !fault.empty()) return HangUp(call, Standing::Faulty, fault);
    if (message.tag != tag::kControls || game.CommandsDone() != call.commands_sent) return;
    // Take the breakpoints from the game's report, since the overlay in the game may have changed them too.
    game.breakpoints = AllFrom(Origin::Tool, game.Controls().breakpoints);
  }
}

void Hub::Begin(Call& call, const RunInfo& run) {
  if (call.game && call.game->info.id == run.id) return call.game->Begin();
  if (call.game) std::exchange(call.game, nullptr)->End(Standing::Replaced);
  std::size_t attached = 0;
  for (Call& other : m_calls) {
    // The same run is calling again, so it has abandoned its earlier call, though we have not yet seen that close.
    if (other.game && other.game->info.id == run.id) HangUp(other, Standing::Lost);
    if (other.game) ++attached;
  }
  if (attached == m_most_games) {
    call.channel.Queue(tag::kRefusal, ByteWriter().Number(Refusal::Full).Bytes());
    Notice("Turned " + run.name + " away: the limit is " + Counted(m_most_games, "game") + " at once.");
    return HangUp(call, Standing::Lost);
  }
  const auto known =
      std::find_if(m_games.begin(), m_games.end(), [&](const auto& game) { return game->info.id == run.id; });
  call.game = known != m_games.end() ? *known : m_games.emplace_back(NewGame(run));
  m_last_notice.clear();
  if (call.game->CurrentStanding() == Standing::Lost)
    Notice(run.name + " has attached again. It ran on meanwhile, with no pause or freeze.");
  call.game->Begin();
  for (const Breakpoint& each : call.game->breakpoints) Queue(call, Command::Of(CommandKind::SetBreakpoint, each));
}

std::shared_ptr<RemoteGame> Hub::NewGame(const RunInfo& run) {
  auto game = std::make_shared<RemoteGame>(run);
  for (const std::shared_ptr<RemoteGame>& other : m_games) {
    if (other->info.name == run.name && other->info.process == run.process)
      game->number_in_process = other->number_in_process + 1;
  }
  if (const std::shared_ptr<RemoteGame> earlier = RunToContinue(run.name)) {
    earlier->has_later_run = true;
    game->earlier_run = earlier;
    game->breakpoints = earlier->breakpoints;
  }
  return game;
}

std::shared_ptr<RemoteGame> Hub::RunToContinue(const std::string& name) const {
  std::shared_ptr<RemoteGame> best;
  for (const std::shared_ptr<RemoteGame>& game : m_games) {
    if (game->IsAttached() || game->has_later_run || game->info.name != name) continue;
    if (!best || best->breakpoints.empty() || !game->breakpoints.empty()) best = game;
  }
  return best;
}

void Hub::Ask(RemoteGame& game, const Command& command) {
  const std::lock_guard lock(m_mutex);
  const auto call =
      std::find_if(m_calls.begin(), m_calls.end(), [&](const Call& each) { return each.game.get() == &game; });
  if (call == m_calls.end()) return;
  const auto is_it = [&](const Breakpoint& each) { return each.IsSameCondition(command.breakpoint); };
  if (command.kind == CommandKind::SetBreakpoint && game.breakpoints.size() >= kMostToolBreakpoints &&
      std::none_of(game.breakpoints.begin(), game.breakpoints.end(), is_it)) {
    return Notice("That breakpoint is not set: the limit is " + Grouped(kMostToolBreakpoints) + ".");
  }
  Queue(*call, command);
  call->channel.Flush();
}

void Hub::Queue(Call& call, const Command& command) {
  const std::optional<Hello>& peer = call.handshake.Peer();
  if (!peer || static_cast<std::uint64_t>(command.kind) >= peer->command_kinds)
    return Notice("The game's Statescope is too old for that.");
  if (call.channel.Queued() > kMostQueued)
    return Notice("The game is not taking commands, and later ones are dropped.");
  call.channel.Queue(tag::kCommand, EncodeCommand(command));
  ++call.commands_sent;
}

void Hub::HangUp(Call& call, Standing standing, const std::string& fault) {
  call.channel.Flush();
  call.channel.socket.Close();
  call.channel.inbox = {};
  if (call.game) return std::exchange(call.game, nullptr)->End(standing, fault);
  if (!fault.empty()) Notice("Turned a caller away: it sent bad data (" + fault + ").");
}

// A repeat of the last notice is dropped, since a game that is turned away calls again every second.
void Hub::Notice(const std::string& text) {
  if (text != std::exchange(m_last_notice, text)) m_notices.push_back(text);
}

void Hub::ForgetOldRuns() {
  const auto has_ended = [](const auto& game) { return !game->IsAttached(); };
  while (static_cast<std::size_t>(std::count_if(m_games.begin(), m_games.end(), has_ended)) > kMostEndedRuns) {
    // Runs that a new Context replaced go first, so that a test program's many runs do not push out one that crashed.
    auto oldest = std::find_if(m_games.begin(), m_games.end(),
                               [](const auto& game) { return game->CurrentStanding() == Standing::Replaced; });
    if (oldest == m_games.end()) oldest = std::find_if(m_games.begin(), m_games.end(), has_ended);
    Notice("An old run of " + (*oldest)->info.name + " was closed: " + Grouped(kMostEndedRuns) +
           " ended runs are kept.");
    m_games.erase(oldest);
  }
}

void Hub::Forget(const RemoteGame& ended) {
  const auto is_it = [&](const auto& game) { return game.get() == &ended && !game->IsAttached(); };
  m_games.erase(std::remove_if(m_games.begin(), m_games.end(), is_it), m_games.end());
}

void Hub::Wait(std::chrono::milliseconds longest) {
  std::vector<os::Socket::Handle> sockets{m_listener.NativeHandle()};
  {
    const std::lock_guard lock(m_mutex);
    for (const Call& call : m_calls) sockets.push_back(call.channel.socket.NativeHandle());
  }
  os::Socket::Wait(sockets, longest);
}

const Hub::Call* Hub::CallOf(const RemoteGame& game) const {
  const auto call =
      std::find_if(m_calls.begin(), m_calls.end(), [&](const Call& each) { return each.game.get() == &game; });
  return call != m_calls.end() ? &*call : nullptr;
}

bool Hub::HasObeyed(const RemoteGame& game) const {
  const Call* const call = CallOf(game);
  return call != nullptr && game.CommandsDone() == call->commands_sent;
}

Hub::Clock::time_point Hub::LastHeard(const RemoteGame& game) const {
  const Call* const call = CallOf(game);
  return call != nullptr ? call->last_heard : Clock::time_point();
}

bool Hub::IsAnswering(const RemoteGame& game) const { return Clock::now() - LastHeard(game) < 1500ms; }

}  // namespace statescope::detail
