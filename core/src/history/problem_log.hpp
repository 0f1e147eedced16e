// The problems that have been found. One entry counts every time that one machine had one fault, which is a kind of
// problem at particular sites. analysis/problem_text.hpp puts the entries into words.
#pragma once

#include <map>
#include <statescope/problems.hpp>
#include <tuple>

#include "storage/event.hpp"

namespace statescope::detail {

constexpr std::uint8_t kFlappingChanges = 10;
constexpr std::uint8_t kChangesInOneFrame = 100;

struct ProblemEntry {
  bool IsOfQuickChanges() const { return kind == ProblemKind::Flapping || kind == ProblemKind::Reentry; }

  ProblemKind kind = ProblemKind::LostGoto;
  MachineId machine = 0;
  SiteId site = 0;   // The request that was lost, waited or was cut; or the entry into the stuck or flapping state.
  SiteId other = 0;  // The request that won; the state's usual exit; the other half of the flapping.
                     // For OffChart, `site` is where the edge leads, and `other` is where it began.
  TypeId type = 0;
  std::string name;  // The machine's name, since History may drop the machine before the problem is read.
  Moment first = 0;
  Moment last = 0;
  std::uint64_t counted_to = 0;  // For a stuck parent state, the frame up to which its stay has been added up.
  std::uint64_t count = 0;       // 0 once it has proved to be no problem.
  std::uint64_t frames = 0;      // How long it was stuck or waited, or the longest stay between quick changes.
  std::uint64_t expected = 0;    // The limit if `past_limit`, and otherwise the longest usual stay.
  bool past_limit = false;
  bool goes_round = false;        // It flaps through more than two states.
  bool is_at_most = false;        // Its figures may include frames that were taken back, whose events had been dropped.
  bool is_start_unknown = false;  // The stay may have been longer than `frames`.
  // How many more machines have this fault, and keep their own entries. Version 1 counted occurrences instead.
  std::uint64_t unlisted = 0;
};

class ProblemLog {
 public:
  // In QuickRun::problem, this means that the log has no entry for the bout.
  static constexpr std::uint16_t kUnlisted = 0xFFFF;
  static constexpr std::size_t kMostEntries = 1024;
  static constexpr std::size_t kMostMachinesPerFault = 32;

  const std::vector<ProblemEntry>& Entries() const { return m_entries; }
  ProblemEntry& operator[](std::size_t index) { return m_entries[index]; }

  ProblemEntry* Find(ProblemKind kind, MachineId machine, SiteId site, SiteId other);
  // If the log is full, or lists too many machines for that fault, this counts the entry as unlisted and returns null.
  ProblemEntry* Add(const ProblemEntry& entry);
  // Later entries move down by one.
  void Remove(std::size_t index);
  // Takes one off the count of unlisted machines for that entry's fault.
  void RemoveUnlisted(const ProblemEntry& entry);

  // Whether the entry is of that fault.
  static bool IsOf(const ProblemEntry& entry, ProblemKind kind, SiteId site, SiteId other) {
    return FaultOf(entry.kind, entry.site, entry.other) == FaultOf(kind, site, other);
  }
  bool Lists(const ProblemEntry& entry) const {
    return m_by_fault.count(FaultOf(entry.kind, entry.site, entry.other)) != 0;
  }

  std::uint64_t unlisted = 0;  // How many problems were left out because the log was full and did not list their fault.
  std::uint32_t rules_version = 0;  // The version of the rules that found these. The first two releases stored none.
  std::uint64_t revision = 0;

 private:
  using Fault = std::tuple<ProblemKind, SiteId, SiteId>;
  static Fault FaultOf(ProblemKind kind, SiteId site, SiteId other);

  std::vector<ProblemEntry> m_entries;
  std::map<Fault, std::vector<std::size_t>> m_by_fault;
};

}  // namespace statescope::detail
