// The tool's end: it takes the calls of games, and keeps a RemoteGame for each run.
#pragma once

#include <condition_variable>
#include <list>
#include <mutex>
#include <thread>

#include "attach/remote_game.hpp"
#include "remote/handshake.hpp"

namespace statescope::detail {

// One thread uses it. A thread of its own tells the games that the tool lives, however long that one is away.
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

  // Takes what has come, for a few milliseconds at most.
  void Pump();
  // Sleeps until there is something to take, or for that long.
  void Wait(std::chrono::milliseconds longest);
  void Ask(RemoteGame& game, const Command& command);

  // Oldest first.
  const Games& AllGames() const { return m_games; }
  // The ended run that a new one of this program would follow: the latest, among those with breakpoints if any has
  // them.
  std::shared_ptr<RemoteGame> RunToContinue(const std::string& name) const;
  void Forget(const RemoteGame& ended);
  // Whether a game has greeted, which it does before its first frame.
  bool HasHeardAGame() const { return m_has_heard_a_game; }
  // It has done all that was asked of it, and its controls say so.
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
