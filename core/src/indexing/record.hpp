// A record with its tail, as it lies in the ring or the log.
#pragma once

#include <cstring>
#include <statescope/detail/record.hpp>
#include <string_view>

#include "base/short_bytes.hpp"
#include "storage/event.hpp"

namespace statescope::detail {

constexpr std::size_t kMaxTailBytes = 4096;
// This bit of the argument of a Set or Sample, above the site, says that the change came from loading a save.
constexpr std::uint32_t kAfterLoad = 1U << 16;
// The bits above kAfterLoad say what a Tracker did.
enum class Move : std::uint8_t { Other = 0, Enter = 1, Push = 2, Pop = 3, Leave = 4 };
constexpr int kMoveShift = 17;

// The argument of a Ran that comes from a poll, and not from an Update.
constexpr std::uint32_t kPolled = 0xFFFFFF;
// The argument of a Frame that was given a dt of 0, and of one that was given none.
constexpr std::uint32_t kStill = 1;
constexpr std::uint32_t kRealTime = 2;
// The argument of a GoBack record. Resimulate and CallHook begin a rollback, and End and Rewind end it. Rewind also
// takes History's clock back.
enum class BackStep : std::uint8_t { Resimulate = 0, Frame = 1, End = 2, CallHook = 3, Rewind = 4 };
// Bits of the argument of a logged Watch, above the name's length. The first says that the game's indexer has decided
// whether the value was late (see WatchLog::kLate), and the second gives its answer.
constexpr std::uint32_t kWatchJudged = 1U << 22;
constexpr std::uint32_t kWatchLate = 1U << 23;
// The argument of a Condition holds its id, then these two flags, and then the frames since it was last reached.
constexpr std::uint32_t kHolds = 1U << 16;
constexpr std::uint32_t kUntracked = 1U << 17;
constexpr int kGapShift = 18;
constexpr std::uint64_t kLongestGap = 63;
// In the argument of a LinkedNote, above the note's length: the machine will say when its next Update begins.
constexpr std::uint32_t kHearsOfUpdate = 1U << 16;
// A chart or a picture is split over several records, whose arguments have these flags. Only a picture uses kFirstPart.
constexpr std::uint32_t kLastPart = 1;
constexpr std::uint32_t kFirstPart = 2;

// Whether an Enter with that argument came just one Update after the entry before it.
constexpr bool EndsStayOfOneUpdate(std::uint32_t argument) { return argument == 0 || argument == kByGotoNow + 1; }

constexpr std::size_t SlotsFor(std::size_t tail_bytes) {
  return 1 + (tail_bytes + sizeof(RingSlot) - 1) / sizeof(RingSlot);
}

struct Record {
  Stamp stamp = 0;
  std::uint32_t head = 0;  // The kind, and its argument.
  std::string_view tail;

  static Record Of(RecordKind kind, Stamp stamp, std::uint32_t argument = 0, std::string_view tail = {}) {
    return {stamp, static_cast<std::uint32_t>(Payload(kind, argument)), tail};
  }
  static Record Of(RecordKind kind, MachineKey key, std::uint32_t argument = 0, std::string_view tail = {}) {
    return Of(kind, FirstStamp(key), argument, tail);
  }
  STATESCOPE_INLINE static Record At(const RingSlot* slot) {
    return {slot->stamp,
            static_cast<std::uint32_t>(slot->payload),
            {reinterpret_cast<const char*>(slot + 1), static_cast<std::uint16_t>(slot->payload >> 32)}};
  }
  STATESCOPE_INLINE void WriteAt(RingSlot* slot) const {
    *slot = {stamp, head | std::uint64_t{tail.size()} << 32};
    CopyBytes(reinterpret_cast<char*>(slot + 1), tail);
  }

  RecordKind Kind() const { return static_cast<RecordKind>(static_cast<std::uint8_t>(head)); }
  std::uint32_t Argument() const { return head >> 8; }
  std::size_t Slots() const { return SlotsFor(tail.size()); }
  bool IsCounted() const { return Kind() < RecordKind::Frame; }
  // Games push these in every frame, so the log leaves out those that change nothing.
  bool IsValue() const { return Kind() == RecordKind::Watch || Kind() == RecordKind::Position; }
};

inline Move MoveOf(const Record& set) { return static_cast<Move>(set.Argument() >> kMoveShift); }

// The tail of a Stand record, whose argument is the current site.
struct StandTail {
  Record With(Stamp stamp, std::uint32_t current) const {
    return Record::Of(RecordKind::Stand, stamp, current, {reinterpret_cast<const char*>(this), sizeof *this});
  }

  std::uint32_t next;
  std::uint32_t updates;
};

// The tail of a record that holds one plain value, such as another machine's id.
template <class Value>
std::string_view TailOf(const Value& value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

// Calls `visit` for each record that lies whole in the slots.
template <class Visit>
void ForEachRecord(const RingSlot* slot, const RingSlot* end, Visit&& visit) {
  while (slot < end) {
    const Record record = Record::At(slot);
    if (record.Slots() > static_cast<std::size_t>(end - slot)) return;
    slot += record.Slots();
    visit(record);
  }
}

}  // namespace statescope::detail
