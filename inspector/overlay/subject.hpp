// What the panels share: the run that they show, and the user's place in it.
#pragma once

#include <functional>

#include "controls/controls.hpp"

namespace statescope::detail {

// A live game or a capture. Panels only read; what they ask for happens once all have drawn.
struct Subject {
  using Command = std::function<void(Controls&)>;

  void Ask(Command command) { commands.push_back(std::move(command)); }
  void AskOf(MachineId id, std::function<void(Controls&, const MachineLog&)> command) {
    Ask([&shown = history, id, command = std::move(command)](Controls& live) {
      if (const MachineLog* const machine = shown.machines.ById(id)) command(live, *machine);
      live.Changed();
    });
  }

  // Each is empty if the control can be used.
  std::string_view WhyNotPause() const {
    if (controls == nullptr) return "This is a capture, not a running game.";
    return controls->pacer.IsRecordOnly() ? "The game has called RecordOnly()." : "";
  }
  std::string_view WhyNotControl(const MachineLog& machine) const {
    return controls != nullptr ? controls->interventions.WhyNotControl(machine) : WhyNotPause();
  }
  std::string_view WhyNotRewindBefore(std::uint64_t frame) const {
    if (!WhyNotPause().empty()) return WhyNotPause();
    if (!controls->rewinder.IsEnabled())
      return "The game has not called EnableRewind(save, restore). Machines cannot go back without their world.";
    return frame > 0 && controls->rewinder.Landing(frame - 1) ? "" : "No snapshot goes back that far.";
  }
  void RewindBefore(std::uint64_t frame) {
    Ask([frame](Controls& live) { live.RewindTo(frame - 1, Origin::Overlay); });
  }

  const History& history;
  const Controls* controls = nullptr;
  std::string status{};  // Shown in the toolbar, where no pause needs the room.
  bool status_is_warning = false;
  bool status_is_news = false;  // It takes the room for a moment even then.

  std::vector<Command> commands{};
  std::vector<Rule> rules{};
  bool save_capture = false;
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
};

struct Selection {
  // Moves the cursor, and has every panel bring it into view.
  void JumpTo(MachineId to_machine, Moment at) {
    if (to_machine != 0) machine = to_machine;
    cursor = at;
    event = at;
    ++jumps;
  }
  void GoLive() { JumpTo(0, kNever); }
  bool IsLive() const { return cursor == kNever; }

  MachineId machine = 0;
  Moment cursor = kNever;
  Moment event = kNever;  // The row to show. It differs from the cursor inside a long stay.
  std::uint64_t jumps = 0;

  std::optional<MenuTarget> menu_request;
  SiteId source_request = 0;
};

// Decides when to work a view out again. The more that took, the more frames pass first, so the cost per frame is even.
class Throttle {
 public:
  bool IsDue(std::uint64_t revision, const Subject& subject) {
    constexpr std::size_t kWorkPerFrame = 2000;
    constexpr std::size_t kLongestWait = 120;
    const bool is_still = subject.controls == nullptr || subject.controls->pacer.IsStopped();
    const bool waited = ++m_frames > std::min(m_work / kWorkPerFrame, kLongestWait);
    if (m_revision && (revision == m_revision || !(waited || is_still))) return false;
    m_revision = revision;
    m_frames = 0;
    return true;
  }
  void Did(std::size_t work) { m_work = work; }
  void Expire() { m_revision.reset(); }

 private:
  std::optional<std::uint64_t> m_revision;
  std::size_t m_work = 0;
  std::size_t m_frames = 0;
};

}  // namespace statescope::detail
