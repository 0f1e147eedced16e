// The small values that History is made of.
#pragma once

#include <cstdint>

namespace statescope::detail {

// For each of these ids, 0 means none.
using TypeId = std::uint16_t;
using StateId = std::uint16_t;
using SiteId = std::uint16_t;
using TextId = std::uint32_t;
using MachineId = std::uint64_t;

// A frame, then an order within it. Orders are even, which leaves the lowest bit for a flag.
using Moment = std::uint64_t;
constexpr int kOrderBits = 24;
constexpr Moment kLastOrder = (Moment{1} << kOrderBits) - 2;
constexpr std::uint64_t kLastFrame = (std::uint64_t{1} << 39) - 1;
constexpr Moment kNever = ~Moment{0};
constexpr std::uint64_t FrameOf(Moment moment) { return moment >> kOrderBits; }
constexpr Moment StartOf(std::uint64_t frame) { return frame << kOrderBits; }
constexpr Moment EndOf(std::uint64_t frame) { return StartOf(frame + 1) - 1; }

// Both ends are included.
struct FrameRange {
  std::uint64_t first = 0;
  std::uint64_t last = kLastFrame;
};

// These numbers are part of the capture format.
enum class EventKind : std::uint8_t {
  // Visits: the machine is in the site's state from here on.
  Entered = 0,
  Sampled = 1,
  Forced = 2,
  Loaded = 3,  // The machine jumped here, as when a save is loaded, so this is no edge of its graph.
  SampledLoaded = 4,
  Placed = 5,  // Not a transition: a copy or the recording starts here, or the machine is in no state.
  // Marks.
  Lost = 6,
  Cancelled = 7,
  Note = 8,
  Frozen = 9,
  Thawed = 10,
  SteppedAlone = 11,
  Resumed = 12,       // A visit: the state that was pushed on top of this one has been popped.
  Mispredicted = 13,  // A mark: before a resimulation, the machine was in the site's state here.
  LinkedNote = 14,    // A mark whose text is a packed LinkedNote.
};

constexpr EventKind kLastEventKind = EventKind::LinkedNote;

// A visit, a mark, or one value of a watch.
struct Event {
  Moment at;
  std::uint64_t data;

  static constexpr TextId kLastText = (1U << 24) - 1;
  static constexpr std::uint64_t kKindBits = 0xFF000000;
  static constexpr std::uint64_t kSiteBits = 0xFFFF00000000;
  static constexpr std::uint64_t kExtraBits = 0xFFFF000000000000;

  // A Placed visit for what was not kept. With site 0, the machine's state is unknown from here on. With any other, the
  // machine is in that state, and entered it at an unknown time.
  static Event Unknown(Moment at, SiteId site) { return Of(at, EventKind::Placed, site, 0, 1); }
  static Event Of(Moment at, EventKind kind, SiteId site, TextId text, std::uint16_t extra = 0) {
    return {at, text | std::uint64_t{static_cast<std::uint8_t>(kind)} << 24 | std::uint64_t{site} << 32 |
                    std::uint64_t{extra} << 48};
  }

  TextId Text() const { return static_cast<TextId>(data) & kLastText; }
  EventKind Kind() const { return static_cast<EventKind>(static_cast<std::uint8_t>(data >> 24)); }
  SiteId Where() const { return static_cast<SiteId>(data >> 32); }
  // For a transition, this is the frames since its request. For a lost or cancelled request, it is the site that ended
  // the request. For a linked note, it is how many frames later a request still counts as caused by the note.
  std::uint16_t Extra() const { return static_cast<std::uint16_t>(data >> 48); }

  std::uint64_t Frame() const { return FrameOf(at); }
  std::uint64_t RequestFrame() const { return IsTransition() && Extra() <= Frame() ? Frame() - Extra() : Frame(); }
  bool IsVisit() const { return Kind() <= EventKind::Placed || IsResumed(); }
  bool IsTransition() const { return Kind() < EventKind::Placed || IsResumed(); }
  bool IsEdge() const { return Kind() < EventKind::Loaded || IsResumed(); }
  // Whether the change came from normal play, and was not forced or loaded. The problem rules count only these.
  static bool IsOrdinary(EventKind kind) { return kind <= EventKind::Sampled || kind == EventKind::Resumed; }
  bool IsUnknown() const { return Kind() == EventKind::Placed && Extra() != 0; }
  // Whether a mute hides what the machine did from here to its next visit.
  bool BeginsMutedGap() const { return IsUnknown() && Where() == 0; }
  // Whether the machine ended here, and was later brought back.
  bool IsEnd() const { return Kind() == EventKind::Placed && Where() == 0 && Extra() == 0; }
  bool IsResumed() const { return Kind() == EventKind::Resumed; }
  bool IsSampled() const { return Kind() == EventKind::Sampled || Kind() == EventKind::SampledLoaded; }
  // Whether both events are the same, apart from their time and, for visits, the wait since the request.
  bool Repeats(const Event& other) const { return (data ^ other.data) << (IsVisit() ? 16 : 0) == 0; }
};

// A stay this short counts towards flapping, unless frames are slow.
constexpr std::uint64_t kQuickFrames = 3;

}  // namespace statescope::detail
