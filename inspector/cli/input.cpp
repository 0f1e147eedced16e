#include "cli/input.hpp"

#include <cstdio>
#include <filesystem>

#include "base/os.hpp"
#include "base/strings.hpp"
#include "captures/checkpoint.hpp"

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

namespace statescope::detail {
namespace {

Capture ReadFile(const std::string& path, std::string* kept) {
  Capture capture = OpenCapture(path);
  if (kept == nullptr || !capture.history) return capture;
  if (capture.ending == Ending::Running) {
    // The file is still changing, and a plain copy of it would read as a crash, so the History is encoded afresh.
    *kept = FileHeader(Layout::Saved) + EncodeHistory(*capture.history);
    return capture;
  }
  os::File file(os::PathFromUtf8(path), os::File::Mode::Read);
  *kept = file.Read(0, static_cast<std::size_t>(std::min(file.Size(), kMaxFileBytes)));
  return file.Error() ? Capture{nullptr, path + ": " + file.Error().message()} : capture;
}

Capture ReadStream(std::string* kept) {
#ifdef _WIN32
  _setmode(_fileno(stdin), _O_BINARY);
#endif
  std::string bytes;
  std::string block(std::size_t{1} << 16, '\0');
  while (const std::size_t count = std::fread(block.data(), 1, block.size(), stdin)) {
    if (bytes.size() + count > kMaxFileBytes) return {nullptr, "it is longer than the limit of 1 GiB"};
    bytes.append(block, 0, count);
    if (bytes.compare(0, kMagic.size(), kMagic) != 0) break;  // Stop early if this is not a capture.
  }
  if (std::ferror(stdin) != 0) return {nullptr, std::generic_category().message(errno)};
  Capture capture = ParseCapture(bytes);
  if (kept != nullptr) *kept = std::move(bytes);
  return capture;
}

Capture ReadStandardInput(std::string* kept) {
  // If the input is redirected from a file, read it as a file. Only that way can tell whether a recording's game still
  // runs.
  std::error_code ignored;
  if (std::filesystem::is_regular_file("/dev/stdin", ignored) && std::ftell(stdin) == 0) {
    if (Capture capture = ReadFile("/dev/stdin", kept); capture.fault.empty()) return capture;
  }
  Capture capture = ReadStream(kept);
  if (!capture.fault.empty()) capture.fault.insert(0, "standard input: ");
  return capture;
}

}  // namespace

Capture ReadInput(const std::string& path, std::string* bytes) {
  Capture capture = path == "-" ? ReadStandardInput(bytes) : ReadFile(path, bytes);
  if (!capture.history) throw std::runtime_error(capture.fault);
  if (capture.history->is_partial) Warn(capture.fault + "; this is a partial recovery");
  return capture;
}

}  // namespace statescope::detail
