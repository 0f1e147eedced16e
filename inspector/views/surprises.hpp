// How a run differs from good runs of the same game, which need not be the same playthrough. It gives no verdict, since
// healthy playthroughs differ a great deal too. It only ranks what it finds.
//
// A difference ranks higher the less likely it is by chance, and the further it lies outside what the good runs did.
// Everything is judged per visit to a state, so a state that the player never brought about says nothing. Repeats by
// one machine count for little, since one cause may lie behind them all.
#pragma once

#include "views/statistics.hpp"

namespace statescope::detail {

struct Surprise {
  enum class Kind { NewEdge, GoneEdge, CommonerEdge, RarerEdge, Longer, Shorter, Endless, GoneType };

  Kind kind = Kind::NewEdge;
  double score = 0;
  std::string type;
  std::string text;  // A sentence with the numbers.
  Sighting here;     // An example in this run of the difference, or of what happened instead. It is empty for GoneType.
  Sighting good;     // An example in the good runs. Its `run` is an index into them.
};

constexpr const char* kNoSurprises = "Nothing stands out.";

// Each element of `good` must hold one run. The result has the most surprising difference first.
std::vector<Surprise> FindSurprises(const Statistics& run, const std::vector<Statistics>& good);

// Returns a sentence that warns why the comparison may be unreliable, or an empty string.
std::string CaveatOfComparison(const Statistics& run, const std::vector<Statistics>& good);

}  // namespace statescope::detail
