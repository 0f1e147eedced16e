#pragma once

#include <array>

#include "views/breakpoint_names.hpp"

struct ImGuiInputTextCallbackData;

namespace statescope::detail {

// A popup in which a breakpoint is typed, with completion.
class BreakpointForm {
 public:
  void Open();
  // Returns the breakpoint once the user adds it.
  std::optional<Breakpoint> Draw(const History& history);

 private:
  enum Field : std::size_t { kMachine, kFirst, kSecond, kFields };

  Breakpoint Typed() const;
  std::string_view WhyNotAdd() const;
  Field LastField() const;
  void Refresh(const History& history);
  void Focus(Field field);
  void FocusNext();
  void OnKey(ImGuiInputTextCallbackData& data);
  // Returns whether Enter was pressed in the field.
  bool DrawField(Field field, const char* placeholder, float width);
  void DrawKinds(float indent);
  void DrawCompletions(float width);

  BreakpointKind m_kind = BreakpointKind::Enter;
  std::array<std::string, kFields> m_texts;
  Field m_field = kMachine;  // The field that is being completed.
  bool m_wants_focus = false;

  std::string m_worked_out_for;
  std::vector<std::string> m_completions;
  std::size_t m_shown = 0;  // How many of the completions fit on screen.
  std::optional<std::size_t> m_chosen;
  // If so, Enter accepts the chosen completion. Otherwise it accepts the typed text, which may be a new name.
  bool m_chose_by_key = false;
  std::string m_name_warning;
};

}  // namespace statescope::detail
