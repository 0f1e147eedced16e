// The viewer's panels in a web page. The page's scripts drive it: main.ts owns the loop, the files and the messages.
#include <map>
#include <optional>

#include "base/strings.hpp"
#include "viewer/capture_view.hpp"
#include "web/exported.hpp"
#include "web/screen.hpp"

namespace statescope::web {
namespace {

std::optional<Screen> g_screen;
// Follow() is never called on this view, since a file cannot change here and following would need a thread.
std::optional<detail::CaptureView> g_view;
std::map<std::pair<std::string, int>, detail::Excerpt> g_excerpts;
std::string g_copied;

// Keeps a text alive for the script. It stays valid until the next call, by which time the script has copied it.
const char* Returned(std::string text) {
  static std::string kept;
  kept = std::move(text);
  return kept.c_str();
}

detail::Excerpt FindExcerpt(std::string_view file, int line) {
  const auto found = g_excerpts.find({detail::Printable(file), line});
  if (found != g_excerpts.end()) return found->second;
  return {0,
          {},
          g_excerpts.empty() ? "This page has no source for this capture. An export with --with-source has."
                             : "That line was not found when this page was exported."};
}

}  // namespace

STATESCOPE_FOR_PAGE void Start() {
  g_screen.emplace();
  ImGui::GetIO().SetClipboardTextFn = [](void* /*data*/, const char* text) { g_copied = text; };
  detail::SourcePopup::TakeExcerptsFrom(FindExcerpt);
}

// Returns why that file cannot be shown, or nothing.
STATESCOPE_FOR_PAGE const char* Open(const char* path) {
  g_excerpts.clear();
  return Returned(detail::Printable(g_view.emplace(path).Fault()));
}

// Each line of the text ends in a line feed.
STATESCOPE_FOR_PAGE void AddExcerpt(const char* file, int line, int first_line, const char* text) {
  detail::Excerpt& excerpt = g_excerpts[{file, line}] = {first_line, {}, {}};
  for (std::string_view rest = text; !rest.empty();) {
    excerpt.lines.emplace_back(rest.substr(0, rest.find('\n')));
    rest.remove_prefix(std::min(rest.size(), excerpt.lines.back().size() + 1));
  }
}

// Builds one frame of the panels, which Present then shows.
STATESCOPE_FOR_PAGE void Step() {
  g_screen->NewFrame();
  detail::BeginViewerWindow();
  if (g_view) g_view->Draw();
  ImGui::End();
  ImGui::Render();
}

STATESCOPE_FOR_PAGE void Present() { g_screen->Present(); }
STATESCOPE_FOR_PAGE void RenewGraphics() { g_screen->RenewGraphics(); }
STATESCOPE_FOR_PAGE bool Resize(float width, float height, float scale) {
  return g_screen->Resize({width, height}, scale);
}
STATESCOPE_FOR_PAGE const char* TakeCopiedText() { return Returned(std::exchange(g_copied, {})); }

STATESCOPE_FOR_PAGE int WantedLetter() { return g_screen->letters.Wanted(); }
STATESCOPE_FOR_PAGE int LetterHeight() { return g_screen->letters.Height(); }
STATESCOPE_FOR_PAGE void SupplyLetter(int code, int width, const unsigned char* alphas) {
  g_screen->letters.Supply(static_cast<ImWchar>(code), width, alphas);
}

}  // namespace statescope::web
