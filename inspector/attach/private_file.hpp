#pragma once

#include <filesystem>
#include <string_view>

namespace statescope::detail {

// Creates a file that no other user can open at any time. Returns false if that fails, or if the file exists.
bool WriteNewPrivateFile(const std::filesystem::path& path, std::string_view bytes);

}  // namespace statescope::detail
