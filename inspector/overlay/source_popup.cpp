#include "overlay/source_popup.hpp"

#include "base/strings.hpp"
#include "overlay/widgets.hpp"

namespace statescope::detail {
namespace {

SourcePopup::FindExcerpt g_find_excerpt = nullptr;

// Draws each sentence on its own line, since a popup that fits its content has no width to wrap at.
void DrawSentences(std::string_view text, float width) {
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(text.size(), line.size() + 1));
    LineLabel(line, colour::Warning(), width);
  }
}

}  // namespace

void SourcePopup::TakeExcerptsFrom(FindExcerpt find) { g_find_excerpt = find; }

void SourcePopup::Load(const History& history) {
  if (g_find_excerpt != nullptr) {
    m_place = m_file + ":" + std::to_string(m_line);
    m_excerpt = g_find_excerpt(m_file, m_line);
    return;
  }
  const float rows = ImGui::GetIO().DisplaySize.y / ImGui::GetTextLineHeightWithSpacing();
  const int context = std::clamp(static_cast<int>((rows - 9) / 2), 1, 7);
  const os::LocalFile found = FindSource(history, m_file);
  m_is_missing = !found.fault.empty();
  const std::string& path = m_is_missing ? m_file : found.path;
  m_place = path + ":" + std::to_string(m_line);
  m_excerpt = ReadExcerpt(path, m_line, context);
  m_editor.Open(path, m_line);
  m_folder_fault.clear();
}

void SourcePopup::AskForFolder(const History& history, float width) {
  LineLabel("Which folder has " + m_file + "?", colour::Text(), width);
  const auto completes_nothing = [](ImGuiInputTextCallbackData* /*data*/) { return 0; };
  const bool was_entered = CompletingField("##source folder", "The folder with the sources", m_typed_folder,
                                           width - ButtonWidth("Use") - Em(), completes_nothing, nullptr);
  ImGui::SameLine();
  if (Button("Use", {"It is remembered for this program"}) || was_entered) {
    m_folder_fault = RememberSourceFolder(history, m_file, m_typed_folder);
    if (m_folder_fault.empty()) Load(history);
  }
  if (!m_folder_fault.empty()) LineLabel(m_folder_fault, colour::Warning(), width);
}

void SourcePopup::Draw(const History& history, Selection& selection) {
  const ImVec2 display = ImGui::GetIO().DisplaySize;
  if (const SiteId site = std::exchange(selection.source_request, SiteId{0})) {
    m_line = history.names.Sites()[site].line;
    m_file = history.names.FileAt(site);
    Load(history);
    ImGui::OpenPopup("source");
  }
  if (!ImGui::BeginPopup("source")) return;
  const float gutter = TextWidth(std::to_string(m_line)) + Em(1.2F);
  const std::string fault = m_editor.Fault();
  float width =
      std::max(Em(m_editor.Name().empty() && fault.empty() && !m_is_missing ? 20 : 34), TextWidth(m_excerpt.fault));
  for (const std::string& line : m_excerpt.lines) width = std::max(width, gutter + Em() + TextWidth(line));
  width = std::max(Em(8), std::min(width, display.x - Em(3)));

  LineLabel(BaseName(m_place), colour::Text(), width - ButtonWidth("Copy path") - Em());
  ImGui::SameLine();
  if (Button("Copy path", {Printable(m_place)})) ImGui::SetClipboardText(m_place.c_str());
  if (!m_excerpt.fault.empty()) LineLabel(m_excerpt.fault, colour::Warning(), width);
  if (fault.empty() && !m_editor.Name().empty()) LineLabel("Sent to " + m_editor.Name(), colour::Dim(), width);
  if (!fault.empty() && fault != m_excerpt.fault) DrawSentences(fault, width);
  if (m_is_missing) AskForFolder(history, width);
  int number = m_excerpt.first_line;
  for (const std::string& line : m_excerpt.lines) {
    const ImVec2 start = ImGui::GetCursorScreenPos();
    Box row{start.x, start.y, start.x + width, start.y + Em()};
    ImGui::Dummy({row.Width(), row.Height()});
    ImDrawList* const draw = ImGui::GetWindowDrawList();
    const bool is_target = number == m_line;
    if (is_target)
      draw->AddRectFilled(row.Inset(0, -Em(0.15F)).Min(), row.Inset(0, -Em(0.15F)).Max(),
                          colour::Faded(colour::Warning(), 0.2F), Em(0.2F));
    PaintText(draw, row.Take(gutter), (is_target ? "> " : "") + std::to_string(number++),
              is_target ? colour::Warning() : colour::Dim(), Align::Right);
    row.Take(Em(0.6F));
    PaintText(draw, row, line, colour::Text());
  }
  ImGui::EndPopup();
}

}  // namespace statescope::detail
