#include "captures/replacement.hpp"

#include <atomic>

namespace statescope::detail {

namespace fs = std::filesystem;

Replacement::Replacement(std::string_view path) : m_given_path(path) { m_fault = Prepare(path); }

Replacement::~Replacement() {
  m_file.reset();
  std::error_code ignored;
  if (!m_temporary.empty()) fs::remove(m_temporary, ignored);
}

std::string Replacement::Prepare(std::string_view path) {
  if (path.empty()) return "the path is empty";
  if (path.find('\0') != std::string_view::npos) return "the path has a null character";
  std::error_code error;
  // Through any link, so that the link stays one.
  m_target = fs::weakly_canonical(fs::absolute(os::PathFromUtf8(path), error), error);
  if (error) return error.message();
  const fs::file_status status = fs::status(m_target, error);
  if (fs::is_directory(status)) return "this is a folder; give a file's name";
  if (fs::exists(status) && !fs::is_regular_file(status)) return "not a regular file";
  if (!fs::is_directory(m_target.parent_path(), error)) return "its folder does not exist";
  if (fs::exists(status) && os::File(m_target, os::File::Mode::Read).IsClaimed())
    return "a running game is recording to this file";

  static std::atomic<unsigned> count{0};
  m_temporary =
      m_target.parent_path() / (".statescope-" + std::to_string(os::ProcessId()) + "-" + std::to_string(count++));
  fs::remove(m_temporary, error);  // A killed process of the same id may have left it.
  m_file.emplace(m_temporary, os::File::Mode::CreateNew);
  return {};
}

Result Replacement::Commit(Old old) {
  std::error_code error = m_file ? m_file->Error() : std::error_code();
  if (m_file && !error && old == Old::KeepAsPrevious && fs::exists(m_target, error)) {
    fs::path previous = m_target;
    previous.replace_extension() += ".previous";
    fs::rename(m_target, previous += m_target.extension(), error);
  }
  if (m_file && !error) fs::rename(m_temporary, m_target, error);
  if (!m_file || error)
    return {false, (m_given_path.empty() ? "" : m_given_path + ": ") + (m_file ? error.message() : m_fault)};
  m_temporary.clear();
  return {true, {}};
}

}  // namespace statescope::detail
