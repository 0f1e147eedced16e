#include "overlay/widgets.hpp"

#include "base/strings.hpp"

namespace statescope::detail {
namespace {

Box LastItem() {
  return {ImGui::GetItemRectMin().x, ImGui::GetItemRectMin().y, ImGui::GetItemRectMax().x, ImGui::GetItemRectMax().y};
}

void Observe(std::string_view text) {
  if (g_text_observer != nullptr && ImGui::IsItemVisible())
    g_text_observer(text.substr(0, text.find("##")), LastItem());
}

void Write(std::string_view printable, ImU32 colour) {
  ImGui::PushStyleColor(ImGuiCol_Text, colour);
  ImGui::TextUnformatted(printable.data(), printable.data() + printable.size());
  ImGui::PopStyleColor();
  if (g_text_observer != nullptr && ImGui::IsItemVisible()) g_text_observer(printable, LastItem());
}

// Wraps the text at spaces only, since ImGui would also break "guard.cpp" at its dot. ImGui still breaks a word that is
// wider than a line.
void WriteWrapped(std::string text, ImU32 colour, float width) {
  const auto fits = [&](std::size_t from, std::size_t to) {
    return ImGui::CalcTextSize(text.data() + from, text.data() + to).x <= width;
  };
  std::size_t line = 0;
  for (std::size_t gap = text.find_first_of(" \n"); gap != std::string::npos;) {
    const std::size_t next_gap = text.find_first_of(" \n", gap + 1);
    if (text[gap] == '\n' || !fits(line, std::min(next_gap, text.size()))) {
      text[gap] = '\n';
      line = gap + 1;
    }
    gap = next_gap;
  }
  ImGui::PushTextWrapPos(ImGui::GetCursorPosX() + width + 2);
  Write(text, colour);
  ImGui::PopTextWrapPos();
}

// Makes the last item repeat while it is held. ImGui's own repeating button stays the active item, and many games
// ignore their keys while there is one. So this releases the item at once, and follows the mouse itself.
bool PressesWhileHeld(ImGuiID id) {
  static ImGuiID held = 0;
  if (!ImGui::IsMouseDown(ImGuiMouseButton_Left)) held = 0;
  if (ImGui::IsItemActive() && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
    compat::ReleaseActiveItem();
    held = id;
    return true;
  }
  return held == id && ImGui::IsItemHovered() && ImGui::IsMouseClicked(ImGuiMouseButton_Left, true);
}

}  // namespace

void Label(std::string_view text, ImU32 colour) { Write(Printable(text), colour); }

void LineLabel(std::string_view text, ImU32 colour, float most) {
  const float width = std::max(1.0F, std::min(TextWidth(text), most > 0 ? most : ImGui::GetContentRegionAvail().x));
  ImGui::Dummy({width, ImGui::GetFrameHeight()});
  PaintText(ImGui::GetWindowDrawList(), LastItem(), text, colour);
  if (width < TextWidth(text)) Hint(Printable(text));
}

void Paragraph(std::string_view text, ImU32 colour) {
  WriteWrapped(Printable(text), colour, std::max(Em(6), ImGui::GetContentRegionAvail().x - 2));
}

bool Link(std::string_view text) {
  Label(text, colour::Link());
  if (!ImGui::IsItemHovered()) return false;
  const Box box = LastItem();
  ImGui::GetWindowDrawList()->AddLine({box.left, box.bottom}, box.Max(), colour::Link(), Hairline());
  ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  return ImGui::IsMouseReleased(ImGuiMouseButton_Left);
}

void StateChip(const Names& names, StateId state) {
  ImGui::Dummy({std::min(ChipWidth(names.NameOf(state)), Em(24)), Em(1.25F)});
  PaintChip(ImGui::GetWindowDrawList(), LastItem(), names, state);
}

void Tooltip(std::string_view text) {
  if (text.empty() || !compat::BeginTooltip()) return;
  WriteWrapped(std::string(text), colour::Text(), std::min(Em(30), ImGui::GetIO().DisplaySize.x - Em(2)));
  ImGui::EndTooltip();
}

void Hint(std::string_view text) {
  if (ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) && !ImGui::IsItemActive()) Tooltip(text);
}

float ButtonWidth(const char* label) {
  return ImGui::CalcTextSize(label, nullptr, true).x + 2 * ImGui::GetStyle().FramePadding.x;
}

bool Button(const char* label, const ButtonOptions& options) {
  ImGui::BeginDisabled(!options.why_not.empty());
  ImGui::PushStyleColor(ImGuiCol_Button,
                        ImGui::GetStyleColorVec4(options.lit ? ImGuiCol_ButtonActive : ImGuiCol_Button));
  ImGui::PushStyleColor(ImGuiCol_ButtonHovered,
                        ImGui::GetStyleColorVec4(options.lit ? ImGuiCol_ButtonActive : ImGuiCol_ButtonHovered));
  if (options.ink != 0) ImGui::PushStyleColor(ImGuiCol_Text, options.ink);
  bool pressed = ImGui::Button(label, {options.width, 0});
  if (options.repeats && PressesWhileHeld(ImGui::GetID(label))) pressed = true;
  ImGui::PopStyleColor(options.ink != 0 ? 3 : 2);
  ImGui::EndDisabled();
  Observe(label);
  // After a press, the hint is hidden until the pointer leaves, since it would cover what the user is watching.
  static ImGuiID last_pressed = 0;
  const ImGuiID id = ImGui::GetID(label);
  if (pressed || (id == last_pressed && !ImGui::IsItemHovered())) last_pressed = pressed ? id : 0;
  if (id != last_pressed) Hint(options.why_not.empty() ? options.hint : options.why_not);
  return pressed;
}

bool ButtonInLine(const char* label, const ButtonOptions& options) {
  ContinueLine(options.width != 0 ? options.width : ButtonWidth(label));
  return Button(label, options);
}

bool Checkbox(const char* label, bool& value, std::string_view hint) {
  const bool changed = ImGui::Checkbox(label, &value);
  Observe(label);
  Hint(hint);
  return changed;
}

bool MenuEntry(std::string_view text, std::string_view why_not, ImU32 dot) {
  const float indent = Em(1.1F);
  const ImVec2 start = ImGui::GetCursorScreenPos();
  ImGui::PushID(static_cast<int>(ImGui::GetCursorPosY()));
  const bool chosen = ImGui::Selectable("##entry", false, why_not.empty() ? 0 : ImGuiSelectableFlags_Disabled);
  ImGui::PopID();
  const std::string shown = WithoutMiddle(text, Em(36));
  Hint(why_not.empty() && TextWidth(text) > Em(36) ? Printable(text) : std::string(why_not));
  ImGui::SameLine(0, 0);
  ImGui::SetCursorScreenPos(start);
  ImGui::Dummy({indent + TextWidth(shown), Em()});
  const Box box = LastItem();
  if (dot != 0) ImGui::GetWindowDrawList()->AddCircleFilled({box.left + Em(0.35F), box.Centre().y}, Em(0.28F), dot);
  PaintText(ImGui::GetWindowDrawList(), box.Between(box.left + indent, box.right), shown,
            colour::Text(why_not.empty() ? 1 : 0.45F));
  return chosen;
}

bool TextField(const char* id, const char* placeholder, std::string& text, float width) {
  char buffer[256] = {};
  text.copy(buffer, sizeof buffer - 1);
  ImGui::SetNextItemWidth(std::max(width, 1.0F));
  const bool changed = ImGui::InputTextWithHint(id, placeholder, buffer, sizeof buffer);
  Observe(placeholder);
  if (changed) text = buffer;
  return changed;
}

bool CompletingField(const char* id, const char* placeholder, std::string& text, float width,
                     ImGuiInputTextCallback on_key, void* data) {
  char buffer[kMaxTextBytes + 1] = {};
  text.copy(buffer, sizeof buffer - 1);
  ImGui::SetNextItemWidth(std::max(width, 1.0F));
  const bool was_typing = ImGui::GetIO().WantTextInput;
  const ImGuiInputTextFlags keys = ImGuiInputTextFlags_CallbackCompletion | ImGuiInputTextFlags_CallbackHistory;
  if (ImGui::InputTextWithHint(id, placeholder, buffer, sizeof buffer, on_key != nullptr ? keys : 0, on_key, data))
    text = buffer;
  Observe(placeholder);
  return was_typing && (ImGui::IsItemDeactivated() || ImGui::IsItemActive()) && compat::EnterPressed();
}

bool NumberField(const char* id, int& value, int lowest, int highest, float width) {
  char digits[12] = {};
  std::to_string(value).copy(digits, sizeof digits - 1);
  ImGui::SetNextItemWidth(width);
  if (!ImGui::InputText(id, digits, sizeof digits,
                        ImGuiInputTextFlags_CharsDecimal | ImGuiInputTextFlags_AutoSelectAll))
    return false;
  value = static_cast<int>(std::clamp<long long>(std::strtoll(digits, nullptr, 10), lowest, highest));
  return true;
}

float RestOfLine() {
  const float right = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x;
  return right - ImGui::GetItemRectMax().x - ImGui::GetStyle().ItemSpacing.x;
}

bool ContinueLine(float width) {
  const bool fits = width <= RestOfLine();
  if (fits) ImGui::SameLine();
  return fits;
}

void ContinueAtRight(float width) {
  const float slack = RestOfLine() - width;
  if (slack >= 0) ImGui::SameLine(0, ImGui::GetStyle().ItemSpacing.x + std::floor(slack));
}

Pane::Pane(const char* id, ImVec2 size, Scroll scroll) {
  const ImGuiWindowFlags fixed = ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;
  m_visible = compat::BeginChild(
      id, size, ImGuiWindowFlags_NoNavInputs | ImGuiWindowFlags_NoBackground | (scroll == Scroll::No ? fixed : 0));
}

float Divider(const char* id, Divides divides, float length) {
  const bool rows = divides == Divides::Rows;
  length = std::max(length, 1.0F);
  ImGui::InvisibleButton(id, rows ? ImVec2{length, DividerThickness()} : ImVec2{DividerThickness(), length});
  const bool engaged = ImGui::IsItemHovered() || ImGui::IsItemActive();
  if (engaged) ImGui::SetMouseCursor(rows ? ImGuiMouseCursor_ResizeNS : ImGuiMouseCursor_ResizeEW);
  const float margin = std::floor((DividerThickness() - Hairline()) / 2);
  const Box line = LastItem().Inset(rows ? 0 : margin, rows ? margin : 0);
  ImGui::GetWindowDrawList()->AddRectFilled(line.Min(), line.Max(), colour::Text(engaged ? 0.5F : 0.12F));
  if (!ImGui::IsItemActive()) return 0;
  return rows ? ImGui::GetIO().MouseDelta.y : ImGui::GetIO().MouseDelta.x;
}

}  // namespace statescope::detail
