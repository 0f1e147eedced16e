#include "captures/save.hpp"

#include <ctime>

#include "captures/checkpoint.hpp"

namespace statescope::detail {

CaptureWriter& CaptureWriter::Write(const History& history, Ending ending, const Bookmark& bookmark) {
  os::File* const file = m_replacement.NewFile();
  if (file == nullptr) return *this;
  const auto append = [&](const std::string& bytes) {
    file->Write(std::exchange(m_bytes, m_bytes + bytes.size()), bytes);
  };
  append(FileHeader(Layout::Saved));
  SectionWriter out(append);
  if (!bookmark.IsEmpty()) bookmark.Write(out.Item(tag::kBookmark));
  Checkpoint checkpoint(history, out);
  while (!checkpoint.Write(Checkpoint::kPieceBytes, out) && !file->Error() && m_bytes <= kMaxFileBytes) continue;
  ByteWriter& end = out.Item(tag::kEnd);
  if (ending != Ending::Saved) end.Number(ending);
  out.Close();
  return *this;
}

Result CaptureWriter::Commit() {
  if (m_bytes > kMaxFileBytes)
    return {false, m_path + ": the history is past a capture's limit of 1 GiB; lower the budget"};
  if (os::File* const file = m_replacement.NewFile()) file->Flush();
  return m_replacement.Commit(Replacement::Old::Discard);
}

Result CaptureWriter::CommitOver(const os::File::Id& recording) {
  return m_bytes > kMaxFileBytes ? Commit() : m_replacement.Commit(Replacement::Old::Discard, recording);
}

Result SaveUnderNewName(const History& history, Ending ending, const Bookmark& bookmark) {
  const std::time_t now = std::time(nullptr);
  char date[32];
  std::strftime(date, sizeof date, "%Y%m%d-%H%M%S", std::localtime(&now));
  const std::string stem = "capture-" + std::string(date) + "-frame" + std::to_string(history.Frame());
  std::string name = stem + ".statescope";
  std::error_code ignored;
  for (int copy = 2; std::filesystem::exists(name, ignored); ++copy)
    name = stem + "-" + std::to_string(copy) + ".statescope";
  const Result result = CaptureWriter(name).Write(history, ending, bookmark).Commit();
  return result ? Result(true, "Saved " + name) : result;
}

}  // namespace statescope::detail
