// The ruler, and one machine's strip of visits.
#pragma once

#include "overlay/canvas.hpp"
#include "overlay/subject.hpp"
#include "overlay/time_view.hpp"
#include "views/shown_spans.hpp"

namespace statescope::detail {

class Timeline {
 public:
  // Handles zoom, pan and scrubbing, and paints what lies under the rows.
  Timeline(Subject& subject, Selection& selection, TimeView& view, Canvas& canvas, Box ruler, Box lanes);

  void PaintRow(const MachineLog& machine, int level, Box row, const std::vector<ProblemEntry>& problems);
  // Paints a thin strip for each of the first few children, along the bottom of the row. Returns the rest of the row.
  Box PaintChildren(const std::vector<MachineId>& children, Box row);
  // A tick for each of these frames, which are in order.
  void PaintBirths(const std::vector<std::uint64_t>& frames, Box row);
  // Paints what lies over the rows: the cursor, the jumps in time, and the causes of the selected transition.
  void Finish();

 private:
  float X(std::uint64_t frame) const { return Clamped(m_axis.X(frame)); }
  float Clamped(double x) const { return m_lanes.left + static_cast<float>(std::clamp(x, -2.0, m_axis.width + 2)); }
  // The whole pixel within the lanes at that distance from their left edge. It runs for every span, and a conversion to
  // int is much quicker than std::floor.
  float PixelAt(double x) const {
    return m_lanes.left + static_cast<float>(static_cast<int>(std::clamp(x, 0.0, m_axis.width)));
  }
  std::uint64_t FrameUnderMouse() const {
    return std::min(m_axis.FrameAt(m_canvas.mouse.x - m_lanes.left), m_history.Frame());
  }
  void Navigate(TimeView& view);

  // These are in timeline_ruler.cpp.
  Box CursorFlag() const;
  void PaintRuler();
  void PaintRewindRange();
  void PaintShownFrame() const;
  void PaintTimeJumps() const;
  void PaintCursor() const;

  // These are in timeline_rows.cpp.
  // Outlines a stretch whose history was not kept.
  void PaintMissing(Box box, const std::string& text);
  void PaintGap(const MachineLog& machine, Box lane);
  void PaintVisit(const MachineLog& machine, const Span& span, Box box, bool is_open, bool detailed);
  void PaintBlock(const MachineLog& machine, const Span& span, Box box);
  void PaintProblem(const MachineLog& machine, const ProblemEntry& problem, Box lane);
  void PaintMarks(const MachineLog& machine, Box lane);
  void Interact(const MachineLog& machine, const Span& span);

  // This is in timeline_causes.cpp.
  void PaintCauses() const;

  Subject& m_subject;
  const History& m_history;
  Selection& m_selection;
  Canvas& m_canvas;
  Box m_ruler;
  Box m_lanes;
  TimeAxis m_axis;
  float m_narrowest;
  int m_vertices_per_row;
  ShownSpans m_shown;               // The spans of the row that is being painted.
  std::map<MachineId, Box> m_rows;  // The first row painted for each machine.
  // A row may have hundreds of visits, so these are worked out once.
  float m_hairline = Hairline();
  float m_narrowest_label = Em(2.5F);
  ImU32 m_last_fill = 0;
};

}  // namespace statescope::detail
