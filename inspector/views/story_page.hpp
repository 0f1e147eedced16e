// The part of the story that the Story panel shows.
#pragma once

#include "analysis/story.hpp"
#include "views/machine_filter.hpp"

namespace statescope::detail {

struct StoryQuery {
  MachineId machine;  // 0 means every machine that passes the filter.
  const MachineFilter& filter;
  bool has_values;
};

struct StoryPage {
  std::uint64_t first_frame = 0;
  std::vector<StoryLine> lines;
  std::size_t events_read = 0;
};

// The page ends at `last_frame`. It goes back only as far as a page of the history table does, so that a long run costs
// no more than a short one.
StoryPage FindStoryPage(const History& history, const Folds& folds, const StoryQuery& query, std::uint64_t last_frame);
std::string WholeStoryText(const History& history, const Folds& folds, const StoryQuery& query);

}  // namespace statescope::detail
