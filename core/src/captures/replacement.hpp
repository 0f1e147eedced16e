#pragma once

#include <optional>
#include <statescope/capture.hpp>

#include "base/os.hpp"

namespace statescope::detail {

// The absolute path with all links followed, even one to a missing file, so that replacing a file keeps links to it.
std::filesystem::path ResolvedPath(std::string_view path, std::error_code& error);
// "run.previous.statescope" for "run.statescope", through any link.
std::filesystem::path PreviousPath(const std::filesystem::path& target);

// Which existing files a new file may replace. Each choice also allows an empty file.
enum class MayReplace {
  Capture,
  // Also any file named *.statescope, since a power cut can leave a recording that is all zeros.
  CaptureOrItsRemains,
  AnyButACapture,
};

// A new file that is written beside its target and takes its place only when whole. It keeps the target's permissions.
// It never replaces a file that is write-protected, or that a game is recording to.
class Replacement {
 public:
  Replacement(std::string_view path, MayReplace may_replace);
  Replacement(const Replacement&) = delete;
  Replacement& operator=(const Replacement&) = delete;
  ~Replacement();

  // Null if no file can be written at that path. Commit() then says why.
  os::File* NewFile() { return m_file ? &*m_file : nullptr; }

  enum class Old { Discard, KeepAsPrevious };
  // Renames the new file over the target, and leaves it open. With `only_over`, it refuses to replace any other file.
  Result Commit(Old old, const os::File::Id& only_over = {});
  // Absolute, and with no link in it.
  const std::filesystem::path& Target() const { return m_target; }

 private:
  std::string Rename(Old old, const os::File::Id& only_over) const;
  std::string Prepare(std::string_view path);

  std::string m_given_path;
  MayReplace m_may_replace;
  std::filesystem::path m_target;
  std::filesystem::path m_temporary;
  std::optional<os::File> m_file;
  std::string m_fault;
};

}  // namespace statescope::detail
