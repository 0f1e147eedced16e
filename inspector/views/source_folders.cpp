#include "views/source_folders.hpp"

#include <algorithm>

#include "base/os.hpp"
#include "base/strings.hpp"
#include "captures/replacement.hpp"

namespace statescope::detail {
namespace {

// The file has a line for each folder, newest first: the program's file name, a tab, and the folder.
std::filesystem::path SourceFoldersFile() {
  const std::filesystem::path folder = os::UserFolder();
  return folder.empty() ? folder : folder / "source-folders";
}

// Holds the lines that could not be written to the file, until the process ends.
std::string& UnsavedSourceFolders() {
  static std::string lines;
  return lines;
}

std::string ReadSourceFolders() {
  constexpr std::size_t kLargestFile = 1 << 16;
  return UnsavedSourceFolders() + os::File(SourceFoldersFile(), os::File::Mode::Read).Read(0, kLargestFile);
}

bool SaveSourceFolders(const std::string& lines) {
  std::error_code ignored;
  std::filesystem::create_directory(os::UserFolder(), ignored);
  Replacement replacement(os::Utf8FromPath(SourceFoldersFile()), MayReplace::AnyButACapture);
  if (os::File* const file = replacement.NewFile()) file->Write(0, lines);
  return static_cast<bool>(replacement.Commit(Replacement::Old::Discard));
}

std::string StartOfSourceFolderLine(const History& history) { return Printable(BaseName(history.program_path)) + "\t"; }

}  // namespace

std::vector<std::string> SourceFoldersOf(const History& history) {
  const std::string start = StartOfSourceFolderLine(history);
  const std::string lines = ReadSourceFolders();
  std::vector<std::string> folders;
  for (std::string_view rest = lines; !rest.empty();) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(rest.size(), line.size() + 1));
    if (line.substr(0, start.size()) == start) folders.emplace_back(Trimmed(line.substr(start.size())));
  }
  return folders;
}

void AddSourceFolder(const History& history, const std::string& folder) {
  const std::string lines = StartOfSourceFolderLine(history) + folder + "\n" + ReadSourceFolders();
  UnsavedSourceFolders() = SaveSourceFolders(lines) ? "" : lines;
}

}  // namespace statescope::detail
