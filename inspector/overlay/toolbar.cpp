#include "overlay/toolbar.hpp"

#include <cmath>

#include "base/strings.hpp"
#include "overlay/layout.hpp"
#include "overlay/status_line.hpp"
#include "overlay/widgets.hpp"

namespace statescope::detail {
namespace {

Command TogglePause(const ControlState& controls) {
  return Command::Of(controls.paused ? CommandKind::Resume : CommandKind::Pause);
}
Command StepBy(int frames) { return Command::Of(CommandKind::Step, static_cast<std::uint64_t>(frames)); }

void GoLive(Subject& subject, Selection& selection) {
  selection.GoLive();
  if (subject.ShownFrame()) subject.Ask(Command::ShowPresent());
}

Command RunToChange(const History& history, const Selection& selection) {
  const MachineLog* const machine = history.machines.ById(selection.machine);
  return Command::For(CommandKind::RunToChange, machine != nullptr && machine->IsLive() ? machine->id : 0);
}

// Moves the cursor to the next or previous change of the selected machine, or of any machine if none is selected.
void JumpToChange(const History& history, Selection& selection, bool forwards) {
  MachineId best_machine = 0;
  Moment best = 0;
  const auto consider = [&](const MachineLog& machine) {
    const std::size_t count =
        forwards ? machine.visits.CountUntil(selection.cursor) : machine.visits.CountBefore(selection.cursor);
    if (count == (forwards ? machine.visits.size() : 0)) return;
    const Moment at = machine.visits[forwards ? count : count - 1].at;
    if (best_machine != 0 && (at < best) != forwards) return;
    best_machine = machine.id;
    best = at;
  };
  const MachineLog* const selected = history.machines.ById(selection.machine);
  if (selected != nullptr) {
    consider(*selected);
  } else {
    history.machines.All().ForEach(consider);
  }
  if (best_machine != 0) selection.JumpTo(selected != nullptr ? best_machine : 0, best);
}

// It also lists the keys that move the view and have no button of their own.
std::string GoLiveHint(const Keys& keys, bool is_live) {
  std::string hint =
      is_live ? "This is the latest frame." : "Return to the latest frame, and follow it" + keys.Note(Shortcut::GoLive);
  for (const auto& [shortcut, effect] : {std::pair(Shortcut::WholeRun, " shows the whole run."),
                                         {Shortcut::PreviousChange, " moves the cursor to the change before."},
                                         {Shortcut::NextChange, " moves the cursor to the next change."}}) {
    if (const std::string name = keys.Name(shortcut); !name.empty()) hint.append("\n").append(name).append(effect);
  }
  return hint;
}

}  // namespace

Toolbar::Wish Toolbar::Draw(Subject& subject, Selection& selection, const TimeView& time, const WindowParts& window,
                            std::size_t problems) {
  const float width = ImGui::GetContentRegionAvail().x;
  const float spacing = ImGui::GetStyle().ItemSpacing.x;
  const char* const live = subject.controls != nullptr ? "Go live" : "Go to end";
  const char* const save = width >= Em(64) ? "Save capture" : "Save";
  const bool can_save = subject.can_save && !window.is_small;
  const float switch_width = ButtonWidth("Small view");
  const float at_right = ButtonWidth(live) + spacing + (can_save ? ButtonWidth(save) + spacing : 0) +
                         (window.can_switch_view ? switch_width + spacing : 0);
  if (subject.controls != nullptr) {
    DrawTransport(subject, selection, window.is_small);
    ContinueLine(at_right + Em(7));
  }

  // The status and the count of problems share what the buttons leave.
  const float middle = ImGui::GetContentRegionAvail().x - at_right;
  const std::string count = middle >= Em(18) ? Counted(problems, "problem") : Grouped(problems) + " !";
  const std::string count_label = count + "###problems";
  const float count_width = problems != 0 ? ButtonWidth(count.c_str()) + spacing : 0;
  const bool message_is_shown = DrawStatus(subject, std::floor(middle - count_width), window.title_room);

  Wish wish = Wish::Nothing;
  if (problems != 0 && ButtonInLine(count_label.c_str(), {"Show the problems", {}, false, false, 0, colour::Warning()}))
    wish = Wish::Problems;
  const bool is_live = selection.IsLive() && time.Follows() && !subject.ShownFrame();
  const std::string live_hint = GoLiveHint(keys, is_live);
  if (ButtonInLine(live, {live_hint, is_live ? std::string_view(live_hint) : ""})) GoLive(subject, selection);
  if (can_save) DrawSave(subject, selection, save);
  if (window.can_switch_view && ButtonInLine(window.is_small ? "Full view###view" : "Small view###view",
                                             {window.is_small ? "Add the history, the graph, breakpoints and the rest"
                                                              : "Show only the machines, and leave the game in sight",
                                              {},
                                              false,
                                              false,
                                              switch_width}))
    wish = Wish::OtherView;
  if (!message_is_shown) DrawMessageLine(subject);
  return wish;
}

void Toolbar::DrawSave(Subject& subject, const Selection& selection, const char* label) {
  const History& history = subject.history;
  if (ButtonInLine(label, {"Save the history to a file in the working folder, with a note"})) {
    // The bookmark is taken now, since the game may run on while the note is typed.
    m_bookmark = {{}, selection.machine, selection.IsLive() ? EndOf(history.Frame()) : selection.cursor};
    ImGui::OpenPopup("save");
  }
  if (!ImGui::BeginPopup("save")) return;
  if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
  const bool is_entered = CompletingField("##note", "What should a colleague look at?", m_bookmark.note, Em(24));
  if (ButtonInLine("Write file") || is_entered) {
    subject.save_request = m_bookmark;
    ImGui::CloseCurrentPopup();
  }
  const MachineLog* const machine = history.machines.ById(m_bookmark.machine);
  LineLabel("It will open at frame " + std::to_string(FrameOf(m_bookmark.cursor)) +
                (machine != nullptr ? ", on " + LabelOf(history, *machine) + "." : "."),
            colour::Dim(), Em(28));
  ImGui::EndPopup();
}

void Toolbar::DrawTransport(Subject& subject, const Selection& selection, bool is_small) {
  const ControlState& controls = *subject.controls;
  const std::string_view why_not = subject.WhyNotPause();
  const bool looks_back = subject.ShownFrame().has_value();
  const bool is_cramped = is_small && ImGui::GetContentRegionAvail().x < Em(46);
  const std::string discards = looks_back ? " from the frame that is shown, and discard the later ones" : "";

  const std::string back_hint = "Show the frame before in the game" + keys.Note(Shortcut::Back) +
                                ". Hold to repeat. Nothing is lost until it runs on.";
  if (Button("Back", {back_hint, subject.WhyNotGoBack(), false, true}))
    subject.Ask(Command::Of(CommandKind::ShowEarlier));
  if (!is_cramped &&
      ButtonInLine("Forward", {"Show the next recorded frame" + keys.Note(Shortcut::Step) + ". Hold to repeat.",
                               looks_back ? "" : "This is the latest frame.", false, true}))
    subject.Ask(Command::Of(CommandKind::ShowLater));
  if (ButtonInLine(controls.paused ? "Resume###pause" : "Pause###pause",
                   {(controls.paused ? "Run on" + discards : "Pause the game") + keys.Note(Shortcut::Pause), why_not,
                    controls.paused, false, ButtonWidth("Resume")}))
    subject.Ask(TogglePause(controls));

  const std::string step_hint =
      "Run one frame" + (looks_back ? discards : keys.Note(Shortcut::Step)) +
      ". Hold to repeat.\nWhile paused, the wheel steps here too, so the game's window can keep the keyboard.";
  if (ButtonInLine("Step", {step_hint, why_not, false, true})) subject.Ask(StepBy(1));
  if (controls.paused && why_not.empty()) StepByWheel(subject);
  if (is_cramped) return;

  const std::string long_step = (step_size < 1000 ? "Step " + std::to_string(step_size) : "Step N") + "###long_step";
  if (ButtonInLine(long_step.c_str(), {"Run " + Counted(static_cast<std::uint64_t>(step_size), "frame") + discards +
                                           keys.Note(Shortcut::LongStep),
                                       why_not, false, false, ButtonWidth("Step 000")}))
    subject.Ask(StepBy(step_size));
  if (!is_small) {
    const MachineLog* const machine = subject.history.machines.ById(selection.machine);
    const std::string who =
        machine != nullptr && machine->IsLive() ? Printable(LabelOf(subject.history, *machine)) : "any machine";
    if (ButtonInLine("Run to change",
                     {"Run until " + who + " enters a state" + keys.Note(Shortcut::RunToChange), why_not}))
      subject.Ask(RunToChange(subject.history, selection));
  }

  const int divisor = controls.slow_motion;
  const std::string speed = (divisor == 1 ? "Speed" : "1/" + std::to_string(divisor)) + "###speed";
  if (ButtonInLine(speed.c_str(),
                   {"Slow motion, and the size of a long step", why_not, divisor != 1, false, ButtonWidth("Speed")}))
    ImGui::OpenPopup("speed_menu");
  DrawSpeedMenu(subject);
}

// Steps the game with the mouse wheel. A desktop sends the wheel to the window under the pointer without moving the
// focus, so the user can step from the viewer while holding a key in the game.
void Toolbar::StepByWheel(Subject& subject) {
  if (!ImGui::IsItemHovered()) return;
  compat::OwnWheel();
  m_wheel_rest += ImGui::GetIO().MouseWheel;
  // Several notches may come in one frame.
  constexpr float kMostNotches = 1000;
  const int notches = static_cast<int>(std::clamp(m_wheel_rest, -kMostNotches, kMostNotches));
  m_wheel_rest -= std::trunc(m_wheel_rest);
  for (int i = 0; i < notches; ++i) GoBack(subject);
  for (int i = 0; i > notches; --i) subject.Ask(GoForward(subject));
}

void Toolbar::GoBack(Subject& subject) {
  subject.Ask(Command::Of(CommandKind::ShowEarlier));
  m_refusal = subject.WhyNotGoBack();
  m_refused_at = ImGui::GetTime();
  m_refused_in = subject.ShownFrame().value_or(subject.history.Frame());
}

void Toolbar::ShowRefusal(Subject& subject) {
  constexpr double kSeconds = 5;
  if (ImGui::GetTime() - m_refused_at >= kSeconds ||
      m_refused_in != subject.ShownFrame().value_or(subject.history.Frame()))
    m_refusal.clear();
  if (m_refusal.empty()) return;
  subject.status = m_refusal;
  subject.status_is_warning = subject.status_is_news = true;
}

void Toolbar::DrawSpeedMenu(Subject& subject) {
  if (!ImGui::BeginPopup("speed_menu")) return;
  for (const int divisor : {1, 2, 4, 10, 30}) {
    if (MenuEntry(divisor == 1 ? "Full speed" : "1/" + std::to_string(divisor) + " speed", {},
                  divisor == subject.controls->slow_motion ? colour::Link() : 0)) {
      subject.Ask(Command::Of(CommandKind::SlowMotion, static_cast<std::uint64_t>(divisor)));
    }
  }
  ImGui::Separator();
  NumberField("##step_size", step_size, kShortestLongStep, kLongestStep, Em(4));
  ImGui::SameLine();
  Label("frames in a long step");
  ImGui::EndPopup();
}

void Toolbar::HandleKeys(Subject& subject, Selection& selection, TimeView& time) {
  ShowRefusal(subject);
  if (ImGui::GetIO().WantTextInput || m_key_acted_in == ImGui::GetFrameCount()) return;
  const auto pressed = [&](Shortcut shortcut, bool repeats = false) {
    if (!keys.Pressed(shortcut, repeats)) return false;
    m_key_acted_in = ImGui::GetFrameCount();
    return true;
  };
  const bool can_pause = subject.WhyNotPause().empty();
  if (can_pause && pressed(Shortcut::Pause)) subject.Ask(TogglePause(*subject.controls));

  // A running game may have its own use for the other keys.
  const bool game_is_playing = keys.AreSharedWithGame() && !subject.controls->paused;
  if (game_is_playing && !ImGui::GetIO().WantCaptureMouse) return;
  if (pressed(Shortcut::PreviousChange)) JumpToChange(subject.history, selection, false);
  if (pressed(Shortcut::NextChange)) JumpToChange(subject.history, selection, true);
  if (pressed(Shortcut::WholeRun)) time.FitAll();
  if (pressed(Shortcut::GoLive)) GoLive(subject, selection);
  if (game_is_playing || !can_pause) return;
  if (pressed(Shortcut::Step, true)) subject.Ask(GoForward(subject));
  if (pressed(Shortcut::LongStep, true)) subject.Ask(StepBy(step_size));
  if (pressed(Shortcut::Back, true)) GoBack(subject);
  if (pressed(Shortcut::RunToChange)) subject.Ask(RunToChange(subject.history, selection));
}

Command GoForward(const Subject& subject) {
  return subject.ShownFrame() ? Command::Of(CommandKind::ShowLater) : StepBy(1);
}

void DrawNotices(const Subject& subject, bool only_faults) {
  const History& history = subject.history;
  const auto notice = [](std::string_view fault, std::string_view code) {
    Paragraph(fault, colour::Warning());
    Paragraph(code);
  };
  if (subject.controls != nullptr && !subject.controls->has_begun) {
    notice("The game has not called BeginFrame(), so no frames are counted and it cannot pause. Add this to its loop:",
           "    if (statescope::BeginFrame()) world.Update();");
  }
  if (history.machines.All().size() == 0) {
    notice(subject.controls != nullptr ? "There are no state machines yet. Give a class one:"
                                       : "This run had no state machines. A class gets one with:",
           "    statescope::StateManager<Guard> m_sm{this};");
  }
  if (!only_faults && history.names.HasNumberedStates()) {
    Paragraph(
        "Some states are numbered, since no symbols name them. STATESCOPE_STATE(Guard, S_IDLE) names a state in any "
        "build.",
        colour::Dim());
  }
}

}  // namespace statescope::detail
