#include "overlay/screen.hpp"

namespace test {
namespace {

std::vector<Screen::Shown>* g_texts = nullptr;
std::string* g_clipboard = nullptr;

void FeedKey(ImGuiKey key, bool down) {
#if IMGUI_VERSION_NUM < 18700
  ImGui::GetIO().KeysDown[ImGui::GetIO().KeyMap[key]] = down;
#else
  ImGui::GetIO().AddKeyEvent(key, down);
#endif
}

}  // namespace

void SetVariable(const char* name, const std::string& value) {
#ifdef _WIN32
  _putenv_s(name, value.c_str());
#else
  value.empty() ? unsetenv(name) : setenv(name, value.c_str(), 1);
#endif
}

Screen::Screen(Options options) : m_options(std::move(options)) {
  SetVariable("STATESCOPE_EDITOR", "off");  // No click may start a real one.
  ImGui::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.DisplaySize = m_options.size;
  io.IniFilename = m_options.ini_file.empty() ? nullptr : m_options.ini_file.c_str();
  ImFontConfig font;
  font.SizePixels = 13 * m_options.scale;
  io.Fonts->AddFontDefault(&font);
  unsigned char* pixels = nullptr;
  int width = 0;
  io.Fonts->GetTexDataAsAlpha8(&pixels, &width, &width);
  ImGui::GetStyle().ScaleAllSizes(m_options.scale);
#if IMGUI_VERSION_NUM < 18700
  // As real backends do, so that a key's number is not its index.
  for (int key = 0; key < ImGuiKey_COUNT; ++key) io.KeyMap[key] = 300 + key;
#endif
#if IMGUI_VERSION_NUM < 19110
  io.SetClipboardTextFn = [](void*, const char* text) { *g_clipboard = text; };
#else
  ImGui::GetPlatformIO().Platform_SetClipboardTextFn = [](ImGuiContext*, const char* text) { *g_clipboard = text; };
#endif
  g_clipboard = &clipboard;
  g_texts = &m_texts;
  detail::g_text_observer = [](std::string_view text, detail::Box box) {
    // Labels in the world are drawn outside every window.
    const ImGuiWindow& window = *ImGui::GetCurrentWindowRead();
    const ImDrawList& draw = *window.DrawList;
    const bool is_clipped = !window.IsFallbackWindow &&
                            (box.Centre().y < draw.GetClipRectMin().y || box.Centre().y > draw.GetClipRectMax().y);
    if (!is_clipped) g_texts->push_back({std::string(text), box, detail::compat::RootWindowId()});
  };
  ui = [] {
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
    ShowInspector();
  };
}

Screen::~Screen() {
  detail::g_text_observer = nullptr;
  SetKey(Shortcut::PreviousChange, kNoKey);
  SetKey(Shortcut::NextChange, kNoKey);
  ImGui::DestroyContext();
}

void Screen::Draw(int frames) {
  for (int i = 0; i < frames; ++i) {
    if (game) game();
    m_texts.clear();
    ImGui::GetIO().DeltaTime = 1.0F / 60;
    for (const auto& [button, down] : m_pad) detail::compat::FeedPadButton(button, down);
    ImGui::NewFrame();
    ui();
    ImGui::Render();
    const ImDrawData& data = *ImGui::GetDrawData();
    for (int list = 0; list < data.CmdListsCount; ++list)
      m_most_vertices = std::max(m_most_vertices, data.CmdLists[list]->VtxBuffer.Size);
  }
}

std::string Screen::AllText() const {
  std::string all;
  for (const Shown& shown : m_texts) all += shown.text + "\n";
  return all;
}

detail::Box Screen::Find(const std::string& start, int index) const {
  for (const Shown& shown : m_texts) {
    if (shown.text.compare(0, start.size(), start) == 0 && index-- == 0) return shown.box;
  }
  ADD_FAILURE() << "\"" << start << "\" is not on the screen, which has:\n" << AllText();
  return {};
}

void Screen::Move(ImVec2 to) {
#if IMGUI_VERSION_NUM < 18700
  ImGui::GetIO().MousePos = to;
#else
  ImGui::GetIO().AddMousePosEvent(to.x, to.y);
#endif
  Draw(2);
}

void Screen::Hold(bool down, ImGuiMouseButton button) {
#if IMGUI_VERSION_NUM < 18700
  ImGui::GetIO().MouseDown[button] = down;
#else
  ImGui::GetIO().AddMouseButtonEvent(button, down);
#endif
  Draw();
}

void Screen::Click(ImVec2 at, ImGuiMouseButton button) {
  Move(at);
  Hold(true, button);
  Hold(false, button);
  Draw(3);
}

void Screen::Drag(ImVec2 from, ImVec2 to) {
  Move(from);
  Hold(true);
  Move(to);
  Hold(false);
  Draw();
}

void Screen::Wheel(float notches) {
#if IMGUI_VERSION_NUM < 18700
  ImGui::GetIO().MouseWheel = notches;
#else
  ImGui::GetIO().AddMouseWheelEvent(0, notches);
#endif
  Draw(2);
}

void Screen::Press(ImGuiKey key) {
  HoldKey(key, true);
  HoldKey(key, false);
  Draw(2);
}

void Screen::HoldKey(ImGuiKey key, bool down) {
  FeedKey(key, down);
  Draw();
}

void Screen::BindArrows() {
  SetKey(Shortcut::PreviousChange, ImGuiKey_LeftArrow);
  SetKey(Shortcut::NextChange, ImGuiKey_RightArrow);
}

void Screen::HoldOnPad(detail::compat::PadButton button, bool down) {
  ImGui::GetIO().BackendFlags |= ImGuiBackendFlags_HasGamepad;
  m_pad[button] = down;
  Draw();
}

void Screen::PressOnPad(detail::compat::PadButton button) {
  HoldOnPad(button, true);
  HoldOnPad(button, false);
  Draw(2);
}

void Screen::Type(const char* text) {
  ImGui::GetIO().AddInputCharactersUTF8(text);
  Draw(3);
}

}  // namespace test
