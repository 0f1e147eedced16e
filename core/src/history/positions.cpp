#include "history/positions.hpp"

#include <algorithm>
#include <cmath>

#include "base/bytes.hpp"

namespace statescope::detail {
namespace {

constexpr std::size_t kShortestTrack = 4;
// A track, its entry in the list, and what the allocator adds to its two blocks.
constexpr std::size_t kTrackBytes = sizeof(Track) + sizeof(void*) + 32;

// How much would be lost by dropping `middle`. The loss grows with the distance moved, and with the frames that would
// become uncertain. It falls with age, so the recent past stays exact, but only up to `oldest_age`, so the rest of the
// run is thinned evenly. The result is the top 32 bits of a double, which serve as a cheap logarithm.
std::uint32_t LossOf(const Position* middle, std::uint32_t newest, std::uint32_t oldest_age) {
  // A position at a change of state goes only once the other positions are about sixteen times further apart.
  constexpr double kWeightOfChange = 4096;
  const Position& before = middle[-1];
  const auto apart = [](float a, float b) { return std::abs(static_cast<double>(a) - static_cast<double>(b)); };
  const double distance = apart(middle->point.x, before.point.x) + apart(middle->point.y, before.point.y) +
                          apart(middle->point.height, before.point.height);
  const double frames = middle[1].frame - (before.has_gap != 0 ? middle->frame : before.frame);
  const double age = std::min<std::uint32_t>(newest - middle->frame, oldest_age);
  const double loss =
      distance * frames * frames * (middle->is_at_change != 0 ? kWeightOfChange : 1) / (age * age * age);
  return static_cast<std::uint32_t>(BitCast<std::uint64_t>(loss) >> 32);
}

void CopyLatest(Track* track) {
  if (track != nullptr) track->latest = track->positions.empty() ? Track().latest : track->positions.back();
}

}  // namespace

// It looks at the bits, since a game may trap on a NaN, or be built with -ffast-math.
bool Point::IsFinite() const {
  constexpr std::uint32_t kExponent = 0x7F800000;
  const auto is_finite = [](float number) { return (BitCast<std::uint32_t>(number) & kExponent) != kExponent; };
  return is_finite(x) && is_finite(y) && is_finite(height);
}

std::size_t Track::CountUntil(std::uint64_t frame) const {
  if (positions.empty() || positions.back().frame <= frame) return positions.size();
  const auto after = std::partition_point(positions.begin(), positions.end(),
                                          [&](const Position& position) { return position.frame <= frame; });
  return static_cast<std::size_t>(after - positions.begin());
}

bool PositionBook::Move(MachineLog& machine, std::uint64_t frame, Point point) {
  Track* const track = machine.track;
  if (track != nullptr && track->latest.frame < frame && track->latest.has_gap == 0 && point.IsFinite()) {
    if (track->latest.point == point) return false;
    const bool has_changed_state = FrameOf(machine.status.entered) >= track->latest.frame;
    if (!has_changed_state && !machine.muted && frame < Position::kLastFrame &&
        track->positions.size() < track->positions.capacity()) {
      // Both are filled from the arguments, since copying a value that was only just stored would stall the processor.
      for (Position* position : {&track->positions.emplace_back(), &track->latest})
        *position = {{point.x, point.y, point.height}, static_cast<std::uint32_t>(frame) & Position::kLastFrame, 0, 0};
      ++revision;
      return true;
    }
  }
  const bool has_moved = MoveInAnyCase(machine, frame, point);
  CopyLatest(machine.track);
  return has_moved;
}

bool PositionBook::MoveInAnyCase(MachineLog& machine, std::uint64_t frame, Point point) {
  Position* last =
      machine.track != nullptr && !machine.track->positions.empty() ? &machine.track->positions.back() : nullptr;
  if (STATESCOPE_RARELY(!point.IsFinite() || machine.muted || frame > Position::kLastFrame)) {
    // This position cannot be kept, so the last one is marked with a gap: the machine may have moved away from it.
    if (!point.IsFinite() && refused == 0) refused = machine.id;
    if (last == nullptr || last->has_gap != 0 || (point.IsFinite() && last->point == point)) return false;
    last->has_gap = 1;
    ++revision;
    return true;
  }
  if (last != nullptr && last->point == point && last->has_gap == 0) return false;
  ++revision;
  if (last != nullptr && STATESCOPE_RARELY(last->frame >= frame)) {
    std::vector<Position>& positions = machine.track->positions;
    positions.resize(frame == 0 ? 0 : machine.track->CountUntil(frame - 1));
    last = positions.empty() ? nullptr : &positions.back();
    if (last != nullptr && last->point == point && last->has_gap == 0) return true;
  }
  const std::uint64_t entered = FrameOf(machine.status.entered);
  if (last != nullptr && entered >= last->frame && entered < frame) last->is_at_change = 1;
  Append(machine, {point, static_cast<std::uint32_t>(frame) & Position::kLastFrame, 0, entered == frame});
  return true;
}

void PositionBook::Append(MachineLog& machine, Position position) {
  Track& track = machine.track != nullptr ? *machine.track : TrackOf(machine);
  if (STATESCOPE_RARELY(track.positions.size() == track.positions.capacity())) MakeRoom(track);
  track.positions.push_back(position);
  track.latest = position;
}

void PositionBook::CutBack(MachineLog& machine, std::uint64_t frame) {
  if (machine.track == nullptr) return;
  machine.track->positions.resize(machine.track->CountUntil(frame));
  CopyLatest(machine.track);
  ++revision;
}

void PositionBook::Merge(MachineLog& machine, const MachineLog& copy) {
  if (copy.track == nullptr) return;
  for (const Position& position : copy.track->positions) {
    Move(machine, position.frame, position.point);
    if (position.has_gap == 0 || machine.track == nullptr || machine.track->positions.empty()) continue;
    machine.track->positions.back().has_gap = 1;
    CopyLatest(machine.track);
  }
}

Track& PositionBook::TrackOf(MachineLog& machine) {
  machine.track = new Track{{}, &machine, m_tracks.size()};
  m_tracks.push_back(machine.track);
  m_bytes += kTrackBytes;
  return *machine.track;
}

void PositionBook::Forget(MachineLog& machine) {
  Track* const track = std::exchange(machine.track, nullptr);
  if (track == nullptr) return;
  m_tracks.back()->place = track->place;
  m_tracks[track->place] = m_tracks.back();
  m_tracks.pop_back();
  m_bytes -= kTrackBytes + track->positions.capacity() * sizeof(Position);
  delete track;
  ++revision;
}

std::size_t PositionBook::FairShare() const {
  const std::size_t bytes = m_allowance / m_tracks.size();
  return (bytes - std::min(bytes, kTrackBytes)) / sizeof(Position);
}

void PositionBook::MakeRoom(Track& track) {
  const std::size_t size = track.positions.size();
  // Each track grows by a different amount, or machines that move together would all reallocate in one frame.
  const std::size_t spread = static_cast<std::size_t>(track.machine->id * 0x9E3779B97F4A7C15U >> 40) % (size / 2 + 1);
  const std::size_t wanted = std::clamp(size + size / 2 + spread, kShortestTrack, kLongestTrack);
  const bool has_room = m_bytes + (wanted - size) * sizeof(Position) <= m_allowance;
  const std::size_t capacity = has_room ? wanted : std::clamp(FairShare(), kShortestTrack, wanted);
  if (capacity > size + size / 8) return SetCapacity(track, capacity);
  Thin(track.positions);
}

void PositionBook::SetCapacity(Track& track, std::size_t capacity) {
  while (track.positions.size() > capacity) Thin(track.positions);
  std::vector<Position> positions;
  positions.reserve(capacity);
  positions.assign(track.positions.begin(), track.positions.end());
  m_bytes += (positions.capacity() - track.positions.capacity()) * sizeof(Position);
  track.positions = std::move(positions);
}

// Every second position is a candidate, so no two neighbours go at once, and the first and the last stay. Candidates
// whose loss is at most the mean are dropped, which is about a quarter of the track. If that frees less than an eighth,
// the pass is repeated.
void PositionBook::Thin(std::vector<Position>& positions) {
  const std::uint32_t newest = positions.back().frame;
  const std::uint32_t oldest_age = (newest - positions.front().frame) / 4 + 1;
  for (const std::size_t goal = positions.size() - positions.size() / 8 - 1; positions.size() > goal;) {
    const std::size_t candidates = (positions.size() - 1) / 2;
    Position* const first = positions.data();
    m_losses.resize(candidates);
    std::uint64_t sum = 0;
    for (std::size_t i = 0; i < candidates; ++i) sum += m_losses[i] = LossOf(first + 2 * i + 1, newest, oldest_age);

    const std::uint64_t mean = sum / std::max<std::size_t>(candidates, 1);
    Position* kept = first;
    for (std::size_t i = 0; i < candidates; ++i) {
      const bool goes = m_losses[i] <= mean;
      kept[0] = first[2 * i];
      kept[0].has_gap |= goes ? 1U : 0U;
      kept[1] = first[2 * i + 1];
      kept += goes ? 1 : 2;
    }
    positions.erase(positions.begin() + (kept - first),
                    positions.begin() + static_cast<std::ptrdiff_t>(2 * candidates));
  }
}

void PositionBook::FitBeside(std::size_t history_bytes) {
  constexpr std::size_t kLeastWork = 8192;
  // Positions may take a sixteenth of the budget even when History is full, so that a long run still has a map.
  m_allowance = std::min(m_budget / 2, m_budget / 16 + (m_budget - std::min(m_budget, history_bytes)));
  if (m_bytes <= m_allowance) return;
  const std::size_t most_work = std::max(kLeastWork, (m_bytes - m_allowance) / sizeof(Position) / 4);
  for (std::size_t work = 0, looks = m_tracks.size(); looks != 0 && work < most_work && m_bytes > m_allowance;
       --looks) {
    Track& track = *m_tracks[++m_turn % m_tracks.size()];
    const std::size_t share = FairShare();
    const std::size_t capacity = track.positions.capacity();
    work += kShortestTrack;
    if (share < kShortestTrack && !track.machine->IsLive()) {
      Forget(*track.machine);
    } else if (capacity > std::max(share, kShortestTrack)) {
      work += capacity;
      SetCapacity(track, std::max({share, kShortestTrack, std::min(capacity / 2, track.positions.size())}));
      ++revision;
    }
  }
}

}  // namespace statescope::detail
