// These calls draw Statescope's overlay with the game's own Dear ImGui context, font and style. Call them between
// ImGui::NewFrame() and ImGui::Render(), on the thread that owns ImGui. docs/overlay.md explains how to use the
// overlay.
#pragma once

#include <statescope/frame.hpp>
#include <statescope/machine.hpp>

namespace statescope {

/// The parts of the window, for DrawPanel.
enum class Panel {
  Toolbar,
  Machines,
  History,
  Story,
  Problems,
  Breakpoints,
  Graph,
  Watches,
  Why,
  Stats,
  Picture,
  Map,
  About
};

/// What a key can do in the overlay, for SetKey. Each entry ends with its default key. Pause and CloseMenu work at any
/// time, and the others work while the game is paused. Those that only move the view also work while the pointer is on
/// an ImGui window. None works while the user is typing in a text box.
enum class Shortcut {
  Pause,           ///< Pauses or resumes. Insert.
  Step,            ///< Runs one frame, or shows the next one from a past frame. Page Down.
  Back,            ///< Shows the frame before. Page Up.
  LongStep,        ///< Runs ten frames, or as many as the Speed menu says. Delete.
  RunToChange,     ///< Runs until the selected machine changes state. No key.
  PreviousChange,  ///< Moves the cursor to the previous change of state. No key.
  NextChange,      ///< Moves the cursor to the next change of state. No key.
  WholeRun,        ///< Fits the whole run into the timelines. Home.
  GoLive,          ///< Returns to the latest frame. End.
  CloseMenu,       ///< Closes a menu or a popup. Escape.
};
inline constexpr int kNoKey = -1;

#if STATESCOPE_ENABLED

/// Draws the window "Statescope". It starts as the small view, unless the game sizes it with SetNextWindowSize. Names
/// can be in any script that the game's font has glyphs for. ImGui's settings file keeps the layout, the View options,
/// pinned machines and the breakpoints that were set in the overlay.
///
/// With `open`, the window has a close button. Keep calling this while it is closed, because it then still handles the
/// keys and says why the game is paused. If the game draws ImGui for a second without calling this, a pause that the
/// overlay began ends. A game that draws nothing, as when it is minimised, stays paused.
///
/// - It sets io.WantCaptureKeyboard only while the user types in one of its text boxes, and only once the keys that
///   were already held have been released.
/// - With many machines, its lists may lag by 200 drawn frames while the game runs. They are exact while it is paused.
/// - It takes up to 256 frames to notice that a machine is no longer polled.
/// - While the game shows a past frame, Freeze and Force are off, and changes to that world are not recorded or kept.
/// - A breakpoint on a watch or a condition ignores the first value. A watch must equal text exactly, an enum by name
///   or number, and a real number as it is shown. A condition must give another result, and not only other values.
/// - A breakpoint on a short stay pauses as the stay ends. One on a long stay pauses once, as the stay passes the
///   limit.
/// - The paths in a capture may come from a stranger. So the editor is given only a local regular file with a source
///   file's ending, as one absolute argument and with no shell. Scripts and executable files go only to a known editor.
void ShowInspector(bool* open = nullptr);

/// Draws one panel in the rest of the current window. All panels share one selection and one time cursor. If you do not
/// call ShowInspector, draw Panel::Toolbar too, since that is the panel that says why the game is paused.
void DrawPanel(Panel panel);

/// Gives a shortcut another ImGuiKey, or turns it off with kNoKey. You may call it before ImGui starts.
///
/// ImGui 1.86 names few keys, so there `key` may also be the backend's own code, with a `name` for tooltips. An example
/// is SetKey(Shortcut::Pause, GLFW_KEY_F5, "F5"). A code under 22, as most of SDL's letters are, is read as an
/// ImGuiKey.
void SetKey(Shortcut shortcut, int key, Text name = {});

/// Selects a machine, as a click on its row does.
void Select(const Machine& machine);
/// The same for the first live machine with this name, type or label, such as "Monster #7".
void Select(Text machine);
/// Whether this is the selected machine.
bool IsSelected(const Machine& machine);

/// Draws the machine's current state in its colour, above this point of the game's window and behind all ImGui windows.
/// The label also shows the machine's name while it is selected or pointed at. Clicking a label selects its machine,
/// and the game still sees the click.
void DrawStateLabel(const Machine& machine, float x, float y);

#else

inline void ShowInspector(bool* /*open*/ = nullptr) {}
inline void DrawPanel(Panel /*panel*/) {}
STATESCOPE_INLINE void SetKey(Shortcut /*shortcut*/, int /*key*/, Text /*name*/ = {}) {}
inline void Select(const Machine& /*machine*/) {}
STATESCOPE_INLINE void Select(Text /*machine*/) {}
inline bool IsSelected(const Machine& /*machine*/) { return false; }
inline void DrawStateLabel(const Machine& /*machine*/, float /*x*/, float /*y*/) {}

#endif

}  // namespace statescope
