#include "console/console.hpp"

#include <future>
#include <iostream>

#include "attach/signals.hpp"
#include "base/strings.hpp"
#include "console/commands.hpp"
#include "console/terminal.hpp"
#include "console/words.hpp"

namespace statescope::detail {
namespace {

using Line = std::optional<std::string>;

// Reads a line on another thread, so that the game is served meanwhile. The thread is detached, since a blocked read
// cannot be cancelled.
std::future<Line> StartReading() {
  std::packaged_task<Line()> read(terminal::ReadLine);
  std::future<Line> line = read.get_future();
  std::thread(std::move(read)).detach();
  return line;
}

// Empty at the end of input.
Line ReadLine(Target& target, bool is_person) {
  const auto prompt = [&] { std::cout << (is_person ? "(statescope) " : "") << std::flush; };
  std::future<Line> line = StartReading();
  prompt();
  while (line.wait_for(std::chrono::milliseconds(1)) != std::future_status::ready) {
    if (signals::g_must_end) return std::nullopt;
    if (signals::g_interrupted.exchange(false)) {
      const RemoteGame* const game = target.Latest();
      if (game == nullptr) return std::nullopt;
      const bool can_pause = game->IsAttached() && !game->Controls().stopped && !game->Controls().record_only;
      if (is_person) std::cout << "\n";
      if (is_person && !can_pause)
        std::cout << "There is nothing to pause; quit or " << terminal::kEndKey << " leaves.\n";
      if (can_pause) {
        target.Interrupt();
      } else {
        prompt();
      }
    }
    if (target.Serve()) prompt();
  }
  return line.get();
}

}  // namespace

ConsoleOutcome RunConsole(const std::optional<std::string>& address, const std::vector<std::string>& game) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  const bool is_person = terminal::HasPerson();
  std::cin.tie(nullptr);
  signals::Catch();
  Target target(address, game);
  target.AwaitStart(is_person);
  Commands commands(target);
  if (is_person) std::cout << "help lists the commands.\n";

  bool is_fine = true;
  for (std::uint64_t number = 1; !commands.HasQuit() && !signals::g_must_end; ++number) {
    Line line = ReadLine(target, is_person);
    if (!line) break;
    if (line->rfind(kByteOrderMark, 0) == 0) line->erase(0, kByteOrderMark.size());
    try {
      if (const std::vector<std::string> words = SplitWords(*line); !words.empty()) commands.Run(words);
    } catch (const std::runtime_error& error) {
      std::cout.flush();
      Warn((is_person ? "" : "line " + std::to_string(number) + ": ") + error.what());
      is_fine = false;
    }
  }
  const bool has_crashed = target.AwaitWhetherCrashed();
  std::cout.flush();
  if (is_person) return ConsoleOutcome::Fine;
  if (commands.ReportMistypedBreakpoints() || !is_fine) return ConsoleOutcome::Mistake;
  return has_crashed ? ConsoleOutcome::GameCrashed : ConsoleOutcome::Fine;
}

}  // namespace statescope::detail
