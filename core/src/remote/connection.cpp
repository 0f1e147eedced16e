#include "remote/connection.hpp"

#include "base/os.hpp"
#include "base/strings.hpp"

namespace statescope::detail {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t kBytesPerFrame = 2 * kLargestFromTool;
constexpr int kWorkPerFrame = 1024;
constexpr int kWorkOfWideCommand = 16;  // A command that is not for one machine may visit them all.

RunInfo Describe(const Connection::Run& run) {
  // The id includes random bytes, since processes on different computers may have the same process id.
  static const std::uint64_t salt = ByteReader(RandomBytes(8)).Fixed(8);
  return {ByteWriter().Fixed(salt, 8).Number(os::ProcessId()).Number(run.serial).Bytes(), os::ProgramName(),
          os::ProcessId(), run.replica.history.store.Budget()};
}

}  // namespace

Connection::Connection(const os::Endpoint& endpoint, std::string token, ToolRequests at_start)
    : m_endpoint(endpoint),
      m_token(std::move(token)),
      m_waits_to_start(at_start.steps.has_value()),
      m_carried(std::move(at_start)) {}

void Connection::Open() {
  if (!m_call && m_now >= m_next_dial) m_call.emplace(m_endpoint, m_token);
  Listen();
  CheckCall();
}

void Connection::Listen() {
  // Time in which the game stood still, as in a native debugger, is not the tool's silence.
  const Clock::time_point before = std::exchange(m_now, Clock::now());
  if (!m_call) return;
  Channel& channel = m_call->channel;
  m_call->silence += std::min<Clock::duration>(m_now - before, 1s);
  if (channel.inbox.Waiting() >= kBytesPerFrame || channel.Read(kBytesPerFrame)) m_call->silence = {};
  if (m_call->handshake.IsDone()) return;
  m_call->handshake.Advance(channel);
  channel.Flush();
}

bool Connection::Receive(const Run& run) {
  // The socket is checked at most once a millisecond, so a game that runs thousands of frames a second makes no system
  // call in most of them.
  if (m_run && !run.controls.pacer.IsPaused() && Clock::now() - m_now < 1ms) return false;
  if (!m_run) run.controls.TakeOver(std::exchange(m_carried, {}));
  m_run.emplace(run);
  Open();
  if (!IsAttached()) return false;
  Follow(run);
  RunCommands();
  return true;
}

void Connection::Follow(const Run& run) {
  if (m_call->feed) return;
  m_call->feed.emplace(run.replica, m_call->channel, Describe(run));
  m_call->has_had_run = true;
  m_call->last_report.clear();
  run.controls.has_tool = true;
}

void Connection::RunCommands() {
  for (int work = 0; work < kWorkPerFrame && m_call; ++work) {
    const std::optional<Section> message = m_call->channel.inbox.Next(kLargestFromTool);
    if (!message) return;
    if (message->tag == tag::kRefusal) {
      Complain(DescribeRefusal(message->body));
      return HangUp();
    }
    if (message->tag != tag::kCommand) continue;
    ++m_call->commands_done;
    m_complaint.clear();
    const std::optional<Command> command = DecodeCommand(message->body);
    if (!command) continue;
    m_run->controls.Run(*command, Origin::Tool);
    if (!command->IsForOneMachine()) work += kWorkOfWideCommand - 1;
  }
}

void Connection::Send() {
  if (!m_call || !m_call->feed) return;
  m_call->feed->Advance(m_run->controls.pacer.IsStopped());
  if (m_call->feed->HasRoom()) Report();
  Channel& channel = m_call->channel;
  if (channel.Queued() == 0 && m_now >= m_call->next_ping) channel.Queue(tag::kPing);
  if (channel.Queued() == 0) return;
  m_call->next_ping = m_now + kPingInterval;
  channel.Flush();
}

void Connection::Report() {
  std::string report =
      ControlsReport{m_call->commands_done, m_call->feed->IsInStep(), m_run->controls.State()}.Encode();
  if (report == m_call->last_report) return;
  m_call->channel.Queue(tag::kControls, report);
  m_call->last_report = std::move(report);
}

void Connection::CheckCall() {
  if (!m_call) return;
  const Channel& channel = m_call->channel;
  const bool is_silent = m_call->silence > kLongestSilence;
  if (!m_call->handshake.Fault().empty()) {
    Complain(m_call->handshake.Fault());
  } else if (!channel.inbox.Fault().empty()) {
    Complain("it sent " + channel.inbox.Fault());
  } else if (channel.socket.IsOpen()) {
    if (!is_silent) return;
    if (!IsAttached() && channel.HasSent()) {
      // Keep this call open. A suspended tool will answer it when it goes on, and dialling again would only pile up
      // calls.
      LetGameGo();
      return Complain("it does not answer; it is stopped, or it is not a Statescope tool");
    }
    Complain(channel.HasSent() ? "it has been silent for 5 seconds, so the game runs on" : "nothing answers there");
  } else if (!channel.HasSent()) {
    // A refused call only means that no tool is listening. That is the usual case, and is not reported.
    if (channel.socket.Error() && !channel.socket.WasRefused()) Complain(channel.socket.Error().message());
  } else if (!m_call->handshake.Peer()) {
    Complain("it hung up without a greeting; it is not a Statescope tool, or a tunnel has no tool behind it");
  }
  HangUp();
}

void Connection::Complain(const std::string& why) {
  if (why != std::exchange(m_complaint, why)) Warn("not attached to " + m_endpoint.Text() + ": " + why);
}

void Connection::HangUp() {
  m_call.reset();
  m_next_dial = m_now + 1s;
  LetGameGo();
}

void Connection::LetGameGo() {
  m_waits_to_start = false;
  m_carried = {};
  if (m_run) m_run->controls.ReleaseTool();
}

void Connection::Leave(const Controls& controls) {
  if (!m_run || &m_run->controls != &controls) return;
  if (m_call && m_call->feed) {
    m_run->replica.Drain();
    m_call->feed->Finish();
    Report();
    m_call->feed.reset();
    m_call->channel.Flush();
  }
  m_carried = m_run->controls.ReleaseTool();
  m_run.reset();
}

bool Connection::SayGoodbye(const std::optional<Run>& run, CloseReason reason) {
  Listen();
  CheckCall();
  if (!m_call) return true;
  if (!IsAttached()) return m_call->silence > kLongestSilence;
  // Send the current session only if the tool has had none. After the game's Context has ended, the session that
  // remains is not a run worth showing.
  if (run && !m_call->has_had_run) Follow(m_run.emplace(*run));
  if (m_run) Leave(m_run->controls);
  m_call->channel.Queue(tag::kBye, ByteWriter().Number(reason).Bytes());
  return true;
}

// Closing a socket with unread bytes resets the connection, which could lose the last bytes that we sent. So the game
// reads on until the tool closes.
bool Connection::Linger() {
  if (!IsAttached()) return false;
  Channel& channel = m_call->channel;
  channel.Flush();
  channel.Read(kBytesPerFrame);
  channel.inbox = {};
  return channel.socket.IsOpen();
}

void Connection::Disown() {
  HangUp();
  m_next_dial = {};
}

std::vector<os::Socket::Handle> Connection::Handles() const {
  if (!m_call) return {};
  return {m_call->channel.socket.NativeHandle()};
}

}  // namespace statescope::detail
