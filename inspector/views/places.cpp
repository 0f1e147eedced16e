#include "views/places.hpp"

#include <cmath>

#include "analysis/at_cursor.hpp"
#include "analysis/causes.hpp"
#include "analysis/transitions.hpp"
#include "history/linked_note.hpp"
#include "history/stays.hpp"
#include "views/activity.hpp"

namespace statescope::detail {

std::optional<Place> PlaceAt(const MachineLog& machine, std::uint64_t frame) {
  const Track* const track = machine.track;
  if (track == nullptr || track->positions.empty()) return std::nullopt;
  const bool is_latest = track->latest.frame <= frame;
  const std::size_t count = is_latest ? track->positions.size() : track->CountUntil(frame);
  if (count == 0) return std::nullopt;
  const Position& position = is_latest ? track->latest : track->positions[count - 1];
  return Place{position.point, position.frame, position.has_gap == 0 || position.frame == frame};
}

std::optional<Dot> DotAt(const History& history, const MachineLog& machine, Moment cursor) {
  const std::uint64_t frame = FrameOf(std::min(cursor, history.Now()));
  const bool is_there = cursor == kNever ? !IsGone(history, machine) : frame <= LastFrameAlive(history, machine);
  const std::optional<Place> place = is_there ? PlaceAt(machine, frame) : std::nullopt;
  if (!place) return std::nullopt;
  const StateId state =
      cursor >= machine.status.entered ? machine.status.current : FindStatesAt(history, machine, cursor).current;
  return Dot{machine.id, place->point, state, place->is_exact};
}

void FindDots(const History& history, const MachineFilter& filter, Moment cursor, std::vector<Dot>& dots) {
  dots.clear();
  const bool filters = !filter.IsEmpty();
  for (const Track* track : history.machines.positions.Tracks()) {
    if (const std::optional<Dot> dot = DotAt(history, *track->machine, cursor))
      dots.emplace_back(*dot).passes_filter = !filters || filter.Passes(history, *track->machine);
  }
}

std::vector<MachineId> MachinesNear(const History& history, const MachineLog& machine, Moment cursor, double radius) {
  std::vector<MachineId> ids{machine.id};
  const MachineLog* const parent = history.machines.ById(machine.parent);
  const MachineLog& placed = machine.track == nullptr && parent != nullptr ? *parent : machine;
  const std::optional<Place> centre = PlaceAt(placed, FrameOf(std::min(cursor, history.Now())));
  if (!centre) return ids;
  for (const Track* track : history.machines.positions.Tracks()) {
    const std::optional<Dot> dot = track->machine != &machine ? DotAt(history, *track->machine, cursor) : std::nullopt;
    if (dot && std::hypot(double{dot->point.x} - centre->point.x, double{dot->point.y} - centre->point.y) <= radius)
      ids.push_back(dot->machine);
  }
  std::sort(ids.begin(), ids.end());
  return ids;
}

std::vector<Arrow> ArrowsOf(const History& history, const MachineLog& machine, Moment cursor, std::uint64_t since,
                            bool with_causes) {
  std::vector<Arrow> arrows;
  const auto add = [&](MachineId from, MachineId to, Moment at, std::string_view text) {
    const auto is_same = [&](const Arrow& arrow) { return arrow.from == from && arrow.to == to; };
    if (from != 0 && to != 0 && from != to && std::none_of(arrows.begin(), arrows.end(), is_same))
      arrows.push_back({from, to, FrameOf(std::min(at, history.Now())), std::string(text)});
  };
  for (const WatchLog* watch : machine.Watches()) {
    const std::optional<Event> sample =
        watch->kind == ValueKind::Link ? SampleAt(history, machine, *watch, cursor) : std::nullopt;
    if (sample) add(machine.id, watch->LinkOf(*sample), cursor, history.TextOf(watch->name));
  }
  const Series& marks = machine.Marks();
  const std::size_t end = marks.CountUntil(cursor);
  for (std::size_t i = end; i > 0 && end - i < LinkedNote::kMostAwaiting && marks[i - 1].Frame() >= since; --i) {
    if (marks[i - 1].Kind() != EventKind::LinkedNote) continue;
    const Cause cause = CauseIn(history, marks[i - 1]);
    add(cause.machine, machine.id, cause.at, cause.text);
  }
  if (const std::size_t visits = with_causes ? machine.visits.CountUntil(cursor) : 0; visits != 0) {
    for (const Cause& cause : CausesOf(history, machine, visits - 1))
      add(cause.machine, machine.id, cause.at, cause.text);
  }
  return arrows;
}

std::string NameOf(const Names& names, const Folds& folds, Happening happening) {
  const auto name = [&](StateId state) { return folds.NameOf(names, folds.HeadOf(state)); };
  return (happening.from != 0 ? name(happening.from) + " -> " : "") + name(happening.to);
}

Spots FindSpots(const History& history, const Folds& folds, const MachineFilter& filter, Happening happening) {
  const Names& names = history.names;
  const auto is_in = [&](StateId state, StateId wanted) {
    return names.IsWithin(state, wanted) || folds.HeadOf(state) == folds.HeadOf(wanted);
  };
  const auto happens = [&](const MachineLog& machine, std::size_t index) {
    const Event visit = machine.visits[index];
    const StateId to = names.StateAt(visit.Where());
    if (!is_in(to, happening.to) || !visit.IsTransition() || IsRepeat(history, machine, index)) return false;
    const StateId from = StateBefore(history, machine.visits, index);
    return happening.from != 0 ? is_in(from, happening.from) : from == to || !is_in(from, happening.to);
  };
  Spots spots;
  const TypeId type = names.States()[happening.to].type;
  history.machines.All().ForEach([&](const MachineLog& machine) {
    if (machine.type != type) return;
    const bool passes = filter.Passes(history, machine);
    spots.visits_read += machine.visits.size();
    for (std::size_t i = 0; i < machine.visits.size(); ++i) {
      if (!happens(machine, i)) continue;
      const Moment at = machine.visits[i].at;
      const std::optional<Place> place = PlaceAt(machine, FrameOf(at));
      if (!passes) {
        ++spots.filtered;
      } else if (place && place->is_exact) {
        spots.known.push_back({machine.id, at, place->point});
      } else {
        ++spots.unknown;
      }
    }
  });
  return spots;
}

}  // namespace statescope::detail
