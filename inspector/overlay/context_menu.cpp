#include "overlay/context_menu.hpp"

#include "base/strings.hpp"
#include "overlay/breakpoints_panel.hpp"
#include "overlay/machine_controls.hpp"
#include "overlay/map_panel.hpp"
#include "views/spans.hpp"

namespace statescope::detail {
namespace {

// As ImGui::BeginMenu, with its text in line with that of a MenuEntry.
bool BeginSubMenu(std::string_view text) {
  ImDrawList* const draw = ImGui::GetWindowDrawList();
  const ImVec2 start = ImGui::GetCursorScreenPos();
  const float left = start.x + Em(1.1F);
  // ImGui does not see the text, so this makes the menu wide enough for it and the arrow.
  ImGui::Dummy({left - start.x + TextWidth(text) + Em(2), 0});
  ImGui::SetCursorScreenPos(start);
  const bool is_open = ImGui::BeginMenu("##submenu");
  PaintText(draw, {left, start.y, left + TextWidth(text) + 1, start.y + Em()}, text, colour::Text());
  return is_open;
}

// An entry for each breakpoint on this machine, and then on its whole type.
void DrawToggles(Subject& subject, const MachineLog& machine, const std::vector<Breakpoint>& conditions) {
  const std::string& type = subject.history.names.Types()[machine.type].name;
  const std::string label = LabelOf(subject.history, machine);
  for (const bool whole_type : {false, true}) {
    // If the machine's label is just its type's name, the second set of entries would repeat the first.
    if (whole_type && label == type) break;
    if (whole_type) ImGui::Separator();
    for (Breakpoint condition : conditions) {
      condition.machine = whole_type ? "any " + type : label;
      const std::string text = "Break when " + condition.Description();
      condition.machine = whole_type ? type : label;
      if (MenuEntry(text, subject.WhyNotPause(), HasBreakpoint(subject, condition) ? colour::kAlarm : 0))
        ToggleBreakpoint(subject, condition);
    }
  }
}

}  // namespace

void ContextMenu::Draw(Subject& subject, Selection& selection, MachinesPanel& machines) {
  if (selection.menu_request) {
    m_target = *selection.menu_request;
    selection.menu_request.reset();
    ReadWatch(subject.history, selection.cursor);
    ReadStays(subject.history);
    ImGui::OpenPopup("context_menu");
  }
  if (!ImGui::BeginPopup("context_menu")) return;
  const MachineLog* const machine = subject.history.machines.ById(m_target.machine);
  if (machine != nullptr && subject.controls != nullptr) DrawBreakEntries(subject, *machine);
  if (machine != nullptr && m_target.state != 0) DrawStateEntries(subject, *machine);
  if (m_target.state != 0 && HasPositions(subject.history)) DrawPlaceEntries(subject, selection);
  if (const auto frame = m_target.request_frame;
      frame && MenuEntry("Rewind to here", subject.WhyNotRewindBefore(*frame)))
    subject.RewindBefore(*frame);
  if (!m_target.row_text.empty() && MenuEntry("Copy row")) ImGui::SetClipboardText(m_target.row_text.c_str());
  if ((m_target.watch.empty() && m_target.condition.empty()) || subject.controls == nullptr)
    DrawMachineEntries(subject, machine, machines);
  ImGui::EndPopup();
}

void ContextMenu::ReadWatch(const History& history, Moment cursor) {
  m_watch_kind = ValueKind::Real;
  m_value.clear();
  const MachineLog* const machine = history.machines.ById(m_target.machine);
  if (machine == nullptr || m_target.watch.empty()) return;
  // A watch that was given two kinds of value has a WatchLog for each. Prefer the one whose value was clicked.
  for (const WatchLog* watch : machine->Watches()) {
    if (history.TextOf(watch->name) != m_target.watch) continue;
    const std::optional<Event> sample = SampleAt(history, *machine, *watch, cursor);
    m_watch_kind = watch->kind;
    m_value = sample ? ValueText(history, *watch, *sample) : "";
    if (sample && watch->NumberOf(*sample) == m_target.value) return;
  }
}

// Finds the shortest and the longest stay so far, which the menu offers as the limits of a breakpoint.
void ContextMenu::ReadStays(const History& history) {
  constexpr std::size_t kMostStaysRead = 256;
  std::uint64_t shortest = m_target.longest_stay != 0 ? m_target.shortest_stay : kLastFrame;
  std::uint64_t longest = m_target.longest_stay;
  const MachineLog* const machine = history.machines.ById(m_target.machine);
  std::size_t end = machine != nullptr && longest == 0 && !machine->visits.empty()
                        ? FirstOfStay(history, *machine, machine->visits.size() - 1)
                        : 0;
  for (std::size_t read = 0; end > 0 && read < kMostStaysRead; ++read) {
    const std::size_t first = FirstOfStay(history, *machine, end - 1);
    const std::uint64_t frames = machine->visits[std::exchange(end, first)].Frame() - machine->visits[first].Frame();
    if (history.names.StateAt(machine->visits[first].Where()) != m_target.state) continue;
    shortest = std::min(shortest, frames);
    longest = std::max(longest, frames);
  }
  const bool has_ended_any = shortest <= longest;
  m_under = has_ended_any ? std::to_string(shortest + 1) : "10";
  m_over = has_ended_any ? std::to_string(std::max<std::uint64_t>(longest, 2) - 1) : "60";
}

std::vector<Breakpoint> ContextMenu::WatchConditions() const {
  const std::string& watch = m_target.watch;
  std::vector<Breakpoint> conditions{{BreakpointKind::Changes, {}, {}, watch}};
  if (m_watch_kind == ValueKind::Boolean) {
    for (const char* value : {"true", "false"}) conditions.push_back({BreakpointKind::Equals, {}, value, watch});
    return conditions;
  }
  const bool is_number = m_watch_kind <= ValueKind::Unsigned || m_watch_kind == ValueKind::Float;
  const std::optional<double> bound = is_number ? NumberIn(m_value) : std::nullopt;
  if (m_watch_kind == ValueKind::Text || !Trimmed(m_value).empty())
    conditions.push_back({BreakpointKind::Equals, {}, m_value, watch});
  for (const BreakpointKind kind : {BreakpointKind::Above, BreakpointKind::Below}) {
    if (bound) conditions.push_back({kind, {}, {}, watch, *bound});
  }
  return conditions;
}

void ContextMenu::DrawBreakEntries(Subject& subject, const MachineLog& machine) {
  const History& history = subject.history;
  const std::string& state = history.names.NameOf(m_target.state);
  if (!m_target.watch.empty() && m_watch_kind != ValueKind::Boolean) {
    LineLabel("Compare with", colour::Dim(), Em(10));
    ImGui::SameLine();
    TextField("##value", "value", m_value, Em(10));
  }

  std::vector<Breakpoint> conditions;
  if (!m_target.watch.empty()) conditions = WatchConditions();
  if (m_target.state != 0) conditions = {{BreakpointKind::Enter, {}, {}, state}, {BreakpointKind::Leave, {}, state}};
  if (m_target.from != 0) conditions.push_back({BreakpointKind::Edge, {}, history.names.NameOf(m_target.from), state});
  if (!m_target.condition.empty()) conditions = {{BreakpointKind::Condition, {}, {}, m_target.condition}};
  if (conditions.empty()) conditions = {{BreakpointKind::Problem}};

  DrawToggles(subject, machine, conditions);
  if (m_target.watch.empty() && m_target.condition.empty()) ImGui::Separator();
  if (m_target.state != 0) DrawStayEntries(subject, machine);
}

void ContextMenu::DrawStayEntries(Subject& subject, const MachineLog& machine) {
  if (BeginSubMenu("Break on a short or long stay")) {
    const std::string& state = subject.history.names.NameOf(m_target.state);
    std::vector<Breakpoint> conditions;
    for (const BreakpointKind kind : {BreakpointKind::StayUnder, BreakpointKind::StayOver}) {
      const bool is_under = kind == BreakpointKind::StayUnder;
      std::string& typed = is_under ? m_under : m_over;
      if (!is_under) ImGui::SameLine();
      LineLabel(is_under ? "Under" : "or over", colour::Dim(), Em(10));
      ImGui::SameLine();
      TextField(is_under ? "##under" : "##over", "frames", typed, Em(5));
      if (const std::optional<double> frames = FramesIn(typed)) conditions.push_back({kind, {}, {}, state, *frames});
    }
    DrawToggles(subject, machine, conditions);
    ImGui::EndMenu();
  }
  ImGui::Separator();
}

void ContextMenu::DrawStateEntries(Subject& subject, const MachineLog& machine) const {
  const History& history = subject.history;
  const std::string& state = history.names.NameOf(m_target.state);
  if (subject.controls != nullptr &&
      MenuEntry("Force " + LabelOf(history, machine) + " into " + state, subject.WhyNotForce(machine, m_target.state)))
    subject.Ask(Command::For(CommandKind::Force, machine.id, m_target.state));
  const std::string& type = history.names.Types()[machine.type].name;
  if (MenuEntry("Never call " + state + " stuck"))
    subject.Ask(Command::Of({RuleKind::LimitStay, type, state, Rule::kIdle}));
}

void ContextMenu::DrawPlaceEntries(const Subject& subject, Selection& selection) const {
  const auto offer = [&](Happening happening) {
    if (MenuEntry("Map every " + NameOf(subject.history.names, *subject.folds, happening)))
      selection.happening = happening;
  };
  offer({0, m_target.state});
  if (m_target.from != 0) offer({m_target.from, m_target.state});
}

void ContextMenu::DrawMachineEntries(Subject& subject, const MachineLog* machine, MachinesPanel& machines) const {
  const History& history = subject.history;
  if (machine != nullptr) {
    if (MenuEntry(machines.options.pinned.count(machine->id) != 0 ? "Unpin" : "Pin to the top"))
      machines.TogglePin(history, *machine);
    if (subject.controls != nullptr &&
        MenuEntry(machine->status.frozen ? "Thaw" : "Freeze", subject.WhyNotControl(*machine)))
      ToggleFreeze(subject, *machine);
  }
  const std::string& type = history.names.Types()[m_target.type].name;
  if (subject.controls == nullptr) {
    if (MenuEntry("Mute every " + type)) machines.options.filter.hidden_types.insert(m_target.type);
    Hint("Hides them from every list. The View menu brings them back.");
    return;
  }
  const bool muted = std::any_of(history.rules.All().begin(), history.rules.All().end(), [&](const Rule& rule) {
    return rule.kind == RuleKind::Mute && SameName(rule.machine, type);
  });
  if (MenuEntry((muted ? "Unmute every " : "Mute every ") + type)) {
    subject.Ask(Command::Of({RuleKind::Mute, type, {}, muted ? Rule::kRemove : 1}));
  }
}

}  // namespace statescope::detail
