// The token that a game and a tool use when none is given. A tool makes it, and keeps it in a file that only this user
// can read. The user's own games therefore attach with no set-up, and nobody else's can take either end.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace statescope::detail {

// The files that may hold the token, in order of preference. The second is for a user with no home to write to, as in
// many containers.
std::vector<std::filesystem::path> UserTokenFiles();
// Empty if the file is missing, or is not private.
std::string ReadTokenIn(const std::filesystem::path& file);
// Empty if no tool has made one yet.
std::string ReadUserToken();

}  // namespace statescope::detail
