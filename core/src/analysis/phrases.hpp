// One event in words, as the story, the tooltips and the reports tell it.
#pragma once

#include "analysis/folds.hpp"
#include "history/reason.hpp"

namespace statescope::detail {

inline const std::string& StateNameAt(const History& history, SiteId site) {
  return history.names.NameOf(history.names.StateAt(site));
}

inline std::string Because(const History& history, TextId reason) { return ReadReason(history, reason).Clause(); }

// "left S_LISTEN after 45 frames for S_CHASE: saw the player (guard.cpp:62)"
std::string VisitPhrase(const History& history, const MachineLog& machine, std::size_t index);
// The same with folded names, where the stay before it began with the visit `began`.
std::string VisitPhrase(const History& history, const Folds& folds, const MachineLog& machine, std::size_t index,
                        std::size_t began);
// The same, given the names of the stays on each side of it.
std::string NamedVisitPhrase(const History& history, const MachineLog& machine, std::size_t index,
                             const std::string& from, std::size_t began, const std::string& to);
// "lost a Goto to S_PATROL (guard.cpp:58): overwritten by S_CHASE (guard.cpp:62)"
std::string MarkPhrase(const History& history, const Event& mark);
// "45 frames", "at least 45 frames", or "an unknown time"
std::string FramesText(std::uint64_t frames, bool may_be_more);
// What to say of a machine whose current state is 0.
const char* WithoutStateText(const Status& status);
// How many visits were dropped: "1,200 transitions", or "up to 1,200 transitions"
std::string DroppedText(const Series& visits, std::string_view noun);
std::string Describe(const TimeJump& jump);

}  // namespace statescope::detail
