#include "views/spans.hpp"

#include <algorithm>
#include <cmath>

#include "history/stays.hpp"
#include "views/activity.hpp"

namespace statescope::detail {

std::uint64_t TimeAxis::FrameAt(double x) const {
  constexpr auto kFar = static_cast<double>(kLastFrame);
  const auto offset = static_cast<std::int64_t>(std::floor(std::clamp(x / pixels_per_frame + fraction, -kFar, kFar)));
  return static_cast<std::uint64_t>(std::clamp<std::int64_t>(origin + offset, 0, kLastFrame));
}

namespace {

// Does what Series::CountUntil does, but searches outwards from `low`, since the answer is usually close to it.
std::size_t CountUntilNear(const Series& visits, Moment moment, std::size_t low) {
  for (std::size_t step = 1; low < visits.size() && visits.MomentAt(low) <= moment; step = step * 2 + 1) {
    const std::size_t probe = low + step;
    if (probe >= visits.size() || visits.MomentAt(probe) > moment)
      return visits.CountUntil(moment, low + 1, std::min(probe, visits.size()));
    low = probe + 1;
  }
  return low;
}

}  // namespace

void FindSpans(const History& history, const MachineLog& machine, const TimeAxis& axis, double narrowest,
               std::vector<Span>& spans) {
  spans.clear();
  const Series& visits = machine.visits;
  const std::uint64_t end_of_last = LastFrameAlive(history, machine) + (machine.IsLive() ? 1 : 0);
  const auto right_of = [&](std::size_t index) {
    return axis.X(index + 1 < visits.size() ? FrameOf(visits.MomentAt(index + 1)) : end_of_last);
  };
  const std::size_t end = visits.CountUntil(EndOf(axis.FrameAt(axis.width)));
  std::size_t first = std::max<std::size_t>(visits.CountBefore(StartOf(axis.FrameAt(0))), 1) - 1;
  Event following = first < end ? visits[first] : Event{};
  for (double filled = -narrowest; first < end; first += spans.back().count) {
    const Event visit = following;
    const double start = axis.X(visit.Frame());
    if (first + 1 < visits.size()) following = visits[first + 1];
    double right = axis.X(first + 1 < visits.size() ? following.Frame() : end_of_last);
    const bool is_narrow = right - start < narrowest;
    std::size_t next = first + 1;
    // Jump a few pixels at a time, for as long as the visit that the jump lands in is narrow too.
    for (double reach = start; is_narrow && next < end;) {
      reach = std::max(reach, axis.X(visits[next].Frame())) + narrowest;
      const std::size_t landed =
          std::clamp(CountUntilNear(visits, EndOf(axis.FrameAt(reach)), next), next + 1, end) - 1;
      const auto is_wide = [&](std::size_t index) {
        return right_of(index) - axis.X(visits[index].Frame()) >= narrowest;
      };
      if (is_wide(next)) break;
      next = is_wide(landed) ? landed : landed + 1;
    }
    if (next != first + 1) {
      right = right_of(next - 1);
      if (next < end) following = visits[next];
    }
    const double left = std::max(start, filled);
    filled = std::max(right, left + narrowest);
    spans.emplace_back() =
        Span{left, filled, first, next - first, next - first == 1 ? history.names.StateAt(visit.Where()) : StateId{0}};
    // A span that was widened pushes the next one to the right. This limit keeps the shifts from adding up along the
    // row.
    filled = std::min(filled, right + narrowest);
  }
}

void JoinSpans(const History& history, const MachineLog& machine, const TimeAxis& axis, double narrowest,
               const std::function<StateId(StateId)>& shown_as, std::vector<Span>& spans) {
  constexpr std::size_t kLooksPerPiece = 4;
  const Series& visits = machine.visits;
  std::vector<Span> joined;
  const auto add = [&](const Span& piece) {
    if (joined.empty() || joined.back().state != piece.state) return joined.push_back(piece);
    joined.back().right = piece.right;
    joined.back().count = piece.first + piece.count - joined.back().first;
  };
  for (const Span& span : spans) {
    const std::size_t end = span.first + span.count;
    for (Span piece{span.left, span.left, span.first, 0}; piece.first < end; piece.first += piece.count) {
      piece.left = piece.right;
      const std::size_t next = std::clamp(
          CountUntilNear(visits, StartOf(axis.FrameAt(piece.left + narrowest)), piece.first), piece.first + 1, end);
      piece.count = next - piece.first;
      piece.right = next == end ? span.right
                                : std::clamp(axis.X(visits[next].Frame()), std::min(piece.left + narrowest, span.right),
                                             span.right);
      // Sample a few of the piece's visits, and prefer a state that differs from the previous piece, so that a brief
      // change still shows.
      const std::size_t looks = std::min(piece.count, kLooksPerPiece);
      for (std::size_t look = 0; look < looks && (look == 0 || (!joined.empty() && piece.state == joined.back().state));
           ++look)
        piece.state = shown_as(history.names.StateAt(visits[piece.first + look * piece.count / looks].Where()));
      add(piece);
    }
  }
  spans.clear();
  const auto is_narrow = [&](std::size_t i) {
    return i < joined.size() && joined[i].state != 0 && joined[i].right - joined[i].left < 2 * narrowest;
  };
  constexpr std::size_t kFewestInBlock = 8;
  for (std::size_t first = 0, end = 0; first < joined.size(); first = end) {
    for (end = first; is_narrow(end);) ++end;
    if (end - first >= kFewestInBlock) {
      const Span& last = joined[end - 1];
      spans.push_back(
          {joined[first].left, last.right, joined[first].first, last.first + last.count - joined[first].first});
      continue;
    }
    end = first + 1;
    if (joined[first].state != 0) spans.push_back(joined[first]);
  }
}

std::vector<FrameRange> StretchesOf(const History& history, const MachineLog& machine, const ProblemEntry& problem,
                                    const std::vector<Span>& spans) {
  const std::uint64_t last_seen = FrameOf(problem.last);
  if (problem.kind != ProblemKind::Flapping && problem.kind != ProblemKind::Reentry) {
    if (problem.counted_to != 0) return {{last_seen, problem.counted_to}};
    const bool goes_on = problem.kind == ProblemKind::Stuck && machine.status.entered == problem.last &&
                         FramesNotRun(history, machine) == 0;
    return {{last_seen, last_seen + (goes_on ? FramesInState(history, machine) : problem.frames)}};
  }
  // One problem covers every bout of quick changes. The longer stays between bouts are not part of it, and are left
  // out.
  std::vector<FrameRange> bouts;
  for (const Span& span : spans) {
    const std::uint64_t start = machine.visits[span.first].Frame();
    const std::uint64_t end = FrameOf(std::min(EndOfVisit(machine, span.first + span.count - 1), history.Now()));
    const FrameRange bout{std::max(start, FrameOf(problem.first)), std::min(end, last_seen)};
    if (bout.first > bout.last || (span.count == 1 && end - start > problem.frames)) continue;
    if (bouts.empty() || bouts.back().last != bout.first) bouts.push_back(bout);
    bouts.back().last = bout.last;
  }
  return bouts;
}

}  // namespace statescope::detail
