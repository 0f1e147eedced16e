#include "overlay/machine_cells.hpp"

#include <cmath>

#include "base/strings.hpp"
#include "views/faults.hpp"
#include "views/machine_list.hpp"
#include "views/spans.hpp"
#include "views/time_text.hpp"
#include "views/visit_details.hpp"

namespace statescope::detail {
namespace {

void DrawRemark(const Canvas& canvas, const MachineRemark& remark, Box box) {
  PaintText(canvas.draw, box, remark.text, remark.is_users_doing ? colour::Link() : colour::Dim());
  if (canvas.Hovers(box) && !remark.tooltip.empty()) Tooltip(remark.tooltip);
}

class StateCells {
 public:
  StateCells(const Subject& subject, Selection& selection, const Canvas& canvas, const MachineLog& machine, int level,
             const MachineColumns& columns)
      : m_subject(subject),
        m_history(subject.history),
        m_selection(selection),
        m_canvas(canvas),
        m_machine(machine),
        m_level(level),
        m_columns(columns) {}

  MachineRemark DrawPresent() const {
    const Status& status = m_machine.status;
    const Series& visits = m_machine.visits;
    if (status.current == 0) DrawNoState(WithoutStateText(status));
    DrawChip(m_columns.current, status.current, Chip::Filled, 0, status.site,
             visits.empty() || m_machine.muted ? 0 : visits.back().Text());
    MachineRemark remark = Placed(DrawPresentNext());
    DrawFrames(status.current, FrameOf(status.entered),
               FramesInState(m_history, m_machine) - FramesNotPolled(m_history, m_machine), status.is_start_unknown);
    return remark;
  }

  MachineRemark DrawPast(Moment cursor, StayStarts& starts) const {
    const StatesAt states = FindStatesAt(m_history, m_machine, cursor);
    const std::size_t count = m_machine.visits.CountUntil(cursor);
    if (states.current == 0) {
      DrawNoState(cursor < m_machine.born ? "not made"
                  : count != 0            ? (m_machine.visits[count - 1].IsUnknown() ? "not kept" : "no state")
                  : m_machine.muted || m_machine.visits.Lost() != 0 ? "not kept"
                                                                    : "not started");
    }
    DrawChip(m_columns.current, states.current, Chip::Filled, 0);
    if (cursor >= m_machine.ended) return Placed({"ended"});
    if (FrameOf(cursor) > LastFrameAlive(m_history, m_machine)) return Placed({"not polled"});
    DrawChip(m_columns.next, states.next, Chip::Outlined, states.current);
    if (count != 0 && m_columns.frames.Width() > 0) {
      const std::uint64_t entered = starts.FrameFor(m_history, m_machine, count - 1);
      const std::size_t first = std::min(m_machine.visits.CountUntil(EndOf(entered)), count) - 1;
      DrawFrames(states.current, entered, FrameOf(cursor) - entered, IsStartUnknown(m_history, m_machine, first));
    }
    return {};
  }

 private:
  MachineRemark DrawPresentNext() const {
    const Status& status = m_machine.status;
    if (!m_machine.IsLive()) return {"ended"};
    const StateId forced = m_subject.controls != nullptr ? m_subject.controls->PendingForce(m_machine.id) : StateId{0};
    if (forced != 0) {
      DrawChip(m_columns.next, forced, Chip::Outlined, status.current);
      return {};
    }
    if (status.next) {
      DrawChip(m_columns.next, m_history.names.StateAt(status.next.site), Chip::Outlined, status.current,
               status.next.site, status.next.reason);
      return {};
    }
    if (status.frozen) return {"frozen", "", true};
    const std::string fact = FactAbout(m_history, m_machine);
    if (fact.empty()) return {};
    const std::string tooltip = "It is " + fact + ".";
    if (FramesNotRun(m_history, m_machine) == 0)
      return {std::to_string(status.updates_per_frame) + " updates", tooltip};
    return {status.is_polled ? "not polled" : "no Update", tooltip};
  }

  // Draws the remark in the Next column if it fits. Otherwise it returns the remark for the caller to draw.
  MachineRemark Placed(MachineRemark remark) const {
    if (m_level != 0 || remark.text.empty()) return {};
    if (TextWidth(remark.text) > m_columns.next.Width()) return remark;
    DrawRemark(m_canvas, remark, m_columns.next);
    return {};
  }

  void DrawNoState(const char* text) const {
    if (m_level == 0) m_canvas.PaintCell(m_columns.current, text, colour::Dim());
  }

  void DrawChip(Box area, StateId state, Chip style, StateId from, SiteId site = 0, TextId reason = 0) const {
    const Names& names = m_history.names;
    state = StateAtLevel(names, state, m_level);
    const Box chip = PaintChip(m_canvas.draw, area, names, m_subject.folds->HeadOf(state), style, names.LeafOf(state));
    if (m_canvas.OpensMenu(chip)) m_selection.menu_request = {m_machine.id, m_machine.type, state, from};
    if (!m_canvas.Hovers(chip)) return;
    Tooltip(TooltipOfState(m_history, state, site, reason) + "\nRight-click for breakpoints.");
  }

  void DrawFrames(StateId state, std::uint64_t entered, std::uint64_t frames, bool may_be_more) const {
    if (state == 0 || StateAtLevel(m_history.names, state, m_level) != state) return;
    PaintText(m_canvas.draw, m_columns.frames, std::to_string(frames) + (may_be_more ? "+" : ""), colour::Text(),
              Align::Right);
    if (m_canvas.Hovers(m_columns.frames))
      Tooltip((may_be_more ? "At least " : "") + FramesAndTime(m_history, entered, frames) + " in this state");
  }

  const Subject& m_subject;
  const History& m_history;
  Selection& m_selection;
  const Canvas& m_canvas;
  const MachineLog& m_machine;
  int m_level;
  const MachineColumns& m_columns;
};

}  // namespace

MachineColumns MachineColumnNeeds::LayOut(Box row) const {
  // The timeline always gets two fifths of the row. If the other columns do not fit in the rest, the frame count is
  // dropped first, then their spare room, and only then is text cut.
  const float room = row.Width() * 0.6F;
  const float state_columns = has_requests ? 2.0F : 1.0F;
  const float fewest_for_name = std::min(Em(8), room / 2);  // The filter and the View button are above the names.
  float name_width = Em(std::clamp(name, 11.5F, 18.0F));
  float state_width = Em(std::clamp(state, 5.5F, 14.0F));
  float frames_width = Em(4.2F);
  const auto excess = [&] { return name_width + state_columns * state_width + frames_width - room; };
  if (excess() > room / 10) frames_width = 0;
  // Names shrink before states, since a shortened name is still easy to tell from the others.
  const auto shrink = [&](float& width, float fewest, float columns) {
    width = std::clamp(width - excess() / columns, std::min(fewest, width), width);
  };
  shrink(name_width, std::max(Em(name), fewest_for_name), 1);
  shrink(state_width, Em(8), state_columns);
  shrink(name_width, fewest_for_name, 1);
  shrink(state_width, 0, state_columns);
  MachineColumns columns{row.Take(name_width), row.Take(state_width), row.Take(has_requests ? state_width : 0),
                         row.Take(frames_width), row};
  columns.lanes.left = std::floor(columns.lanes.left);
  for (Box* column : {&columns.name, &columns.current, &columns.next}) column->right -= Em(0.3F);
  columns.frames.right -= Em(0.8F);
  return columns;
}

std::uint64_t StayStarts::FrameFor(const History& history, const MachineLog& machine, std::size_t visit) {
  constexpr std::size_t kMostKept = 1024;
  if (!IsRepeat(history, machine, visit)) return machine.visits[visit].Frame();
  if (m_frames.size() == kMostKept) Clear();
  const auto [known, is_new] = m_frames.try_emplace({machine.id, machine.visits[visit].at});
  if (is_new) known->second = machine.visits[FirstOfStay(history, machine, visit)].Frame();
  return known->second;
}

MachineRemark DrawStateCells(const Subject& subject, Selection& selection, const Canvas& canvas,
                             const MachineLog& machine, int level, const MachineColumns& columns, StayStarts& starts) {
  const StateCells cells(subject, selection, canvas, machine, level, columns);
  if (selection.cursor < EndOf(subject.history.Frame())) return cells.DrawPast(selection.cursor, starts);
  starts.Clear();
  return cells.DrawPresent();
}

void DrawRemarkOverLane(const Canvas& canvas, const MachineRemark& remark, Box lane) {
  if (remark.text.empty() || !HasVertexRoom(canvas.draw)) return;
  const Box tag = lane.Between(std::max(lane.left, lane.right - ChipWidth(remark.text)), lane.right).Inset(0, Em(0.2F));
  canvas.draw->AddRectFilled(tag.Min(), tag.Max(), colour::Backdrop());
  DrawRemark(canvas, remark, tag.Inset(Em(0.4F), 0));
}

}  // namespace statescope::detail
