#pragma once

#include "captures/format.hpp"
#include "captures/replacement.hpp"
#include "history/history.hpp"

namespace statescope::detail {

// Saves a History. Only Write() reads it, so the caller can release the lock before Commit() waits for the disk.
class CaptureWriter {
 public:
  explicit CaptureWriter(std::string_view path, MayReplace may_replace = MayReplace::CaptureOrItsRemains)
      : m_path(path), m_replacement(path, may_replace) {}

  // Writes a piece at a time, which takes little memory.
  CaptureWriter& Write(const History& history, Ending ending = Ending::Saved, const Bookmark& bookmark = {});
  // The file is replaced whole, or not at all.
  Result Commit();
  // As Commit(), but it replaces no file other than `recording`, and does not wait for the disk.
  Result CommitOver(const os::File::Id& recording);

 private:
  std::string m_path;
  Replacement m_replacement;
  std::uint64_t m_bytes = 0;
};

// Saves to the working folder, under a name that no file has. On success the message names the file.
Result SaveUnderNewName(const History& history, Ending ending = Ending::Saved, const Bookmark& bookmark = {});

}  // namespace statescope::detail
