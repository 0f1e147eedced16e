#include "window/look.hpp"

#include <imgui.h>
#include <stb_truetype.h>

#include <cmath>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <stdexcept>
#include <vector>

namespace statescope::app {
namespace {

constexpr float kFontPixels = 16;

std::string FirstInstalled(std::initializer_list<const char*> paths) {
  for (const char* path : paths) {
    std::error_code ignored;
    if (std::filesystem::is_regular_file(path, ignored)) return path;
  }
  return {};
}

// Before 1.92, ImGui loads only the glyphs that it is told to.
const ImWchar* GlyphRanges() {
  // Latin, Greek, Cyrillic, punctuation, arrows and shapes. third_party/font.cmake has the same list.
  static constexpr ImWchar kRanges[] = {0x20, 0x24F, 0x370, 0x52F, 0x2010, 0x205E, 0x2190, 0x21FF, 0x25A0, 0x25FF, 0};
  return kRanges;
}

const ImWchar* JapaneseRanges() {
#if IMGUI_VERSION_NUM < 19200
  return ImGui::GetIO().Fonts->GetGlyphRangesJapanese();
#else
  return nullptr;
#endif
}

void AddOwnFont(ImFontConfig config, [[maybe_unused]] float scale) {
  ImFontAtlas& fonts = *ImGui::GetIO().Fonts;
#ifdef STATESCOPE_EMBEDDED_FONT
  // It is not const, since ImGui takes a plain pointer.
  static unsigned char font[] = {
#include "embedded_font.inc"
  };
  config.FontDataOwnedByAtlas = false;
  fonts.AddFontFromMemoryTTF(font, sizeof font, config.SizePixels, &config, GlyphRanges());
#else
  const std::string installed =
      FirstInstalled({"/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf", "/usr/share/fonts/TTF/DejaVuSans.ttf",
                      "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf", "C:/Windows/Fonts/segoeui.ttf"});
  if (installed.empty()) {
    config.SizePixels = std::round(13 * scale);
    fonts.AddFontDefault(&config);
  } else {
    fonts.AddFontFromFileTTF(installed.c_str(), config.SizePixels, &config, GlyphRanges());
  }
#endif
}

void LoadFonts(const std::string& chosen, float scale) {
  ImFontAtlas& fonts = *ImGui::GetIO().Fonts;
  // A font with these glyphs is larger than the whole program, so the system's is used.
  const std::string japanese = FirstInstalled(
      {"/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc", "/usr/share/fonts/noto-cjk/NotoSansCJK-Regular.ttc",
       "/usr/share/fonts/opentype/ipafont-gothic/ipag.ttf", "/usr/share/fonts/truetype/droid/DroidSansFallbackFull.ttf",
       "C:/Windows/Fonts/YuGothM.ttc", "C:/Windows/Fonts/meiryo.ttc", "C:/Windows/Fonts/msgothic.ttc"});
  ImFontConfig config;
  config.SizePixels = std::round(kFontPixels * scale);
  if (chosen.empty()) {
    AddOwnFont(config, scale);
  } else {
    fonts.AddFontFromFileTTF(chosen.c_str(), config.SizePixels, &config, GlyphRanges());
  }
  config.MergeMode = true;
  config.OversampleH = 1;
  if (!chosen.empty()) fonts.AddFontFromFileTTF(chosen.c_str(), config.SizePixels, &config, JapaneseRanges());
  // A font's size is its line height, which leaves Japanese glyphs small beside Latin ones, so they are enlarged.
  config.SizePixels = std::round(config.SizePixels * 1.2F);
  if (!japanese.empty()) fonts.AddFontFromFileTTF(japanese.c_str(), config.SizePixels, &config, JapaneseRanges());
}

void SetStyle(float scale) {
  ImGuiStyle& style = ImGui::GetStyle();
  style.WindowPadding = {10, 8};
  style.FramePadding = {9, 4};
  style.ItemSpacing = {6, 5};
  style.WindowRounding = 6;
  style.FrameRounding = 4;
  style.PopupRounding = 4;
  style.ScrollbarSize = 10;
  style.ScaleAllSizes(scale);

  const auto set = [&](std::initializer_list<ImGuiCol> roles, int red, int green, int blue) {
    for (const ImGuiCol role : roles) style.Colors[role] = ImColor(red, green, blue);
  };
  set({ImGuiCol_Text}, 226, 230, 238);
  set({ImGuiCol_TextDisabled}, 134, 142, 158);
  set({ImGuiCol_WindowBg, ImGuiCol_ScrollbarBg}, 23, 25, 32);
  set({ImGuiCol_PopupBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgCollapsed}, 30, 33, 43);
  set({ImGuiCol_FrameBg}, 43, 48, 62);
  set({ImGuiCol_Button, ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_TitleBgActive}, 45, 51, 67);
  set({ImGuiCol_Border, ImGuiCol_Separator}, 52, 57, 72);
  set({ImGuiCol_ButtonHovered}, 62, 71, 94);
  set({ImGuiCol_ButtonActive}, 56, 110, 182);
  set({ImGuiCol_Header, ImGuiCol_HeaderHovered}, 38, 62, 96);
}

}  // namespace

void CheckFont(const std::string& path) {
  constexpr std::uintmax_t kLargestFont = 256 << 20;
  constexpr std::size_t kHeaderBytes = 1 << 20;  // The most that a table directory can span.
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(std::filesystem::u8path(path), error);
  if (error) throw std::runtime_error(path + ": " + error.message());
  if (size > kLargestFont) throw std::runtime_error(path + ": over 256 MB, too large for a font");
  std::vector<unsigned char> bytes(size + kHeaderBytes);
  std::ifstream(std::filesystem::u8path(path), std::ios::binary)
      .read(reinterpret_cast<char*>(bytes.data()), static_cast<std::streamsize>(size));

  const auto number = [&](std::size_t at, int width) {
    std::uint64_t value = 0;
    for (int i = 0; i < width; ++i) value = value << 8 | bytes[at + static_cast<std::size_t>(i)];
    return value;
  };
  const int start = stbtt_GetFontOffsetForIndex(bytes.data(), 0);
  bool whole = start >= 0 && static_cast<std::uintmax_t>(start) + 12 < size;
  // stb_truetype trusts the offsets, so a cut-off download must be caught first.
  for (std::uint64_t table = 0; whole && table < number(static_cast<std::size_t>(start) + 4, 2); ++table) {
    const std::size_t entry = static_cast<std::size_t>(start) + 12 + 16 * table;
    whole = number(entry + 8, 4) + number(entry + 12, 4) <= size;
  }
  stbtt_fontinfo info;
  if (!whole || stbtt_InitFont(&info, bytes.data(), start) == 0)
    throw std::runtime_error(path + ": not a whole TrueType or OpenType font");
}

void ApplyLook(const std::string& font, float scale) {
  LoadFonts(font, scale);
  SetStyle(scale);
}

}  // namespace statescope::app
