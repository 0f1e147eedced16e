// Each breakpoint is saved as the name of a window that is never shown. ImGui keeps such entries through any run,
// whether it loads settings from a file or from memory. Unlike a settings handler, they leave ImGui no pointer into a
// module that may unload.
#include "overlay/saved_breakpoints.hpp"

#include "base/os.hpp"
#include "base/strings.hpp"
#include "overlay/compat.hpp"

namespace statescope::detail {
namespace {

constexpr std::string_view kPrefix = "Statescope breakpoint: ";

// Release 1.0 wrote a section of its own, which ImGui skips.
void ImportOldSection() {
  constexpr std::size_t kLargestFile = 16 << 20;
  constexpr std::string_view kHeading = "[Statescope][Breakpoints]";
  const char* const path = ImGui::GetIO().IniFilename;
  if (path == nullptr) return;
  os::File file(os::PathFromUtf8(path), os::File::Mode::Read);
  const std::string ini = file.Read(0, static_cast<std::size_t>(std::min<std::uint64_t>(file.Size(), kLargestFile)));
  const std::size_t heading = ini.find(kHeading);
  if (heading == std::string::npos) return;
  const std::size_t start = heading + kHeading.size();
  for (std::string_view rest = std::string_view(ini).substr(start, ini.find("\n[", start) - start); !rest.empty();) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(rest.size(), line.size() + 1));
    const std::optional<Breakpoint> breakpoint = Breakpoint::FromLine(line);
    if (!Trimmed(line).empty())
      compat::AddSavedWindow(std::string(kPrefix).append(breakpoint ? breakpoint->ToLine() : Trimmed(line)).c_str());
  }
}

template <class Visit>
void ForEachSavedLine(Visit&& visit) {
  compat::ForEachSavedWindow([&](ImGuiWindowSettings& settings) {
    const std::string_view name = settings.GetName();
    if (name.substr(0, kPrefix.size()) == kPrefix) visit(std::string(name.substr(kPrefix.size())), settings);
  });
}

}  // namespace

void SavedBreakpoints::Sync(CurrentGame& game) {
  if (!std::exchange(m_has_imported, true)) ImportOldSection();
  ForEachSavedLine([&](const std::string& line, ImGuiWindowSettings& /*settings*/) {
    if (!m_known_lines.insert(line).second) return;
    if (const std::optional<Breakpoint> breakpoint = Breakpoint::FromLine(line)) return game.AddBreakpoint(*breakpoint);
    Warn("ImGui's ini file has a line that is no breakpoint, and it is ignored: " + std::string(Cut(line)));
  });

  std::set<std::string> unsaved;
  for (const Breakpoint& breakpoint : game.OverlayBreakpoints()) unsaved.insert(breakpoint.ToLine());
  m_known_lines.insert(unsaved.begin(), unsaved.end());
  ForEachSavedLine([&](const std::string& line, ImGuiWindowSettings& settings) {
    if (unsaved.erase(line) == 0) compat::RemoveSavedWindow(settings);
  });
  for (const std::string& line : unsaved) compat::AddSavedWindow((std::string(kPrefix) + line).c_str());
}

}  // namespace statescope::detail
