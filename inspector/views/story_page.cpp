#include "views/story_page.hpp"

#include <algorithm>

#include "views/event_page.hpp"

namespace statescope::detail {
namespace {

std::vector<const MachineLog*> MachinesInStory(const History& history, const StoryQuery& query) {
  if (const MachineLog* const machine = history.machines.ById(query.machine)) return {machine};
  std::vector<const MachineLog*> machines = history.machines.InOrder();
  const auto is_hidden = [&](const MachineLog* machine) { return !query.filter.Passes(history, *machine); };
  machines.erase(std::remove_if(machines.begin(), machines.end(), is_hidden), machines.end());
  return machines;
}

}  // namespace

StoryPage FindStoryPage(const History& history, const Folds& folds, const StoryQuery& query, std::uint64_t last_frame) {
  const EventPage events = FindEvents(
      history, {query.machine, {}, EndOf(last_frame), query.machine == 0 ? query.filter : MachineFilter()}, folds);
  const FrameRange frames{events.has_older ? events.rows[0].event.Frame() : 0, last_frame};
  return {frames.first, TellStory(history, MachinesInStory(history, query), {frames, folds.IsOn(), query.has_values}),
          events.events_read};
}

std::string WholeStoryText(const History& history, const Folds& folds, const StoryQuery& query) {
  return StoryText(TellStory(history, MachinesInStory(history, query), {{}, folds.IsOn(), query.has_values}));
}

}  // namespace statescope::detail
