// Puts each machine's records back in order. They arrive out of order when a machine changes threads.
#pragma once

#include <algorithm>
#include <string>

#include "history/history.hpp"
#include "history/record_view.hpp"

namespace statescope::detail {

class Sequencer {
 public:
  // How many of the machine's records must come first. A record from its past is over half the range ahead.
  static std::uint32_t Lead(const MachineLog& machine, Stamp stamp) {
    return (SequenceOf(stamp) - machine.status.sequence) & kSequenceMask;
  }
  static bool IsFromThePast(const MachineLog& machine, Stamp stamp) { return Lead(machine, stamp) > kSequenceMask / 2; }

  void Defer(const RecordView& record) { m_waiting.push_back({record.stamp, record.head, std::string(record.tail)}); }
  bool IsEmpty() const { return m_waiting.empty(); }
  // From now on, the records that wait are applied even if the ones before them never come.
  void LosePatience() {
    for (Waiting& waiting : m_waiting) waiting.overdue = true;
  }

  // Calls `apply(machine, record)` for each record whose turn has come.
  template <class Apply>
  void Release(const History& history, Apply&& apply) {
    for (Waiting& waiting : m_waiting) {
      const MachineLog* const machine = history.machines.ByKey(KeyOf(waiting.stamp));
      waiting.lead = machine != nullptr ? Lead(*machine, waiting.stamp) : 0;
    }
    std::stable_sort(m_waiting.begin(), m_waiting.end(),
                     [](const Waiting& a, const Waiting& b) { return a.lead < b.lead; });
    for (Waiting& waiting : std::exchange(m_waiting, {})) {
      MachineLog* const machine = history.machines.ByKey(KeyOf(waiting.stamp));
      if (machine == nullptr) continue;
      if (waiting.overdue || Lead(*machine, waiting.stamp) == 0) {
        apply(*machine, RecordView{waiting.stamp, waiting.head, waiting.tail});
      } else {
        m_waiting.push_back(std::move(waiting));
      }
    }
  }

 private:
  struct Waiting {
    Stamp stamp;
    std::uint32_t head;
    std::string tail;
    std::uint32_t lead = 0;
    bool overdue = false;
  };

  std::vector<Waiting> m_waiting;
};

}  // namespace statescope::detail
