// What the panels share: the run that they show, and the user's place in it.
#pragma once

#include "commands/command.hpp"
#include "commands/control_state.hpp"
#include "views/places.hpp"
#include "views/run.hpp"
#include "views/visit_details.hpp"

namespace statescope::detail {

class PictureMesh;

// What the panels show in one frame: a live game or a capture. Panels only read it. The commands that they queue run
// after all of them have drawn.
struct Subject {
  void Ask(Command command) { commands.push_back(std::move(command)); }

  // Whether nothing is moving: this is a capture, or the game has stopped.
  bool IsStill() const { return controls == nullptr || controls->stopped; }

  // Each returns why the control is disabled, or an empty string if it can be used.
  std::string_view WhyNotPause() const { return controls != nullptr ? controls->WhyNotPause() : why_no_controls; }
  std::string_view WhyNotControl(const MachineLog& machine) const {
    return controls != nullptr ? controls->WhyNotControl(history, machine) : why_no_controls;
  }
  std::string_view WhyNotForce(const MachineLog& machine, StateId state) const {
    return controls != nullptr ? controls->WhyNotForce(history, machine, state) : why_no_controls;
  }
  std::string_view WhyNotRewindBefore(std::uint64_t frame) const {
    return controls != nullptr ? controls->WhyNotRewindTo(history, frame - 1) : why_no_controls;
  }
  void RewindBefore(std::uint64_t frame) { Ask(Command::Of(CommandKind::Show, frame - 1)); }
  // Set while the game's world is that of a past frame.
  std::optional<std::uint64_t> ShownFrame() const {
    return controls != nullptr ? controls->rewind.shown_frame : std::nullopt;
  }
  std::string_view WhyNotGoBack() const { return WhyNotRewindBefore(ShownFrame().value_or(history.Frame())); }
  bool CanScrub() const {
    return controls != nullptr && controls->paused && controls->held && controls->rewind.snapshots != 0;
  }

  const std::vector<Breakpoint>* Breakpoints() const {
    return controls != nullptr ? &controls->breakpoints : kept_breakpoints;
  }

  const History& history;
  const ControlState* controls = nullptr;
  std::string_view why_no_controls = "This is a capture, not a running game.";
  // The breakpoints that an ended run keeps for the next run.
  const std::vector<Breakpoint>* kept_breakpoints = nullptr;
  bool can_save = false;
  std::string status{};  // A message for the toolbar. The reason for a pause takes its place.
  bool status_is_warning = false;
  bool status_is_news = false;  // The status is recent, so it is shown even during a pause.

  // The workspace sets these.
  const Folds* folds = nullptr;
  const MachineFilter* filter = nullptr;
  std::uint64_t view_revision = 0;  // Changes whenever the folds or the filter do.
  PictureMesh* preview = nullptr;   // Draws the picture in a tooltip.

  std::vector<Command> commands{};
  std::optional<Bookmark> save_request{};
};

// What was right-clicked.
struct MenuTarget {
  MachineId machine = 0;
  TypeId type = 0;
  StateId state = 0;
  StateId from = 0;
  std::optional<std::uint64_t> request_frame{};
  std::string watch{};
  double value = 0;
  std::string row_text{};
  std::string condition{};  // The condition's text, as the game wrote it.
  // The shortest and longest stay in frames, if a node of the graph was clicked.
  std::uint64_t shortest_stay = 0;
  std::uint64_t longest_stay = 0;
};

struct Selection {
  void Choose(MachineId chosen) {
    machine = chosen;
    suggested = 0;
  }
  // Moves the cursor, and has every panel bring it into view.
  void JumpTo(MachineId to_machine, Moment at) {
    if (to_machine != 0) Choose(to_machine);
    cursor = at;
    event = at;
    ++jumps;
  }
  // Jumps to the machine and the moment that a link names.
  void Follow(const Cause& link) { JumpTo(link.machine, link.at); }
  void GoLive() { JumpTo(0, kNever); }
  bool IsLive() const { return cursor == kNever; }
  // Returns the frame that the panels show: the cursor's, or the latest one while the selection is live.
  std::uint64_t Frame(const History& history) const { return std::min(FrameOf(cursor), history.Frame()); }

  MachineId machine = 0;
  MachineId suggested = 0;  // Equals `machine` while that was picked by the overlay, and not by the user or the game.
  Moment cursor = kNever;
  Moment event = kNever;  // The event that lists scroll to. It differs from the cursor inside a long stay.
  std::uint64_t jumps = 0;

  bool is_scrubbed = false;  // The user is dragging the ruler, so the game rewinds to follow the cursor.
  std::optional<MenuTarget> menu_request;
  SiteId source_request = 0;

  Happening happening;                // The state or edge whose places the map shows.
  std::optional<double> near_radius;  // Lists show only the machines this near to the selected one.
};

}  // namespace statescope::detail
