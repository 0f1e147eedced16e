// The game's own Replica, and the one way into its History.
//
// Machines write their records to the ring without a lock, and Drain() later indexes them. Rarer facts, such as a new
// frame or a new name, are given to Commit() at once. Either way a record is first indexed and then sent to the sinks,
// so they see exactly what History saw, in the same order. Everything here runs under the session's lock.
#pragma once

#include <functional>
#include <statescope/context.hpp>

#include "indexing/replica.hpp"
#include "recording/copies.hpp"
#include "recording/definer.hpp"
#include "recording/once_warnings.hpp"
#include "recording/ring.hpp"
#include "recording/sinks.hpp"

namespace statescope::detail {

class LiveReplica : public Replica {
 public:
  explicit LiveReplica(const Budgets& budgets);

  // Indexes the records that wait in the ring, which brings History up to date.
  void Drain();
  void Commit(const Record& record);
  // The live machine that an object holds. Null for a copy, and for one that is not recorded.
  MachineLog* Find(Stamp stamp);

  void StartFrame(std::uint64_t frame, double seconds, std::optional<double> dt);
  MachineLog& Create(MachineKey key, TypeId type, std::string_view name, std::uint32_t number = 0);
  void SetRule(const Rule& rule);
  void Declare(const Declaration& declaration);
  Result UseChart(std::string_view text);
  // Adds a picture of the present frame.
  void AddPicture(std::string_view bytes);
  void Describe(const Description& description);
  void SetYUp(bool up);
  // Seeks out every stuck and waiting machine.
  void ScanAll();
  // A sweep records an Unreached for each condition that has not been reached in `frame` or later.
  enum class Sweep { Some, All };
  void SweepConditions(std::uint64_t frame, Sweep sweep);
  // Makes each condition write a record when it is next reached, even if its values have not changed.
  void RestartConditions() { SweepConditions(kLastFrame, Sweep::All); }
  void GoBack(BackStep step, std::uint64_t frame);

  // Called for a key that History does not know, so that a machine from another Context can join this one.
  std::function<void(MachineKey key)> on_unknown_machine;

  Ring ring;
  Copies copies{*this};
  Definer definer{*this};
  Sinks sinks{*this};
  OnceWarnings warnings;

 private:
  void WarnOfWhatWasIndexed();
  // Declares the states that newly loaded code names. `looks_for_slips` also checks the chart's names, which is slower.
  void ReviewDesign(bool looks_for_slips);

  MachineLog* AdoptUnknown(Stamp stamp);

  void Advance(Lane& lane, bool stalled);
  void Log(const RingSlot* begin, const RingSlot* end) {
    if (!sinks.IsEmpty() && begin != end) sinks.Send(begin, end);
  }

  std::uint64_t m_listings_seen = 0;
  std::uint64_t m_design_reviewed = 0;
  std::set<std::string> m_chart_warnings;
};

}  // namespace statescope::detail
