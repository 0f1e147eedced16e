#include "overlay/paint.hpp"

#include <cfloat>

#include "base/strings.hpp"

namespace statescope::detail {
namespace {

// The colours are all light, so that dark text can be read on each of them in any style.
constexpr ImU32 kStateColours[Names::kColours] = {
    IM_COL32(122, 180, 226, 255), IM_COL32(232, 198, 112, 255), IM_COL32(240, 140, 124, 255),
    IM_COL32(126, 203, 166, 255), IM_COL32(184, 158, 230, 255), IM_COL32(234, 166, 100, 255),
    IM_COL32(108, 204, 204, 255), IM_COL32(232, 152, 196, 255), IM_COL32(164, 210, 122, 255),
    IM_COL32(226, 226, 150, 255), IM_COL32(150, 164, 240, 255), IM_COL32(204, 230, 244, 255)};

bool IsDarkStyle() {
  const ImVec4& text = ImGui::GetStyleColorVec4(ImGuiCol_Text);
  return text.x + text.y + text.z > 1.5F;
}

float Measure(std::string_view text, float size, float most, const char** rest) {
  return ImGui::GetFont()->CalcTextSizeA(size, most, 0, text.data(), text.data() + text.size(), rest).x;
}

// Returns Printable(text). Nearly every text is plain, and then needs no copy.
std::string_view ToShow(std::string_view text, std::string& copy) {
  if (!text.empty() && IsPlain(text)) return text;
  return copy = Printable(text);
}

ImU32 Darkened(ImU32 bright) {
  const ImVec4 parts = ImGui::ColorConvertU32ToFloat4(bright);
  return ImGui::ColorConvertFloat4ToU32({parts.x * 0.5F, parts.y * 0.5F, parts.z * 0.5F, 1});
}

}  // namespace

TextObserver g_text_observer = nullptr;

ImU32 colour::Warning() { return IsDarkStyle() ? IM_COL32(242, 184, 64, 255) : IM_COL32(156, 88, 0, 255); }
ImU32 colour::Link() { return IsDarkStyle() ? IM_COL32(134, 180, 240, 255) : IM_COL32(20, 88, 180, 255); }
ImU32 colour::Backdrop() { return IsDarkStyle() ? IM_COL32(22, 24, 31, 255) : IM_COL32(244, 244, 244, 255); }
ImU32 colour::OfState(const Names& names, StateId state) { return kStateColours[names.States()[state].colour]; }
ImU32 colour::Shaded(ImU32 colour) {
  const ImVec4 parts = ImGui::ColorConvertU32ToFloat4(colour);
  return ImGui::ColorConvertFloat4ToU32({parts.x * 0.72F, parts.y * 0.72F, parts.z * 0.72F, parts.w});
}

ImU32 colour::Faded(ImU32 colour, float alpha) {
  return (colour & ~IM_COL32_A_MASK) | static_cast<ImU32>(alpha * 255) << IM_COL32_A_SHIFT;
}

float TextWidth(std::string_view text, float size) {
  std::string copy;
  return std::ceil(Measure(ToShow(text, copy), size > 0 ? size : ImGui::GetFontSize(), FLT_MAX, nullptr));
}

float SteadyWidth(std::string text) {
  for (char& letter : text) letter = letter >= '1' && letter <= '9' ? '0' : letter;
  return TextWidth(text);
}

Box PaintText(ImDrawList* draw, Box box, std::string_view text, ImU32 colour, Align align, float size) {
  if (text.empty() || box.Width() <= 0 || !HasVertexRoom(draw)) return box.Between(box.left, box.left);
  if (size <= 0) size = ImGui::GetFontSize();
  std::string copy;
  std::string_view shown = ToShow(text, copy);
  const char* rest = nullptr;
  float width = Measure(shown, size, box.Width() + 1, &rest);
  if (rest != shown.data() + shown.size()) {
    const float dots = Measure("...", size, FLT_MAX, nullptr);
    width = Measure(shown, size, box.Width() + 1 - dots, &rest) + dots;
    if (rest == shown.data()) return box.Between(box.left, box.left);
    shown = copy = std::string(shown.data(), rest) + "...";
  }
  const float slack = align == Align::Left ? 0 : (box.Width() - width) / (align == Align::Centre ? 2.0F : 1.0F);
  const ImVec2 at{std::floor(box.left + slack), std::floor(box.Centre().y - size / 2)};
  draw->AddText(ImGui::GetFont(), size, at, colour, shown.data(), shown.data() + shown.size());
  if (g_text_observer != nullptr) g_text_observer(shown, {at.x, at.y, at.x + width, at.y + size});
  return box.Between(at.x, at.x + width);
}

std::string Abridged(std::string_view name, float width) {
  constexpr std::string_view kDots = "..";
  const std::string text = Printable(name);
  const float size = ImGui::GetFontSize();
  const auto start_that_fits = [&](std::string_view part, float room) {
    const char* rest = part.data();
    if (room > 0) Measure(part, size, room, &rest);
    return part.substr(0, static_cast<std::size_t>(rest - part.data()));
  };
  const std::string_view whole = text;
  const float room = width - TextWidth(kDots);
  // Keep everything from the first number on. If even that is too long, keep its start, as in "#3's G..".
  const std::size_t number = std::min(whole.find_first_of("#0123456789"), whole.size());
  std::string_view end = whole.substr(number);
  if (TextWidth(end) > room && end.size() > 1 && end[0] == '#') {
    if (TextWidth(end) <= width) return std::string(end);
    return std::string(start_that_fits(end, room)).append(kDots);
  }
  if (end.empty() || TextWidth(end) > room)
    end = whole.substr(std::min(whole.size(), start_that_fits(whole, TextWidth(whole) - room / 2).size()));
  std::string_view start = start_that_fits(whole.substr(0, whole.size() - end.size()), room - TextWidth(end));
  return std::string(start).append(kDots).append(end);
}

std::string WithoutMiddle(std::string_view line, float width) {
  constexpr std::string_view kDots = "..";
  constexpr std::string_view kNameLetters = "_0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
  std::string text = Printable(line);
  for (std::size_t colons = text.find("::"); colons != std::string::npos && TextWidth(text) > width;) {
    const std::size_t start = std::string_view(text).substr(0, colons).find_last_not_of(kNameLetters) + 1;
    if (start != colons) text.erase(start, colons + 2 - start);
    colons = text.find("::", start != colons ? start : colons + 2);
  }
  if (TextWidth(text) <= width) return text;
  const auto bytes_within = [&](float room) {
    const char* rest = text.data();
    if (room > 0) Measure(text, ImGui::GetFontSize(), room, &rest);
    return static_cast<std::size_t>(rest - text.data());
  };
  const float room = width - TextWidth(kDots);
  const std::string end = text.substr(bytes_within(TextWidth(text) - room / 3));
  return text.substr(0, bytes_within(room - TextWidth(end))).append(kDots).append(end);
}

std::string_view WithoutPrefixToFit(const Names& names, StateId state, std::string_view label, float width) {
  return TextWidth(label) <= width ? label : WithoutCommonPrefix(names, state, label);
}

float ChipWidth(std::string_view name) { return TextWidth(name) + 2 * Em(0.4F); }

Box PaintChip(ImDrawList* draw, Box box, const Names& names, StateId state, Chip style, std::string_view label) {
  if (state == 0 || box.Width() < Em() || !HasVertexRoom(draw)) return {};
  std::string name(label.empty() ? names.NameOf(state) : label);

  float width = ChipWidth(name);
  if (width > box.Width() + 1) {
    // If a nested state's path does not fit, only its last part is shown.
    if (label.empty() && names.States()[state].parent != 0) name = "../" + std::string(names.LeafOf(state));
    name = std::string(WithoutPrefixToFit(names, state, name, box.Width() + 1 - 2 * Em(0.4F)));
    width = ChipWidth(name);
  }
  const Box chip =
      box.Between(box.left, std::min(box.right, box.left + width)).Inset(0, std::floor((box.Height() - Em(1.25F)) / 2));
  ImU32 ink = colour::kOnState;
  if (style == Chip::Filled) {
    draw->AddRectFilled(chip.Min(), chip.Max(), colour::OfState(names, state), Em(0.25F));
  } else {
    ink = IsDarkStyle() ? colour::OfState(names, state) : Darkened(colour::OfState(names, state));
    compat::StrokeRect(draw, chip.Min(), chip.Max(), ink, Em(0.25F), Hairline());
  }
  // A name that does not fit takes most of the padding before it loses letters.
  const bool is_tight = width > chip.Width() + 1;
  PaintText(draw, chip.Inset(Em(is_tight ? 0.1F : 0.4F), 0), name, ink, is_tight ? Align::Centre : Align::Left);
  return chip;
}

void PaintWarningSign(ImDrawList* draw, ImVec2 centre) {
  const float size = Em(0.38F);
  draw->AddTriangleFilled({centre.x, centre.y - size}, {centre.x + size, centre.y + size * 0.8F},
                          {centre.x - size, centre.y + size * 0.8F}, colour::Warning());
}

void PaintDisclosure(ImDrawList* draw, ImVec2 centre, bool open) {
  const float size = Em(0.25F);
  const auto corner = [&](float along, float across) {
    return open ? ImVec2{centre.x - across * size, centre.y + along * size}
                : ImVec2{centre.x + along * size, centre.y + across * size};
  };
  draw->AddTriangleFilled(corner(1, 0), corner(-0.7F, 1), corner(-0.7F, -1), colour::Dim());
}

}  // namespace statescope::detail
