#include "cli/empty_page.hpp"

#include <stdexcept>

#include "base/os.hpp"

namespace statescope::detail {
namespace {

namespace fs = std::filesystem;

constexpr const char* kPageName = "statescope-viewer.html";
// The marker includes the version. A page of another version might not read this capture, and only its recipient would
// find out.
constexpr std::string_view kPlaceForCapture = "<!-- statescope " STATESCOPE_VERSION " puts a capture here -->";

std::string HowToGetThePage(const fs::path& program_folder) {
  return "run `inspector/package html` in Statescope's checkout, or copy " + std::string(kPageName) +
         " from a package of this version to " + os::Utf8FromPath(program_folder);
}

}  // namespace

EmptyPage ReadEmptyPage() {
  const fs::path program_folder = os::ProgramPath().parent_path();
  for (const char* way : {".", STATESCOPE_TO_INSTALLED, STATESCOPE_TO_PACKAGES}) {
    const fs::path path = (program_folder / os::PathFromUtf8(way) / kPageName).lexically_normal();
    std::error_code ignored;
    if (!fs::is_regular_file(path, ignored)) continue;
    os::File file(path, os::File::Mode::Read);
    const std::string text = file.Read(0, static_cast<std::size_t>(file.Size()));
    if (file.Error()) throw std::runtime_error(os::Utf8FromPath(path) + ": " + file.Error().message());
    const std::size_t place = text.find(kPlaceForCapture);
    if (place == std::string::npos) {
      throw std::runtime_error(os::Utf8FromPath(path) + ": this is not the empty page of statescope " +
                               STATESCOPE_VERSION + "; " + HowToGetThePage(program_folder));
    }
    return {text.substr(0, place), text.substr(place + kPlaceForCapture.size())};
  }
  throw std::runtime_error("html needs the viewer's web page, which this build lacks; " +
                           HowToGetThePage(program_folder));
}

}  // namespace statescope::detail
