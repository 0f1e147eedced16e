// The run as sentences.
#pragma once

#include "analysis/causes.hpp"
#include "analysis/folds.hpp"

namespace statescope::detail {

struct StoryLine {
  Moment at;
  MachineId machine;  // 0 if the line is about the whole game.
  std::string text;   // It has been through Printable().
  Cause link{};       // Another machine that the line names, if any.
};

struct StoryOptions {
  FrameRange frames{};
  bool folds = true;  // Whether to tell a fold as one state, and machines that are alike in one sentence.
  bool values = false;
};

// Oldest first, with each machine's repeats counted.
std::vector<StoryLine> TellStory(const History& history, const std::vector<const MachineLog*>& machines,
                                 const StoryOptions& options = {});
// Joins the lines, each with its frame number in front.
std::string StoryText(const std::vector<StoryLine>& lines);

}  // namespace statescope::detail
