#include "overlay/source_search.hpp"

#include <algorithm>

#include "base/os.hpp"
#include "base/strings.hpp"

namespace statescope::detail {
namespace {

// The game may have been built on Windows.
std::string WithForwardSlashes(std::string_view path) {
  std::string text(path);
  std::replace(text.begin(), text.end(), '\\', '/');
  return text;
}

// For "/build/game/src/guard.cpp" it tries "build/game/src/guard.cpp" in the folder, and so on down to "guard.cpp".
os::LocalFile FindEndOfPathIn(std::string_view folder, std::string_view file) {
  for (std::string rest = WithForwardSlashes(file);; rest.erase(0, rest.find('/') + 1)) {
    os::LocalFile found = os::FindLocalFile(std::string(folder).append("/").append(rest));
    if (found.fault.empty() || rest.find('/') == std::string::npos) return found;
  }
}

// A program often lies a few folders below the one that it was compiled from, as in build/bin/Debug.
std::vector<std::string> LikelyCompileFolders(const History& history) {
  constexpr int kMostLevelsUp = 3;
  const std::string& program = history.program_path;
  const std::string program_folder = program.substr(0, program.size() - BaseName(program).size());
  std::vector<std::string> folders;
  std::string up = "/";
  for (int level = 0; level <= kMostLevelsUp; ++level, up += "../") {
    for (const std::string& folder : {history.start_folder, program_folder}) {
      if (!folder.empty()) folders.push_back((folder == "/" ? "" : folder) + up);
    }
  }
  return folders;
}

std::string WithoutTabs(std::string_view line) {
  constexpr std::size_t kLongestLine = 240;
  std::string text;
  for (const char letter : Cut(line, kLongestLine)) {
    if (letter == '\t') {
      text.append(4 - text.size() % 4, ' ');
    } else if (letter != '\r') {
      text += letter;
    }
  }
  return text;
}

}  // namespace

os::LocalFile FindSource(const History& history, std::string_view file) {
  os::LocalFile as_named = os::FindLocalFile(file);
  const std::string path = WithForwardSlashes(file);
  const bool is_absolute = path.find('/') == 0 || path.find(":/") == 1;
  if (is_absolute && as_named.fault.empty()) return as_named;

  for (const std::string& folder : SourceFoldersOf(history)) {
    if (os::LocalFile found = FindEndOfPathIn(folder, file); found.fault.empty()) return found;
  }
  if (is_absolute) return as_named;
  for (const std::string& folder : LikelyCompileFolders(history)) {
    if (os::LocalFile found = os::FindLocalFile(folder + path); found.fault.empty()) return found;
  }
  return as_named;
}

std::string RememberSourceFolder(const History& history, std::string_view file, std::string_view folder) {
  // A file manager copies a path with quotes, and a shell's user writes a tilde.
  std::string typed(Trimmed(folder));
  if (typed.size() >= 2 && typed.front() == '"' && typed.back() == '"') typed = typed.substr(1, typed.size() - 2);
  if (typed.rfind("~/", 0) == 0) typed.replace(0, 1, os::EnvironmentVariable("HOME"));
  if (typed.empty()) return "Type the path of a folder.";
  std::error_code ignored;
  const std::string whole = os::Utf8FromPath(std::filesystem::absolute(os::PathFromUtf8(typed), ignored));
  if (!FindEndOfPathIn(whole, file).fault.empty()) return "That file is not in that folder.";

  AddSourceFolder(history, whole);
  return {};
}

Excerpt ReadExcerpt(std::string_view path, int line, int context) {
  constexpr std::uint64_t kLargestFile = 16 << 20;
  const os::LocalFile local = os::FindLocalFile(path);
  if (!local.fault.empty()) return {0, {}, local.fault};
  os::File file(os::PathFromUtf8(local.path), os::File::Mode::Read);
  if (file.Size() > kLargestFile) return {0, {}, "That file is over 16 MB, too large to show."};
  const std::string bytes = file.Read(0, static_cast<std::size_t>(file.Size()));
  if (file.Error()) return {0, {}, "That file cannot be read: " + file.Error().message()};

  Excerpt excerpt{std::max(1, line - context), {}, {}};
  std::string_view rest = bytes;
  if (rest.substr(0, 3) == "\xEF\xBB\xBF") rest.remove_prefix(3);
  int number = 0;
  while (!rest.empty() && number - context < line) {
    const std::string_view text = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(rest.size(), text.size() + 1));
    if (++number >= excerpt.first_line) excerpt.lines.push_back(WithoutTabs(text));
  }
  if (number < line)
    return {0,
            {},
            "That file has only " + Counted(static_cast<std::uint64_t>(number), "line") +
                "; it has changed since the game was built."};
  return excerpt;
}

}  // namespace statescope::detail
