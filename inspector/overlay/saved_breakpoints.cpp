#include "overlay/saved_breakpoints.hpp"

#include "base/os.hpp"
#include "base/strings.hpp"
#include "overlay/compat.hpp"

namespace statescope::detail {
namespace {

constexpr const char* kHandler = "Statescope";
constexpr std::string_view kHeading = "[Statescope][Breakpoints]";

// ImGui writes its file as it shuts down, when the session may be gone, so the lines are kept here.
struct Saved {
  std::string lines;
  bool is_unread = false;
};

Saved& TheSaved() {
  static auto* const saved = new Saved;
  return *saved;
}

// ImGui has read its file before the overlay first draws, and has skipped the section that it did not know.
std::string ReadOwnSection() {
  constexpr std::size_t kLargestFile = 16 << 20;
  const char* const path = ImGui::GetIO().IniFilename;
  if (path == nullptr) return {};
  os::File file(os::PathFromUtf8(path), os::File::Mode::Read);
  const std::string ini = file.Read(0, static_cast<std::size_t>(std::min<std::uint64_t>(file.Size(), kLargestFile)));
  const std::size_t heading = ini.find(kHeading);
  if (heading == std::string::npos) return {};
  const std::size_t start = heading + kHeading.size();
  return ini.substr(start, ini.find("\n[", start) - start);
}

void Register() {
  compat::SettingsHandler handler;
  handler.TypeName = kHandler;
  handler.ReadOpenFn = [](ImGuiContext*, compat::SettingsHandler*, const char*) -> void* {
    return &(TheSaved() = {{}, true});
  };
  handler.ReadLineFn = [](ImGuiContext*, compat::SettingsHandler*, void*, const char* line) {
    TheSaved().lines.append(line).append("\n");
  };
  handler.WriteAllFn = [](ImGuiContext*, compat::SettingsHandler*, ImGuiTextBuffer* out) {
    if (!TheSaved().lines.empty()) out->append((std::string(kHeading) + "\n" + TheSaved().lines + "\n").c_str());
  };
  compat::AddSettingsHandler(handler);
  TheSaved() = {ReadOwnSection(), true};
}

}  // namespace

void SyncSavedBreakpoints(Controls& controls, bool is_new_session) {
  if (!compat::HasSettingsHandler(kHandler)) Register();
  Saved& saved = TheSaved();
  if (std::exchange(saved.is_unread, false) || is_new_session) {
    for (std::string_view rest = saved.lines; !rest.empty();) {
      const std::string_view line = rest.substr(0, rest.find('\n'));
      rest.remove_prefix(std::min(rest.size(), line.size() + 1));
      if (const std::optional<Breakpoint> breakpoint = Breakpoint::FromLine(line)) {
        controls.AddBreakpoint(*breakpoint);
      } else if (!Trimmed(line).empty()) {
        Warn("ImGui's ini file has a line that is no breakpoint, and it is ignored: " +
             std::string(Cut(Trimmed(line))));
      }
    }
  }
  std::string lines;
  for (const Breakpoint& breakpoint : controls.breakpoints.list) {
    if (breakpoint.origin == Origin::Overlay) lines += breakpoint.ToLine() + "\n";
  }
  if (lines == saved.lines) return;
  saved.lines = std::move(lines);
  compat::MarkSettingsChanged();
}

}  // namespace statescope::detail
