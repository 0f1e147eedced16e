// Measures and draws the rows of the machine list. A row is a machine, a group, a watch or a condition.
#include "base/strings.hpp"
#include "overlay/condition_plot.hpp"
#include "overlay/machines_panel.hpp"
#include "overlay/watch_plot.hpp"

namespace statescope::detail {
namespace {

float Indent(int depth) { return Em(0.3F) + Em(1.0F) * static_cast<float>(depth); }

std::string GroupTitle(const History& history, const MachineRow& row) {
  if (row.kind == MachineRowKind::Gone)
    return Grouped(row.count) + (row.has_unpolled ? " ended or not polled" : " ended");
  if (row.kind == MachineRowKind::Unchanged) return Grouped(row.count) + " never changed";
  if (row.kind == MachineRowKind::AlikeGroup)
    return history.names.Types()[row.type].name + " (" + Grouped(row.count) + " alike)";
  return history.names.Types()[row.type].name + " (" + (row.count != 0 ? Grouped(row.count) : "none left") + ")";
}

bool HasTracks(const MachineLog& machine) { return !machine.Watches().empty() || machine.conditions != nullptr; }

std::string ChildSwitchText(const MachineRow& row) { return (row.open ? "-" : "+") + Grouped(row.count); }

// Whether the machine needs a Next column. A manager always does. Other styles do only if the game reports their
// requests.
bool MakesRequests(const Subject& subject, const MachineLog& machine, Moment cursor) {
  const History& history = subject.history;
  return history.names.Types()[machine.type].IsManaged() || machine.status.next ||
         (!machine.visits.empty() && machine.visits.back().Extra() != 0) ||
         (subject.controls != nullptr && subject.controls->PendingForce(machine.id) != 0) ||
         (cursor != kNever && FindStatesAt(history, machine, cursor).next != 0);
}

}  // namespace

void MachinesPanel::Measure(const Subject& subject, Moment cursor) {
  const History& history = subject.history;
  const Names& names = history.names;
  for (std::size_t i = m_scroller.First(); i < std::min(m_scroller.End(), m_rows.size()); ++i) {
    const MachineRow& row = m_rows[i];
    const MachineLog* const machine = history.machines.ById(row.machine);
    if (row.kind != MachineRowKind::Machine || machine == nullptr) continue;
    const float switches = (HasTracks(*machine) ? Em() : 0) + (row.count != 0 ? ChipWidth(ChildSwitchText(row)) : 0);
    const float sign = m_problems.Of(machine->id).empty() ? 0 : Em(1.2F);
    m_needs.name = std::max(
        m_needs.name, (Indent(row.depth) + TextWidth(FullLabelOf(history, *machine)) + switches + sign) / Em() + 0.5F);
    for (const StateId state : {machine->status.current, names.StateAt(machine->status.next.site)})
      m_needs.state =
          std::max(m_needs.state, ChipWidth(names.LeafOf(StateAtLevel(names, state, row.level))) / Em() + 0.5F);
    m_needs.has_requests = m_needs.has_requests || MakesRequests(subject, *machine, cursor);
  }
}

void MachinesPanel::DrawMachine(const Subject& subject, Selection& selection, const Canvas& canvas, Timeline& timeline,
                                const MachineLog& machine, std::size_t index, Box box) {
  const History& history = subject.history;
  const MachineRow& row = m_rows[index];
  const MachineColumns columns = m_needs.LayOut(box);
  if (canvas.Clicks(box)) selection.Choose(machine.id);
  if (canvas.OpensMenu(box)) selection.menu_request = {machine.id, machine.type};
  Box name = columns.name;
  if (row.level == 0 && HasTracks(machine)) name.right = DrawTrackSwitch(canvas, machine, name).left;
  if (row.count != 0) name.right = DrawChildSwitch(history, selection, canvas, row, name).left;
  if (row.level == 0 || index == m_scroller.First()) DrawName(history, canvas, machine, row, name);
  const MachineRemark remark = DrawStateCells(subject, selection, canvas, machine, row.level, columns, m_stay_starts);
  timeline.PaintRow(machine, row.level, timeline.PaintChildren(row.children, box), m_problems.Of(machine.id));
  DrawRemarkOverLane(canvas, remark, columns.lanes);
}

void MachinesPanel::DrawGroup(const History& history, Selection& selection, const Canvas& canvas, const MachineRow& row,
                              Box box) {
  const MachineColumns columns = m_needs.LayOut(box);
  // A long title runs on into the other columns, which the summary can spare.
  Box rest = box.Between(box.left, row.births.empty() ? box.right : columns.lanes.left - Em(0.5F));
  rest.Take(Indent(row.depth));
  PaintDisclosure(canvas.draw, rest.Take(Em(0.6F)).Centre(), row.open);
  rest.Take(Em(0.3F));
  rest.left = canvas.PaintCell(rest, GroupTitle(history, row), colour::Dim()).right + Em(0.3F);
  const bool is_of_type = row.kind == MachineRowKind::Group;
  if (!row.open && (is_of_type ? m_problems.HasAnyOfType(row.type) : row.has_problem))
    PaintWarningSign(canvas.draw, rest.Take(Em()).Centre());
  rest.left = std::max(rest.left + Em(0.7F), columns.current.left);
  canvas.PaintCell(rest, is_of_type ? CountsFor(history, row.type, selection.cursor) : row.summary, colour::Dim());
  if (canvas.OpensMenu(box) && row.type != 0) selection.menu_request = {0, row.type};
  if (!canvas.Clicks(box)) return;
  options.open[{row.type, row.kind}] = !row.open;
  m_throttle.Expire();
}

std::string MachinesPanel::CountsFor(const History& history, TypeId type, Moment cursor) {
  if (std::exchange(m_counted_at, cursor) != cursor) m_past_counts.clear();
  if (cursor == kNever) return CountByState(history, type);
  const auto [counts, is_new] = m_past_counts.try_emplace(type);
  if (is_new) counts->second = CountByState(history, type, cursor);
  return counts->second;
}

Box MachinesPanel::DrawTrackSwitch(const Canvas& canvas, const MachineLog& machine, Box name) {
  const Box box = name.Between(std::max(name.left, name.right - Em()), name.right);
  const bool is_open = options.tracked.count(machine.id) != 0;
  PaintDisclosure(canvas.draw, box.Centre(), is_open);
  if (canvas.Hovers(box))
    Tooltip(is_open ? "Hide its watches and conditions" : "Show its watches and conditions under its timeline");
  if (!canvas.Clicks(box)) return box;
  if (options.tracked.erase(machine.id) == 0) options.tracked.insert(machine.id);
  m_throttle.Expire();
  return box;
}

Box MachinesPanel::DrawChildSwitch(const History& history, const Selection& selection, const Canvas& canvas,
                                   const MachineRow& row, Box name) {
  const std::string text = ChildSwitchText(row);
  const Box box = name.Between(std::max(name.left, name.right - TextWidth(text) - Em(0.4F)), name.right);
  const auto is_troubled = [&](MachineId child) { return !m_problems.Of(child).empty(); };
  const bool warns = std::any_of(row.children.begin(), row.children.end(), is_troubled);
  PaintText(canvas.draw, box, text, warns ? colour::Warning() : colour::Link(), Align::Right);
  if (!canvas.Hovers(box)) return box;
  std::string tooltip = row.open ? "Fold its children into its row" : "Give its children their own rows";
  for (const MachineId id : row.children) {
    const MachineLog* const child = history.machines.ById(id);
    if (child == nullptr) continue;
    const StateId state = FindStatesAt(history, *child, std::min(selection.cursor, kNever - 1)).current;
    tooltip += "\n" +
               Printable(LabelOf(history, *child) + ": " + (state != 0 ? history.names.NameOf(state) : "no state")) +
               (is_troubled(id) ? ", with a problem" : "");
  }
  Tooltip(tooltip);
  if (!canvas.clicked) return box;
  options.shows_children[row.machine] = !row.open;
  m_throttle.Expire();
  return box;
}

void MachinesPanel::DrawTrack(const History& history, Selection& selection, Canvas& canvas, const TimeView& time,
                              const MachineLog& machine, const MachineRow& row, Box box) const {
  MachineColumns columns = m_needs.LayOut(box);
  columns.name.Take(Indent(row.depth));
  const float words_end = columns.lanes.left - Em(0.8F);
  if (row.kind == MachineRowKind::Condition) {
    for (const ConditionLog* log = machine.conditions; log != nullptr; log = log->next) {
      if (log->id == row.count)
        DrawCondition(history, selection, canvas, machine, *log, time, box.Between(columns.name.left, words_end),
                      columns.lanes);
    }
    return;
  }
  if (row.count >= machine.Watches().size()) return;
  const WatchLog& watch = *machine.Watches()[row.count];
  canvas.PaintCell(columns.name, history.TextOf(watch.name), colour::Dim());
  DrawWatchValue(history, selection, canvas, machine, watch, box.Between(columns.current.left + Em(0.4F), words_end),
                 Align::Left);
  DrawWatchPlot(history, selection, canvas, machine, watch, time, columns.lanes);
  if (canvas.OpensMenu(box)) selection.menu_request = MenuFor(history, machine, watch, selection.cursor);
}

void MachinesPanel::DrawName(const History& history, const Canvas& canvas, const MachineLog& machine,
                             const MachineRow& row, Box box) const {
  const std::vector<ProblemEntry>& problems = m_problems.Of(machine.id);
  const Box gutter = box.Take(Indent(row.depth));
  if (options.pinned.count(machine.id) != 0)
    canvas.draw->AddRectFilled({gutter.left, box.top + Em(0.3F)}, {gutter.left + 2 * Hairline(), box.bottom - Em(0.3F)},
                               colour::Link());
  const Box room = box.Between(box.left, box.right - (problems.empty() ? 0 : Em(1.2F)));
  const Box label =
      canvas.PaintName(room, FullLabelOf(history, machine), IsGone(history, machine) ? colour::Dim() : colour::Text());
  if (problems.empty()) return;
  const Box sign = box.Between(label.right + Em(0.2F), label.right + Em(1.3F));
  PaintWarningSign(canvas.draw, sign.Centre());
  if (canvas.Hovers(sign)) Tooltip(m_problems.Messages(history, machine.id));
}

}  // namespace statescope::detail
