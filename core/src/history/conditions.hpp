// The results of each machine's conditions. They have their own store, which shrinks when transitions need the memory.
#pragma once

#include <map>
#include <optional>
#include <tuple>

#include "base/bytes.hpp"
#include "history/machine_log.hpp"
#include "storage/store.hpp"

namespace statescope::detail {

using ConditionId = std::uint16_t;

struct ConditionInfo {
  // Encoded alike in records and in captures.
  void Write(ByteWriter& out) const { out.String(text).Number(site).Number(comparison).Number(left).Number(right); }
  static ConditionInfo Read(ByteReader& in, std::size_t site_count);

  bool HasOperands() const { return comparison != Comparison::Absent; }
  // Whether one failure can be nearer to holding than another.
  bool HasDistance() const {
    return HasOperands() && comparison != Comparison::Unequal && !HasText(left) && !HasText(right) &&
           left != ValueKind::Boolean;
  }
  bool operator<(const ConditionInfo& other) const {
    return std::tie(text, site, comparison, left, right) <
           std::tie(other.text, other.site, other.comparison, other.left, other.right);
  }

  std::string text;
  SiteId site = 0;
  Comparison comparison = Comparison::Absent;
  ValueKind left = ValueKind::Real;
  ValueKind right = ValueKind::Real;
};

// The data of an event in `outcomes`. An outcome applies to every frame until the next event. These numbers are part of
// the capture format.
enum class Outcome : std::uint8_t { False = 0, True = 1, Unreached = 2 };

struct ConditionLog {
  // The failure that came nearest to holding in the stay that began at `stay`. It is kept even if its events are not.
  struct Closest {
    Moment stay = kNever;
    Moment at = 0;
    std::uint64_t left = 0;
    std::uint64_t right = 0;
  };
  static constexpr std::size_t kMostPerMachine = 256;
  static constexpr std::size_t kSeriesCount = 3;

  ConditionLog(ConditionId condition, const ConditionInfo& info)
      : id(condition), left(SeriesFor(info.left)), right(SeriesFor(info.right)) {}

  Series& SeriesAt(std::size_t index) { return index == 0 ? outcomes : index == 1 ? left : right; }
  Outcome OutcomeAt(std::size_t index) const { return static_cast<Outcome>(outcomes[index].data); }
  bool IsOpen() const { return !outcomes.empty() && OutcomeAt(outcomes.size() - 1) != Outcome::Unreached; }

  ConditionLog* next = nullptr;
  ConditionId id;
  MachineKey key{};     // The key of its last record. If the machine's key has changed since, the log is stale.
  Moment recorded = 0;  // No event in this log is later than this.
  Closest closest;
  Series outcomes{Series::Holds::Numbers};  // An Unreached event is dated in the last frame that reached the condition.
  Series left;
  Series right;
};

// One evaluation of a condition.
struct Check {
  ConditionId condition = 0;
  bool holds = false;
  bool is_untracked = false;  // No Unreached record will follow, so the check applies to this frame alone.
  std::uint64_t gap = 0;      // Frames since the condition was last reached, unless it was reported as unreached.
  ValueView left;
  ValueView right;
};

class ConditionBook {
 public:
  static constexpr std::size_t kCapacity = 65536;

  explicit ConditionBook(std::size_t history_budget);

  // Id 0 is none.
  const std::vector<ConditionInfo>& Infos() const { return m_infos; }
  ConditionId Find(const ConditionInfo& info) const;
  bool HasRoomForInfo() const { return m_infos.size() < kCapacity && m_info_bytes < m_history_budget / 32; }
  void Define(ConditionInfo info);

  // Finds or makes the log. Returns null if the machine has too many conditions, or the budget is full.
  ConditionLog* LogOf(MachineLog& machine, ConditionId condition);
  // The condition's result when it was last reached, or nothing if it never was.
  static std::optional<bool> LastResult(const MachineLog& machine, ConditionId condition);
  void Add(MachineLog& machine, const Check& check, Moment now);
  // Notes that the object with that key has not reached the condition since `last_frame`.
  void Close(MachineLog& machine, MachineKey key, ConditionId condition, std::uint64_t last_frame);
  // Call when a machine ends. It closes the logs that were last written under one of the machine's earlier keys.
  void CloseStale(MachineLog& machine);
  // Takes back what came after `cut`.
  void CutBack(MachineLog& machine, Moment cut);
  void Merge(MachineLog& target, MachineLog& source);
  void Forget(MachineLog& machine);

  // Shrinks the store to what `transitions` leave spare, plus a sixteenth of History's budget. Returns false if whole
  // logs must be forgotten as well.
  bool FitBeside(const Store& transitions);
  bool IsFull() const;

  Store store;
  bool has_refused = false;

 private:
  void Close(ConditionLog& log, std::uint64_t last_frame);
  void AddOperand(Series& series, const ValueView& value, Moment now);

  std::size_t m_history_budget;
  std::size_t m_withheld = 0;
  std::size_t m_log_count = 0;
  std::size_t m_info_bytes = 0;
  std::vector<ConditionInfo> m_infos{1};
  std::map<ConditionInfo, ConditionId> m_ids;
};

}  // namespace statescope::detail
