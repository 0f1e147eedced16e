// All that History knows of one machine.
#pragma once

#include <statescope/detail/record.hpp>
#include <string>
#include <vector>

#include "base/value_text.hpp"
#include "history/problem_log.hpp"
#include "storage/series.hpp"

namespace statescope::detail {

constexpr std::uint32_t kSequenceMask = (1U << 24) - 1;
constexpr std::uint32_t SequenceOf(Stamp stamp) { return static_cast<std::uint32_t>(stamp / kStampStep); }

constexpr MachineId IdFor(MachineKey first_key) { return static_cast<MachineId>(first_key); }

// These numbers are part of the capture format. A deferred one is a GotoNow that had to wait for a pause to end.
enum class RequestKind : std::uint8_t { Plain = 0, Forced = 1, Deferred = 2 };

struct Request {
  Moment at = 0;
  TextId reason = 0;
  SiteId site = 0;
  RequestKind kind = RequestKind::Plain;
  bool announced = false;  // Breakpoints have seen it.

  explicit operator bool() const { return site != 0; }
  bool IsForced() const { return kind == RequestKind::Forced; }
};

// What the flapping rules remember of the quick changes that lead up to now.
struct QuickRun {
  void End() { counted = changes = 0; }

  std::uint32_t counted = 0;  // How many changes of this run its problem has counted. It is 0 until they make a bout.
  std::uint16_t problem = 0;  // The index of that problem in the ProblemLog.
  std::uint8_t changes = 0;   // Quick changes in a row, up to kFlappingChanges.
  std::uint8_t in_frame = 0;  // Changes of any kind in the frame of the latest one, up to kChangesInOneFrame.

  // For a machine with no manager: its settled state, which is the one that it was in when the frame before its latest
  // change ended.
  std::uint32_t settled_since = 0;  // The low 32 bits of the frame in which it entered the settled state.
  SiteId settled = 0;
  StateId settled_before = 0;
  std::uint8_t settled_changes = 0;
  std::uint8_t frames = 0;  // From the start of the run to `settled_since`.
};

// What kind of object represents a live machine in the game. These numbers are part of the capture format.
enum class Holder : std::uint8_t {
  Object = 0,     // The object that made the machine, or a copy that has acted since.
  PutBack = 1,    // A copy that was put back with its world, and has not acted yet.
  Copy = 2,       // A copy that was made as the original was destroyed. It may be a save, so the problem rules skip it.
  Prototype = 3,  // As Copy, but the original lived less than a frame, so it was only made to be copied.
};

// What is true of a live machine now. A request reads only the fields up to `quick`, which share a line of the cache.
struct Status {
  Status()
      : frozen(false),
        stay_reported(false),
        wait_reported(false),
        is_polled(false),
        counts_from_entry(false),
        has_gone_back(false),
        has_values(false),
        is_start_unknown(false) {}

  // The frames of this stay up to `moment`, less those in which the machine was frozen.
  STATESCOPE_INLINE std::uint64_t FramesUntil(Moment moment) const {
    const std::uint64_t frames = FrameOf(moment) - FrameOf(entered);
    return frames - std::min<std::uint64_t>(frames, frozen_frames);
  }

  // Going back reached frames that were not kept, and the game has not yet said which state the machine is in.
  bool IsStateUnknown() const { return is_start_unknown && site == 0; }

  MachineKey key{};            // It equals the machine's id, until a copy that acted beside the original outlives it.
  std::uint32_t sequence = 0;  // The number that the machine's next record should have.
  SiteId site = 0;             // Where the current state was asked for.
  StateId current = 0;
  Moment entered = 0;
  Request next;

  QuickRun quick;

  std::uint32_t frozen_frames = 0;  // How many frames of this stay the machine was frozen for.
  std::uint32_t still_before = 0;   // History's count of still frames when this stay began.
  std::uint32_t last_pulse = 0;     // How many frames into this stay the machine last showed that it runs.
  StateId previous = 0;
  std::uint8_t updates_per_frame = 0;  // 0 unless the machine is updated more than once in a frame.
  bool frozen : 1;
  bool stay_reported : 1;
  bool wait_reported : 1;
  bool is_polled : 1;
  bool counts_from_entry : 1;  // Its manager's count of updates began with this stay.
  bool has_gone_back : 1;      // It is a member of the rollback that is under way.
  bool has_values : 1;         // It has recorded a watch or a condition, even if the budget had no room for that.
  bool is_start_unknown : 1;   // Part of this stay was not kept, so it may be longer than it seems.
  Holder holder = Holder::Object;
};

// A sample's data is a number. For a kind with text, it is a text id, with the enum's number or the linked machine's id
// in the bits above.
inline ValueView ValueOf(ValueKind kind, const Event& sample, std::string_view text = {}) {
  return {kind, HasText(kind) ? static_cast<std::uint64_t>(static_cast<std::int64_t>(sample.data) >> 24) : sample.data,
          text};
}
inline Series::Holds SeriesFor(ValueKind kind) { return HasText(kind) ? Series::Holds::Texts : Series::Holds::Numbers; }

struct ConditionLog;
struct Track;

struct WatchLog {
  static constexpr std::size_t kMostPerMachine = 64;
  // This bit of a sample's moment says that the value came after the request, so it does not explain the next entry.
  static constexpr Moment kLate = 1;

  WatchLog(TextId watch_name, ValueKind value_kind)
      : samples(SeriesFor(value_kind)), name(watch_name), kind(value_kind) {}

  double NumberOf(const Event& sample) const { return ValueOf(kind, sample).Number(); }
  // The linked machine's id, or 0 if this watch is not a link.
  MachineId LinkOf(const Event& sample) const { return kind == ValueKind::Link ? sample.data >> 24 : 0; }

  Series samples;
  Moment pushed = kNever;
  TextId name;
  ValueKind kind;
};

// Saves rechecking a parent state's limit: no stay can pass it before frame `due`, unless `limit` or `rewinds` changes.
struct ParentCheck {
  StateId parent = 0;
  std::uint64_t limit = 0;
  std::uint64_t rewinds = 0;
  std::uint64_t due = 0;
};

// How a machine was known until `until`, so that going back can undo a SetName or a SetParent.
struct EarlierName {
  static constexpr std::size_t kMostKept = 8;

  Moment until = 0;
  std::string name;
  TypeId type = 0;
  std::uint32_t ordinal = 0;
  std::uint32_t number = 0;
  MachineId parent = 0;
};

// Which of a machine's visits may be Placed ones. Counting a crowd's transitions then needs to read few visits.
enum class Placed : std::uint8_t { Never, AtStart, Anywhere };

// A transition touches only the first 128 bytes, which are two lines of the cache. The rest is for readers.
struct MachineLog {
  // These are allocated on first use, since most machines need none of them.
  struct Extras {
    Series marks;
    std::vector<WatchLog*> watches;
    std::vector<ProblemEntry> problems;  // Its problems that the ProblemLog had no room to list.
    std::vector<ParentCheck> parent_checks;
    std::vector<EarlierName> earlier_names;
    MachineId copied_from = 0;
    std::uint64_t replaced_by_frame = kNever;  // If it ended because a rollback restored the world: the frame restored.
  };

  bool IsLive() const { return ended == kNever; }
  bool WasReplaced() const { return extras != nullptr && extras->replaced_by_frame != kNever; }
  const Series& Marks() const;
  const std::vector<WatchLog*>& Watches() const;
  const std::vector<ProblemEntry>& UnlistedProblems() const;

  TypeId type = 0;
  bool muted = false;
  Placed placed = Placed::Never;
  TextId name = 0;
  Status status;
  Series visits;
  Extras* extras = nullptr;

  MachineId id = 0;
  MachineLog* next_by_key = nullptr;
  MachineId parent = 0;
  Moment born = 0;
  Moment ended = kNever;
  std::uint32_t ordinal = 0;           // Its place among the machines of this name, counted from 1.
  std::uint32_t number = 0;            // One more than the id that the C API was given, if that is small.
  ConditionLog* conditions = nullptr;  // The head of a linked list.
  Track* track = nullptr;
};
static_assert(sizeof(MachineLog) <= 192, "a fourth line of the cache would make every machine a third larger");

}  // namespace statescope::detail
