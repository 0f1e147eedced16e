#include "cli/output.hpp"

#include <fstream>
#include <iostream>

#include "captures/format.hpp"
#include "captures/replacement.hpp"

namespace statescope::detail {
namespace {

namespace fs = std::filesystem;
using Writer = std::function<void(std::ostream&)>;

// A stream buffer over an os::File. The file remembers its first error, which Replacement reports.
class FileBuffer : public std::streambuf {
 public:
  explicit FileBuffer(os::File& file) : m_file(file) { setp(m_block.data(), m_block.data() + m_block.size()); }

 private:
  int sync() override {
    const auto size = static_cast<std::size_t>(pptr() - pbase());
    m_file.Write(m_written, {pbase(), size});
    m_written += size;
    setp(pbase(), epptr());
    return m_file.Error() ? -1 : 0;
  }
  int_type overflow(int_type letter) override {
    return sync() == 0 ? sputc(traits_type::to_char_type(letter)) : traits_type::eof();
  }

  os::File& m_file;
  std::string m_block = std::string(std::size_t{1} << 16, '\0');
  std::uint64_t m_written = 0;
};

[[noreturn]] void Fail(const std::string& name, const std::string& cause) {
  throw std::runtime_error(name + ": " + cause);
}

// Whether the path names an open descriptor, as /dev/stdout and /dev/fd/3 do. Such a path must not be replaced, even if
// the shell has a regular file open behind it.
bool NamesADescriptor(const fs::path& path) {
  std::error_code ignored;
  const fs::path folder = fs::absolute(path, ignored).parent_path();
  return fs::equivalent(folder, "/dev", ignored) || fs::equivalent(folder, "/dev/fd", ignored);
}

void Append(const std::string& name, const fs::path& path, const Writer& write) {
  std::ofstream out(path, std::ios::binary | std::ios::app);
  if (out) write(out);
  if (!out.flush()) Fail(name, std::generic_category().message(errno));
}

void Replace(const std::string& name, const Writer& write) {
  Replacement replacement(name, MayReplace::AnyButACapture);
  if (os::File* const file = replacement.NewFile()) {
    FileBuffer buffer(*file);
    std::ostream out(&buffer);
    write(out);
    if (!out.flush() && !file->Error()) Fail(name, "the export could not be completed");
    file->Flush();
  }
  if (const Result result = replacement.Commit(Replacement::Old::Discard); !result)
    throw std::runtime_error(result.message());
}

}  // namespace

void WriteOutput(const std::string& path, const Writer& write) {
  if (path.empty() || path == "-") return write(std::cout);
  const fs::path target = os::PathFromUtf8(path);
  std::error_code ignored;
  const fs::file_status old = fs::status(target, ignored);
  if (!fs::exists(old) || (fs::is_regular_file(old) && !NamesADescriptor(target))) return Replace(path, write);
  if (fs::is_regular_file(old) && os::File(target, os::File::Mode::Read).Read(0, kMagic.size()) == kMagic)
    Fail(path, "this is a capture, which an export would destroy; give another name");
  Append(path, target, write);
}

}  // namespace statescope::detail
