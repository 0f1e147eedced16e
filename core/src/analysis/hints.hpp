// Analysis works out what History means: hints, folds, causes and the story. It only reads History, and only when
// asked, so it costs the game nothing, and a better guess applies to old captures too.
//
// A hint points at something unusual in a run, which may be harmless. Hints are guesses, so they fail no check, stop no
// game, and are never stored. StaySurvey gathers the facts from the visits, and ChooseHints judges them. There is at
// most one hint of a kind for each state or pair of states, however many machines show it.
#pragma once

#include "analysis/stay_survey.hpp"

namespace statescope::detail {

struct HintEntry {
  enum class Kind : std::uint8_t { LongStay, GoesRound, ShortStay, Dithering, Undone };

  bool IsOfLongStay() const { return kind == Kind::LongStay || kind == Kind::GoesRound; }

  Kind kind = Kind::LongStay;
  StaySurvey::Example example;  // The most telling case.
  std::uint64_t cases = 1;      // How many stays were unusual. For dithering and undone changes, how many machines.
  // What the example is compared with.
  std::uint64_t usual_count = 0;
  std::uint64_t usual_shortest = 0;
  std::uint64_t usual_longest = 0;
  double weight = 0;
};

// Returns the hints, most telling first. It leaves out what is already a problem, and what a rule has settled.
std::vector<HintEntry> ChooseHints(const History& history, const StaySurvey& survey);
// Surveys every machine, and then chooses the hints.
std::vector<HintEntry> FindHints(const History& history);

}  // namespace statescope::detail
