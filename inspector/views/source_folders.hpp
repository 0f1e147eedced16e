// The folders in which the user has said that a program's sources lie. They are kept in the user's own folder, so that
// later runs and the other tools find them too.
#pragma once

#include "history/history.hpp"

namespace statescope::detail {

// Returns the folders that were named for the program that made this run, newest first.
std::vector<std::string> SourceFoldersOf(const History& history);
// If the list cannot be saved, the folder is still remembered until this process ends.
void AddSourceFolder(const History& history, const std::string& folder);

}  // namespace statescope::detail
