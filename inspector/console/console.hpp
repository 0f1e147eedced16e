#pragma once

#include <optional>
#include <string>
#include <vector>

namespace statescope::detail {

// `statescope debug`. Returns false if it ran a script that had a mistake. Throws if it cannot begin.
bool RunConsole(const std::optional<std::string>& address, const std::vector<std::string>& game);

}  // namespace statescope::detail
