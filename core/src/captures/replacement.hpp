#pragma once

#include <optional>
#include <statescope/capture.hpp>

#include "base/os.hpp"

namespace statescope::detail {

// A new file that is written beside its target and takes its place only when whole.
class Replacement {
 public:
  explicit Replacement(std::string_view path);
  Replacement(const Replacement&) = delete;
  Replacement& operator=(const Replacement&) = delete;
  ~Replacement();

  // Null if the path is no place for a file.
  os::File* NewFile() { return m_file ? &*m_file : nullptr; }

  enum class Old { Discard, KeepAsPrevious };
  // The file stays open.
  Result Commit(Old old);

 private:
  std::string Prepare(std::string_view path);

  std::string m_given_path;
  std::filesystem::path m_target;
  std::filesystem::path m_temporary;
  std::optional<os::File> m_file;
  std::string m_fault;
};

}  // namespace statescope::detail
