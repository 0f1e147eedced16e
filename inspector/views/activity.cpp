#include "views/activity.hpp"

#include <algorithm>
#include <array>

#include "history/stays.hpp"

namespace statescope::detail {
namespace {

// Steps back from a repeat towards the start of its stay, using up one of `looks` for each step. The steps grow, so a
// long stay costs little more than a short one. In return, a brief change of state long ago may be missed.
std::size_t SkipRepeats(const History& history, const MachineLog& machine, std::size_t index, std::size_t& looks) {
  constexpr std::size_t kGrowth = 32;
  const auto state_at = [&](std::size_t visit) { return history.names.StateAt(machine.visits[visit].Where()); };
  const std::size_t start = index;
  for (std::size_t longest = index; index != 0 && looks != 0 && IsRepeat(history, machine, index); --looks) {
    const std::size_t stride = std::clamp<std::size_t>((start - index) / kGrowth, 1, std::min(longest, index));
    if (state_at(index - stride) == state_at(index)) {
      index -= stride;
    } else {
      longest = stride / 2;
    }
  }
  return index;
}

}  // namespace

Activity FindActivity(const History& history, const Folds& folds, const MachineLog& machine) {
  constexpr std::size_t kVisitsForAll = 32768;
  constexpr std::size_t kFewestVisits = 4;
  constexpr std::size_t kMostVisits = 512;
  constexpr std::size_t kLooksPerVisit = 4;
  constexpr std::size_t kMostChanges = 64;
  constexpr std::size_t kMostVariety = 16;
  const Names& names = history.names;
  const Series& visits = machine.visits;
  const std::size_t share =
      std::clamp(kVisitsForAll / (history.machines.Live().size() + 1), kFewestVisits, kMostVisits);
  const std::size_t most_looks = kLooksPerVisit * share;
  std::size_t looks = most_looks;
  // Every visit after the frame in which the last stay began is a repeat, so the search can start at that frame.
  const bool ends_in_repeats = !visits.empty() && IsRepeat(history, machine, visits.size() - 1);
  const std::size_t end = ends_in_repeats ? visits.CountUntil(EndOf(FrameOf(machine.status.entered))) : visits.size();
  const bool is_managed = names.Types()[machine.type].IsManaged();

  Activity activity;
  std::array<StateId, kMostVariety> seen{};
  std::size_t changes = 0;
  for (std::size_t i = end;
       i-- > 0 && activity.visits_read < share && changes < kMostChanges && activity.variety < kMostVariety;) {
    i = SkipRepeats(history, machine, i, looks);
    const Event visit = visits[i];
    ++activity.visits_read;
    if (visit.Frame() == FrameOf(machine.born)) break;
    const StateId from = names.StateAt(visits.SiteBefore(i));
    const StateId to = names.StateAt(visit.Where());
    const StateId shown = folds.HeadOf(to);
    const bool is_change = from == to ? is_managed : folds.HeadOf(from) != shown;
    if (!visit.IsTransition() || from == 0 || !is_change) continue;
    if (changes++ == 0) activity.last_change = visit.Frame();
    if (std::count(seen.begin(), seen.begin() + activity.variety, shown) == 0) seen[activity.variety++] = shown;
  }
  activity.visits_read += static_cast<std::uint32_t>(most_looks - looks);
  return activity;
}

}  // namespace statescope::detail
