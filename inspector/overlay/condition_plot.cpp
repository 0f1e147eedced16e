#include "overlay/condition_plot.hpp"

#include "base/strings.hpp"
#include "views/condition_track.hpp"
#include "views/time_text.hpp"

namespace statescope::detail {
namespace {

// A bar where it held, a line where it did not, and nothing where it was not reached. Returns the frame under the
// pointer, which snaps to a bar too narrow to aim into.
std::uint64_t PaintConditionTrack(const History& history, const Canvas& canvas, const MachineLog& machine,
                                  const ConditionLog& log, const TimeAxis& axis, Box track) {
  const double narrowest = std::max<double>(Em(0.2F), axis.width / 200);
  const auto x_of = [&](double x) {
    return std::floor(track.left + static_cast<float>(std::clamp(x, 0.0, axis.width)));
  };
  const Box bar = track.Inset(0, Em(0.35F));
  std::uint64_t pointed = std::min(axis.FrameAt(canvas.mouse.x - track.left), history.Frame());
  for (const ConditionStretch& stretch : FindConditionStretches(history, machine, log, axis, narrowest)) {
    if (!HasVertexRoom(canvas.draw)) break;
    Box box = bar.Between(x_of(std::min(stretch.left, axis.width - narrowest)), x_of(stretch.right));
    if (!stretch.holds) box = {box.left, box.bottom, box.right, box.bottom + Hairline()};
    canvas.draw->AddRectFilled(box.Min(), box.Max(), stretch.holds ? colour::kGood : colour::Dim());
    const bool is_narrow = stretch.right - stretch.left < 1.5 * narrowest;
    if (stretch.holds && is_narrow && canvas.Hovers(track.Between(box.left - 1, box.right + 1)))
      pointed = stretch.first_frame;
  }
  return pointed;
}

}  // namespace

void DrawCondition(const History& history, Selection& selection, const Canvas& canvas, const MachineLog& machine,
                   const ConditionLog& log, const TimeView& time, Box words, Box track) {
  const ConditionInfo& info = history.machines.conditions.Infos()[log.id];
  const std::uint64_t now = selection.Frame(history);
  const Outcome outcome = ResultInFrame(history, machine, log, now).outcome;
  const float result_left = words.right - TextWidth("false");
  const Box name = words.Between(words.left, result_left - Em(0.5F));
  PaintText(canvas.draw, name, WithoutMiddle(info.text, name.Width()), colour::Dim());
  const char* const results[] = {"false", "true", "-"};
  PaintText(canvas.draw, words.Between(result_left, words.right), results[static_cast<int>(outcome)],
            outcome == Outcome::True ? colour::kGood : colour::Text(), Align::Right);

  const std::uint64_t pointed = PaintConditionTrack(history, canvas, machine, log, time.Axis(track.Width()), track);
  if (canvas.Clicks(track)) selection.JumpTo(machine.id, EndOf(pointed));
  const Box row = words.Between(words.left, track.right);
  if (canvas.OpensMenu(row)) {
    selection.menu_request = {machine.id, machine.type};
    selection.menu_request->condition = info.text;
  }
  if (!canvas.Hovers(row)) return;
  const std::uint64_t frame = canvas.Hovers(track) ? pointed : now;
  const std::string place = history.names.PlaceOf(info.site);
  Tooltip(Printable(info.text + (place.empty() ? "" : ", at " + place)) + "\nFrame " + FrameAndTime(history, frame) +
          ": " + Printable(ResultInFrame(history, machine, log, frame).Text()));
}

}  // namespace statescope::detail
