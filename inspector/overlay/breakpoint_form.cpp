#include "overlay/breakpoint_form.hpp"

#include "base/strings.hpp"
#include "overlay/widgets.hpp"

namespace statescope::detail {
namespace {

struct KindWords {
  BreakpointKind kind;
  const char* button;
  const char* first;  // The placeholders of the two fields. Null means that there is no such field.
  const char* second;
  const char* starts_row = nullptr;  // If set, this button begins a new row with this caption.
};
constexpr KindWords kKinds[] = {
    {BreakpointKind::Enter, "enters", "state", nullptr, "When it"},
    {BreakpointKind::Leave, "leaves", "state", nullptr},
    {BreakpointKind::Edge, "goes from, to", "from state", "to state"},
    {BreakpointKind::Problem, "has a problem", nullptr, nullptr},
    {BreakpointKind::StayUnder, "stays under", "state", "frames", ""},
    {BreakpointKind::StayOver, "stays over", "state", "frames"},
    {BreakpointKind::Condition, "sees a condition change", "condition, as the code has it", nullptr},
    {BreakpointKind::Changes, "changes", "watch", nullptr, "Its watch"},
    {BreakpointKind::Equals, "equals", "watch", "value"},
    {BreakpointKind::Above, "rises above", "watch", "number"},
    {BreakpointKind::Below, "falls below", "watch", "number"},
};

const KindWords& WordsFor(BreakpointKind kind) {
  return *std::find_if(std::begin(kKinds), std::end(kKinds), [&](const KindWords& each) { return each.kind == kind; });
}

// Returns the kind of name that the first field takes.
NameOfA SubjectOf(BreakpointKind kind) {
  if (kind == BreakpointKind::Condition) return NameOfA::Condition;
  return Breakpoint{kind}.IsOnWatch() ? NameOfA::Watch : NameOfA::State;
}

void Caption(const char* text, float indent) {
  LineLabel(text, colour::Dim(), indent);
  ImGui::SameLine(ImGui::GetStyle().WindowPadding.x + indent);
}

}  // namespace

void BreakpointForm::Open() {
  m_texts[kFirst].clear();
  m_texts[kSecond].clear();
  m_worked_out_for.clear();
  Focus(std::min(kFirst, LastField()));
  ImGui::OpenPopup("add_breakpoint");
}

Breakpoint BreakpointForm::Typed() const {
  Breakpoint breakpoint{m_kind, std::string(Trimmed(m_texts[kMachine]))};
  breakpoint.origin = Origin::Overlay;
  if (m_kind == BreakpointKind::Problem) return breakpoint;
  (m_kind == BreakpointKind::Leave || m_kind == BreakpointKind::Edge ? breakpoint.from : breakpoint.to) =
      Trimmed(m_texts[kFirst]);
  if (m_kind == BreakpointKind::Edge) breakpoint.to = Trimmed(m_texts[kSecond]);
  if (m_kind == BreakpointKind::Equals) breakpoint.from = m_texts[kSecond];
  if (breakpoint.HasBound()) breakpoint.bound = NumberIn(m_texts[kSecond]).value_or(0);
  if (breakpoint.IsOnStay()) breakpoint.bound = FramesIn(m_texts[kSecond]).value_or(0);
  return breakpoint;
}

std::string_view BreakpointForm::WhyNotAdd() const {
  if (m_kind != BreakpointKind::Problem && Trimmed(m_texts[kFirst]).empty()) {
    if (SubjectOf(m_kind) == NameOfA::Condition) return "Type or pick a condition that the game wraps.";
    return SubjectOf(m_kind) == NameOfA::Watch ? "Type or pick a watch."
                                               : "Type or pick a state. It need not have run yet.";
  }
  if (Breakpoint{m_kind}.IsOnStay() && !FramesIn(m_texts[kSecond])) return "Type a number of frames, such as 10.";
  if (m_kind == BreakpointKind::Edge && Trimmed(m_texts[kSecond]).empty())
    return "Type or pick the state that it goes to.";
  if (Breakpoint{m_kind}.HasBound() && !NumberIn(m_texts[kSecond])) return "Type a number, such as 10 or -0.5.";
  return {};
}

BreakpointForm::Field BreakpointForm::LastField() const {
  const KindWords& words = WordsFor(m_kind);
  return words.second != nullptr ? kSecond : words.first != nullptr ? kFirst : kMachine;
}

// Recomputes the completions only when the text changes, so that a running game cannot move them under the pointer.
void BreakpointForm::Refresh(const History& history) {
  const Breakpoint typed = Typed();
  const std::string key = typed.ToLine() + std::to_string(m_field) + m_texts[m_field];
  if (std::exchange(m_worked_out_for, key) == key) return;
  const NameOfA what = m_field == kMachine                                   ? NameOfA::Machine
                       : m_field == kFirst || m_kind == BreakpointKind::Edge ? SubjectOf(m_kind)
                                                                             : NameOfA::Value;
  const bool takes_frames = m_field == kSecond && typed.IsOnStay();
  m_completions = takes_frames ? std::vector<std::string>() : Completions(history, typed, what, m_texts[m_field]);
  m_chosen.reset();
  m_chose_by_key = false;
  if (!m_completions.empty() && !Trimmed(m_texts[m_field]).empty()) m_chosen = 0;
  m_name_warning = ShortNameWarning(history, typed);
}

void BreakpointForm::Focus(Field field) {
  m_field = field;
  m_wants_focus = true;
}

void BreakpointForm::FocusNext() { Focus(std::min(static_cast<Field>(m_field + 1), LastField())); }

void BreakpointForm::OnKey(ImGuiInputTextCallbackData& data) {
  if (data.EventFlag == ImGuiInputTextFlags_CallbackHistory) {
    if (m_shown == 0) return;
    const bool forwards = data.EventKey == ImGuiKey_DownArrow;
    m_chosen = (m_chosen.value_or(forwards ? m_shown - 1 : 0) + (forwards ? 1 : m_shown - 1)) % m_shown;
    m_chose_by_key = true;
    return;
  }
  if (ImGui::GetIO().KeyShift) return Focus(m_field == kSecond ? kFirst : kMachine);
  if (m_chosen && *m_chosen < m_completions.size()) {
    data.DeleteChars(0, data.BufTextLen);
    data.InsertChars(0, m_completions[*m_chosen].c_str());
  }
  if (m_field != LastField()) FocusNext();
}

bool BreakpointForm::DrawField(Field field, const char* placeholder, float width) {
  constexpr const char* kIds[] = {"##machine", "##first", "##second"};
  // A popup is hidden in its first frame, and ImGui may drop a request for focus that is made then.
  if (m_field == field && !ImGui::IsWindowAppearing() && std::exchange(m_wants_focus, false))
    ImGui::SetKeyboardFocusHere();
  const auto on_key = [](ImGuiInputTextCallbackData* data) {
    static_cast<BreakpointForm*>(data->UserData)->OnKey(*data);
    return 0;
  };
  const bool entered = CompletingField(kIds[field], placeholder, m_texts[field], width, on_key, this);
  if (ImGui::IsItemActivated() && !m_wants_focus) m_field = field;
  return entered;
}

void BreakpointForm::DrawKinds(float indent) {
  for (const KindWords& each : kKinds) {
    if (each.starts_row != nullptr) {
      Caption(each.starts_row, indent);
    } else {
      ContinueLine(ButtonWidth(each.button));
    }
    if (!Button(each.button, {{}, {}, each.kind == m_kind})) continue;
    if (SubjectOf(each.kind) != SubjectOf(m_kind)) m_texts[kFirst] = m_texts[kSecond] = "";
    if (Breakpoint{each.kind}.IsOnStay() != Breakpoint{m_kind}.IsOnStay()) m_texts[kSecond].clear();
    m_kind = each.kind;
    Focus(std::min(m_texts[kFirst].empty() ? kFirst : kSecond, LastField()));
  }
}

// The completions get an area of fixed size, since ImGui would let the popup grow off the screen.
void BreakpointForm::DrawCompletions(float width) {
  constexpr int kLines = 3;
  const ImVec2 start = ImGui::GetCursorScreenPos();
  const float pitch = Em(1.5F);
  const bool clicked = ImGui::InvisibleButton("##completions", {width, kLines * pitch});
  const bool hovered = ImGui::IsItemHovered();
  ImDrawList* const draw = ImGui::GetWindowDrawList();
  const auto line_box = [&](int line) {
    const float top = start.y + static_cast<float>(line) * pitch;
    return Box{start.x, top, start.x + width, top + pitch - Em(0.15F)};
  };
  int line = 0;
  Box rest = line_box(line);
  for (m_shown = 0; m_shown < m_completions.size(); ++m_shown) {
    const std::string& name = m_completions[m_shown];
    const float wanted = std::min(TextWidth(name) + Em(1), width);
    if (wanted > rest.Width() && line + 1 < kLines) rest = line_box(++line);
    const bool needs_count = line + 1 == kLines && m_shown + 1 < m_completions.size();
    if (wanted + (needs_count ? Em(6) : 0) > rest.Width()) {
      PaintText(draw, rest.Inset(Em(0.4F), 0), Grouped(m_completions.size() - m_shown) + " more", colour::Dim());
      return;
    }
    const Box box = rest.Take(wanted);
    const bool is_under_mouse = hovered && box.Contains(ImGui::GetIO().MousePos);
    if (is_under_mouse || m_chosen == m_shown) draw->AddRectFilled(box.Min(), box.Max(), colour::Selected(), Em(0.2F));
    PaintText(draw, box.Inset(Em(0.4F), 0), name, colour::Link());
    if (is_under_mouse && clicked) {
      m_texts[m_field] = name;
      FocusNext();
    }
  }
  if (m_completions.empty() && !(m_field == kSecond && Breakpoint{m_kind}.IsOnStay()))
    PaintText(draw, rest.Inset(Em(0.4F), 0), "Nothing like that has been seen yet.", colour::Dim());
}

std::optional<Breakpoint> BreakpointForm::Draw(const History& history) {
  if (!ImGui::BeginPopup("add_breakpoint")) return std::nullopt;
  const float spacing = ImGui::GetStyle().ItemSpacing.x;
  const float indent = TextWidth("Condition") + Em();
  float wanted = indent + 3 * spacing;
  for (const KindWords& each : kKinds) wanted += each.kind <= BreakpointKind::Problem ? ButtonWidth(each.button) : 0;
  const float width = std::max(Em(14), std::min(std::max(wanted + 1, Em(30)), ImGui::GetIO().DisplaySize.x - Em(2)));
  const float room = width - indent;

  Caption("Machine", indent);
  bool entered = DrawField(kMachine, "any machine", room);
  DrawKinds(indent);
  const KindWords& words = WordsFor(m_kind);
  if (words.first != nullptr) {
    const float each = words.second != nullptr ? std::floor((room - spacing) / 2) : room;
    const NameOfA subject = SubjectOf(m_kind);
    Caption(subject == NameOfA::Watch ? "Watch" : subject == NameOfA::State ? "State" : "Condition", indent);
    entered |= DrawField(kFirst, words.first, each);
    if (words.second != nullptr) ImGui::SameLine();
    if (words.second != nullptr) entered |= DrawField(kSecond, words.second, each);
  }
  if (entered && m_chose_by_key && m_chosen && *m_chosen < m_completions.size())
    m_texts[m_field] = m_completions[*m_chosen];
  Refresh(history);
  Caption("Tab picks", indent);
  DrawCompletions(room);

  ImGui::Separator();
  const std::string_view why_not = WhyNotAdd();
  const bool pressed = Button("Add", {"Add this breakpoint (Enter)", why_not, false, false, indent - spacing});
  ImGui::SameLine();
  LineLabel(why_not.empty() ? Typed().Description() : std::string(why_not),
            why_not.empty() ? colour::Text() : colour::Dim(), room);
  ImGui::Indent(indent);
  LineLabel(why_not.empty() ? m_name_warning : "", colour::Warning(), room);
  ImGui::Unindent(indent);

  const bool adds = (pressed || entered) && why_not.empty();
  if (entered && !adds) FocusNext();
  if (adds) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
  return adds ? std::optional(Typed()) : std::nullopt;
}

}  // namespace statescope::detail
