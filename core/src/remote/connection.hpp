// The game's end of the connection to a tool, such as the viewer or the console. The game dials and the tool listens,
// so a game opens no port. After a Handshake, a Feed sends History and its new records, and the tool sends commands.
//
// A tool must not be able to hang a game by accident. Nothing here blocks, and the commands done in one frame are
// bounded. If the tool goes away or falls silent, all that it asked for is undone, and the game dials again once a
// second. There is no thread: the work is done in BeginFrame and Poll, under the lock.
#pragma once

#include "controls/controls.hpp"
#include "remote/feed.hpp"
#include "remote/handshake.hpp"

namespace statescope::detail {

class Connection {
 public:
  // The session that a tool sees and steers. `serial` tells one session from the next.
  struct Run {
    LiveReplica& replica;
    Controls& controls;
    std::uint64_t serial;
  };

  // `at_start` has the requests of a tool that started the game. If they pause it, the first frame waits for the tool.
  Connection(const os::Endpoint& endpoint, std::string token, ToolRequests at_start);
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection() { HangUp(); }

  // Dials if it is time to try again, and moves the handshake along.
  void Open();
  // Call this before BeginFrame. It runs the tool's commands, and returns whether Send should follow.
  bool Receive(const Run& run);
  // Call this after BeginFrame. It tells the tool what has happened.
  void Send();
  // Call this before the run with these controls ends, or is set aside for another Context.
  void Leave(const Controls& controls);

  // Queues the remaining records and the reason for closing. Returns false while the handshake is unfinished, and can
  // then be called again.
  bool SayGoodbye(const std::optional<Run>& run, CloseReason reason);
  // After SayGoodbye, sends more of what is queued. Returns true until the tool has closed its end.
  bool Linger();
  // Call this in a forked child. It drops the parent's connection, so that the child can dial its own.
  void Disown();

  const os::Endpoint& Address() const { return m_endpoint; }
  bool IsAttached() const { return m_call && m_call->handshake.IsDone(); }
  bool HoldsFirstFrame() const { return m_waits_to_start; }
  void FrameRan() { m_waits_to_start = false; }
  std::vector<os::Socket::Handle> Handles() const;

 private:
  using Clock = std::chrono::steady_clock;

  // One attempt to connect, and the connection itself if that succeeds.
  struct Call {
    Call(const os::Endpoint& endpoint, const std::string& token)
        : channel(os::Socket::Dial(endpoint)), handshake(Role::Game, token, channel) {}

    Channel channel;
    Handshake handshake;
    std::optional<Feed> feed;
    std::uint64_t commands_done = 0;
    std::string last_report;
    Clock::duration silence{};
    Clock::time_point next_ping;
    bool has_had_run = false;
  };

  void Listen();
  void Follow(const Run& run);
  void RunCommands();
  void Report();
  void CheckCall();
  void Complain(const std::string& why);
  void HangUp();
  void LetGameGo();

  os::Endpoint m_endpoint;
  std::string m_token;
  bool m_waits_to_start;
  std::optional<Call> m_call;
  std::optional<Run> m_run;
  ToolRequests m_carried;  // The tool's requests, kept to be applied to the next run.
  Clock::time_point m_now = Clock::now();
  Clock::time_point m_next_dial;
  std::string m_complaint;
};

}  // namespace statescope::detail
