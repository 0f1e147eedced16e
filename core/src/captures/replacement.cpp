#include "captures/replacement.hpp"

#include <atomic>

#include "base/strings.hpp"
#include "captures/format.hpp"

namespace statescope::detail {

namespace fs = std::filesystem;

namespace {

fs::path FollowLinks(fs::path path, std::error_code& error) {
  constexpr int kMostLinks = 40;
  std::error_code ignored;
  for (int links = 0; !error && fs::is_symlink(path, ignored); ++links) {
    path = path.parent_path() / fs::read_symlink(path, error);
    if (links == kMostLinks) error = std::make_error_code(std::errc::too_many_symbolic_link_levels);
  }
  // Only the folder is looked up, since another game may be renaming the file just now.
  return error ? path : fs::weakly_canonical(path.parent_path(), error) / path.filename();
}

// Returns why the file must not be replaced, or an empty string if it may be. A rename would check none of this.
std::string WhyKept(const fs::path& path, MayReplace may_replace) {
  constexpr fs::perms kWrite = fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
  std::error_code ignored;
  const fs::file_status status = fs::status(path, ignored);
  if (!fs::exists(status)) return {};
  if (fs::is_directory(status)) return "this is a folder; give a file's name";
  if (!fs::is_regular_file(status)) return "not a regular file";
  os::File file(path, os::File::Mode::Read);
  if (file.IsClaimed()) return "a running game is recording to this file";
  if ((status.permissions() & kWrite) == fs::perms::none || !os::MayWrite(path)) return "the file is write-protected";

  const std::string start = file.Read(0, kMagic.size());
  if (may_replace == MayReplace::AnyButACapture)
    return start == kMagic ? "this is a capture, which an export would destroy; give another name" : "";
  if (may_replace == MayReplace::CaptureOrItsRemains && SameName(os::Utf8FromPath(path.extension()), ".statescope"))
    return {};
  if (file.Error()) return file.Error().message();
  return kMagic.substr(0, start.size()) == start ? "" : "this file is not a capture; delete it, or give another name";
}

}  // namespace

fs::path ResolvedPath(std::string_view path, std::error_code& error) {
  return FollowLinks(fs::absolute(os::PathFromUtf8(path), error), error);
}

fs::path PreviousPath(const fs::path& target) {
  fs::path previous = target;
  previous.replace_extension() += ".previous";
  previous += target.extension();
  std::error_code ignored;
  return FollowLinks(previous, ignored);
}

Replacement::Replacement(std::string_view path, MayReplace may_replace)
    : m_given_path(path), m_may_replace(may_replace) {
  m_fault = Prepare(path);
}

Replacement::~Replacement() {
  m_file.reset();
  std::error_code ignored;
  if (!m_temporary.empty()) fs::remove(m_temporary, ignored);
}

std::string Replacement::Prepare(std::string_view path) {
  if (path.empty()) return "the path is empty";
  if (path.find('\0') != std::string_view::npos) return "the path has a null character";
  std::error_code error;
  m_target = ResolvedPath(path, error);
  if (error) return error.message();
  if (std::string why = WhyKept(m_target, m_may_replace); !why.empty()) return why;
  if (!fs::is_directory(m_target.parent_path(), error)) return "its folder does not exist";

  static std::atomic<unsigned> count{0};
  m_temporary =
      m_target.parent_path() / (".statescope-" + std::to_string(os::ProcessId()) + "-" + std::to_string(count++));
  fs::remove(m_temporary, error);  // A killed process of the same id may have left it.
  m_file.emplace(m_temporary, os::File::Mode::CreateNew);
  if (const fs::file_status old = fs::status(m_target, error); fs::exists(old))
    fs::permissions(m_temporary, old.permissions(), error);
  return {};
}

Result Replacement::Commit(Old old, const os::File::Id& only_over) {
  const std::string fault = !m_file ? m_fault : m_file->Error() ? m_file->Error().message() : Rename(old, only_over);
  if (!fault.empty()) return {false, (m_given_path.empty() ? "" : m_given_path + ": ") + fault};
  m_temporary.clear();
  return {true, {}};
}

std::string Replacement::Rename(Old old, const os::File::Id& only_over) const {
  // Without the lock, two games that start at once would both find the file free.
  const os::FolderLock lock(m_target.parent_path());
  std::error_code error;
  const bool exists = fs::exists(m_target, error);
  if (std::string why = WhyKept(m_target, m_may_replace); !why.empty()) return why;
  if (exists && only_over && os::File(m_target, os::File::Mode::Read).Identity() != only_over)
    return "another file has taken its place";
  if (exists && old == Old::KeepAsPrevious) {
    const fs::path previous = PreviousPath(m_target);
    if (const std::string why = WhyKept(previous, m_may_replace); !why.empty())
      return "its \".previous\" file is in the way: " + why;
    error = os::RenameOver(m_target, previous);
  }
  if (!error) error = os::RenameOver(m_temporary, m_target);
  return error ? error.message() : "";
}

}  // namespace statescope::detail
