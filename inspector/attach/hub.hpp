// The attach folder is a tool's end of the connection to running games, shared by the viewer and the console. The tool
// listens and the game dials, so no game opens a port. A game must prove that it knows the token, and then sends a
// checkpoint followed by its records. Its messages are trusted no more than a file is.
//
// The Hub accepts those calls, and keeps a RemoteGame for each run. A run is kept for a while after it ends, so that
// the user can inspect a crash, and a restarted game gets its breakpoints back.
#pragma once

#include <condition_variable>
#include <list>
#include <mutex>
#include <thread>

#include "attach/remote_game.hpp"
#include "remote/handshake.hpp"

namespace statescope::detail {

// Use a Hub from one thread. It pings the games from a thread of its own, so that they do not take an idle prompt or a
// minimised window for a dead tool.
class Hub {
 public:
  using Clock = std::chrono::steady_clock;
  using Games = std::vector<std::shared_ptr<RemoteGame>>;
  static constexpr std::size_t kMostGames = 16;
  static constexpr std::size_t kMostEndedRuns = 8;

  Hub(os::Socket listener, std::string token, std::size_t most_games = kMostGames);
  Hub(const Hub&) = delete;
  Hub& operator=(const Hub&) = delete;
  ~Hub();

  // Accepts calls and handles the messages that have arrived, for a few milliseconds at most.
  void Pump();
  // Sleeps until Pump has something to do, or for `longest`.
  void Wait(std::chrono::milliseconds longest);
  void Ask(RemoteGame& game, const Command& command);

  // Oldest first.
  const Games& AllGames() const { return m_games; }
  // Returns the ended run that a new run of this program would follow. That is the latest one with breakpoints, or else
  // the latest.
  std::shared_ptr<RemoteGame> RunToContinue(const std::string& name) const;
  void Forget(const RemoteGame& ended);
  // Whether any game has sent its greeting, which a game does before its first frame.
  bool HasHeardAGame() const { return m_has_heard_a_game; }
  // Whether the game has reported that it has carried out every command sent to it.
  bool HasObeyed(const RemoteGame& game) const;
  Clock::time_point LastHeard(const RemoteGame& game) const;
  bool IsAnswering(const RemoteGame& game) const;
  // Sentences about callers that were turned away, and limits that were reached.
  std::vector<std::string> TakeNotices() { return std::exchange(m_notices, {}); }

 private:
  struct Call {
    Call(os::Socket socket, const std::string& token)
        : channel(std::move(socket)), handshake(Role::Tool, token, channel) {}

    Channel channel;
    Handshake handshake;
    std::shared_ptr<RemoteGame> game;
    std::uint64_t commands_sent = 0;
    Clock::time_point began = Clock::now();
    Clock::time_point last_heard = began;
  };

  void Accept();
  bool Serve(Call& call);
  void Greet(Call& call);
  void Take(Call& call, const Section& message);
  void Begin(Call& call, const RunInfo& run);
  std::shared_ptr<RemoteGame> NewGame(const RunInfo& run);
  void Queue(Call& call, const Command& command);
  void HangUp(Call& call, RemoteGame::Standing standing, const std::string& fault = {});
  void Notice(const std::string& text);
  void ForgetOldRuns();
  const Call* CallOf(const RemoteGame& game) const;
  void Beat();

  os::Socket m_listener;
  std::string m_token;
  std::size_t m_most_games;
  Games m_games;
  std::vector<std::string> m_notices;
  std::string m_last_notice;
  bool m_has_heard_a_game = false;

  std::mutex m_mutex;  // Guards the list of calls, and their channels.
  std::list<Call> m_calls;
  bool m_is_closing = false;
  std::condition_variable m_closing;
  std::thread m_heart{[this] { Beat(); }};
};

}  // namespace statescope::detail
