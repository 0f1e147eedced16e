// A Context starts a new, empty run, and sets how much memory its history may use. Without one, a game has a default
// run with the default budget.
//
// The budget is real memory, taken straight from the system. The process grows by at most 1.25 times the budget, plus
// about 1 MB and the cost of its live machines. While a tool attaches, what it has yet to read takes memory on top of
// that. Here is what happens at each limit:
//
// - When the budget is full, the machines with the most history lose their oldest events, and the overlay shows a gap.
// - A live machine costs about 250 bytes, and 170 more if it has notes or watches. It always keeps its state and its
//   last four events, even past the budget.
// - Ended machines may use a third of the budget. Then the oldest of the most numerous type are dropped.
// - Positions use what the history has spare, or else a sixteenth of the budget on top. Then they are thinned out.
// - There may be 65,535 names and 65,535 source lines, in a quarter of the budget. Then there is a warning, and new
//   states are shown as "(too many names)".
// - A machine may have 64 watches. Each costs about 140 bytes, and together they may use three quarters of the budget.
//   Later ones are ignored, and the Watches panel says so.
// - There may be 16,384 types that are made from machines' names, in an eighth of the budget. Then there is a warning,
//   and new machines are listed under "Other".
// - There may be 1,024 mutes, silences, dismissed hints and limits on stays. Later ones are ignored, with a warning.
#pragma once

#include <cstddef>
#include <statescope/detail/module.hpp>

namespace statescope {

/// How much memory a Context may use.
struct Budgets {
  /// The budget for everything but pictures. A value under 256 KB counts as 256 KB.
  std::size_t total_bytes = std::size_t{32} << 20;
  /// How much of the total, up to half, is for the buffer that new events wait in. 0 means an eighth. A small buffer
  /// loses nothing, because it is emptied into the history whenever it fills.
  std::size_t ring_bytes = 0;
  /// The memory for pictures, which is on top of the total and may be up to 512 MB. 0 turns pictures off.
  std::size_t picture_bytes = std::size_t{16} << 20;
};

/// While a Context lives, it replaces the default history, clock and controls. Make one at the start of a test, or at
/// the top of main to change the budget. No other thread may use Statescope while it is made or destroyed.
class STATESCOPE_API Context {
 public:
  explicit Context(const Budgets& budgets = {});
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;
  ~Context();

 private:
  void* m_session;
};

}  // namespace statescope
