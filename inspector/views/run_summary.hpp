// What a capture says about itself, in words.
#pragma once

#include "history/history.hpp"

namespace statescope::detail {

// Returns the program, the date and the note, where they are known. The game's own descriptions are not included.
std::vector<Description> DescribeRun(const History& history);
// "310, from frame 1 to 1,860". Empty where the game recorded none.
std::string DescribePictures(const History& history);

}  // namespace statescope::detail
