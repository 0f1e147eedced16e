#pragma once

#include "history/history.hpp"

namespace statescope::detail {

// What it takes to cut History back to the end of a frame. Events need no copy: the later ones are dropped.
class Bookmark {
 public:
  explicit Bookmark(const History& history);

  void Restore(History& history) const;
  std::size_t Bytes() const;

 private:
  // Enough to bring a machine back even if it has ended and been dropped since.
  struct Memo {
    MachineId id;
    MachineId parent;
    Moment born;
    TypeId type;
    std::uint32_t ordinal;
    std::uint32_t number;
    Status status;
    std::string name;
    std::string reason;
  };

  static void Revive(History& history, const Memo& memo);

  Moment m_at;
  Moment m_loaded_at;
  std::vector<Memo> m_machines;
  std::vector<StateStats> m_stats;
  std::vector<ProblemEntry> m_problems;
  std::uint64_t m_unlisted_problems;
};

}  // namespace statescope::detail
