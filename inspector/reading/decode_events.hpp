// Reads the events of a capture into their series: the blocks of format 3, and the lists and loops of formats 1 and 2.
#pragma once

#include "captures/format.hpp"
#include "history/history.hpp"

namespace statescope::detail {

class EventDecoder {
 public:
  // Format 2 stored a repeating cycle of visits once, with a count. A few bytes could therefore expand to any number of
  // visits, so the total is limited.
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
  static constexpr std::uint64_t kMostLoopedVisits = 4096;
#else
  static constexpr std::uint64_t kMostLoopedVisits = 1'000'000'000;
#endif

  // The two lists map the capture's texts to History's ids. They are held by reference, since later sections add to
  // them.
  EventDecoder(History& history, const std::vector<TextId>& texts, const std::vector<TextId>& operand_texts)
      : m_history(history), m_texts(texts), m_operand_texts(operand_texts) {}

  // False if the section holds no events.
  bool DecodeItem(std::string_view section, ByteReader& in);
  bool HasTooManyLoopedVisits() const { return m_looped_visits > kMostLoopedVisits; }

 private:
  // Where the events of one item go.
  struct Target {
    SeriesKind kind;
    MachineLog* machine;
    Series* series = nullptr;  // Null for a condition that the budget has no room for.
    Moment latest = 0;
    bool holds_outcomes = false;
  };

  Store& StoreOf(const Target& target) const;
  Target ReadTarget(std::string_view section, ByteReader& in);
  void DecodeBlocks(ByteReader& in, const Target& target);
  // Reads one event of an old list. `frame` comes in as the previous event's frame, and goes out as this one's.
  Event ReadListed(ByteReader& in, const Target& target, std::uint64_t& frame) const;
  void DecodeLoop(ByteReader& in, const Target& target);
  bool IsSound(const Target& target, const Event& event) const;
  void Add(ByteReader& in, const Target& target, Event event);

  History& m_history;
  const std::vector<TextId>& m_texts;
  const std::vector<TextId>& m_operand_texts;
  std::uint64_t m_looped_visits = 0;
};

}  // namespace statescope::detail
