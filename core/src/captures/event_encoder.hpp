#pragma once

#include <vector>

#include "captures/section_writer.hpp"
#include "history/history.hpp"

namespace statescope::detail {

// Encodes the events that History has when this is made, in any number of steps. If it is made between frames, History
// may go on between the steps, but not go back. Events that are dropped before their turn are counted as dropped.
class EventEncoder {
 public:
  EventEncoder(const History& history, const std::vector<const MachineLog*>& machines);

  // Encodes at least that share of all the events, and returns whether none is left.
  bool Encode(double share, SectionWriter& out);

 private:
  // Events are numbered from the first that the series ever had.
  struct Part {
    MachineId machine;
    std::uint64_t next;
    std::uint64_t end;
    std::uint64_t lost;
    TextId watch_name;
    SiteId last_lost_site;
    std::uint8_t watch_index;
    ValueKind watch_kind;
    SeriesKind kind;
  };

  void Add(const MachineLog& machine, SeriesKind kind, const Series& series, std::size_t watch_index = 0);
  const Series* SeriesOf(const Part& part) const;
  void EncodeRun(Part& part, SectionWriter& out);

  const History& m_history;
  std::vector<Part> m_parts;
  std::size_t m_next_part = 0;
  std::uint64_t m_event_count = 0;
  std::vector<char> m_buffer;
};

}  // namespace statescope::detail
