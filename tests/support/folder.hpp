#pragma once

#include <filesystem>
#include <fstream>
#include <random>
#include <sstream>
#include <string>

namespace test {

inline std::string ReadFile(const std::string& path) {
  std::ostringstream bytes;
  bytes << std::ifstream(std::filesystem::u8path(path), std::ios::binary).rdbuf();
  return bytes.str();
}

inline void WriteFile(const std::string& path, const std::string& bytes) {
  std::ofstream(std::filesystem::u8path(path), std::ios::binary) << bytes;
}

// A temporary folder, with a space and Japanese in its name.
class Folder {
 public:
  Folder() { std::filesystem::create_directory(m_path); }
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder() {
    std::error_code ignored;
    std::filesystem::remove_all(m_path, ignored);
  }

  std::string Path() const { return m_path.u8string(); }
  std::string operator/(const std::string& name) const { return Path() + "/" + name; }
  std::ptrdiff_t FileCount() const { return std::distance(std::filesystem::directory_iterator(m_path), {}); }

 private:
  std::filesystem::path m_path = std::filesystem::temp_directory_path() /
                                 std::filesystem::u8path("statescope 試験 " + std::to_string(std::random_device()()));
};

class WorkingIn {
 public:
  explicit WorkingIn(const Folder& folder) { std::filesystem::current_path(std::filesystem::u8path(folder.Path())); }
  WorkingIn(const WorkingIn&) = delete;
  WorkingIn& operator=(const WorkingIn&) = delete;
  ~WorkingIn() { std::filesystem::current_path(m_before); }

 private:
  std::filesystem::path m_before = std::filesystem::current_path();
};

}  // namespace test
