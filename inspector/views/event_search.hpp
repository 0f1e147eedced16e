#pragma once

#include "base/strings.hpp"
#include "history/labels.hpp"
#include "history/reason.hpp"

namespace statescope::detail {

// Matches events against the words of a search. For each name it caches a bit mask of the words that the name contains.
class EventSearch {
 public:
  EventSearch(const History& history, std::string_view words) : m_history(history) {
    constexpr std::size_t kMostWords = 15;
    for (words = Trimmed(words); !words.empty() && m_words.size() < kMostWords;
         words = Trimmed(words.substr(m_words.back().size()))) {
      m_words.push_back(words.substr(0, words.find(' ')));
    }
    m_all = static_cast<Bits>((1U << m_words.size()) - 1);
    if (m_all == 0) return;
    m_in_site.resize(history.names.Sites().size());
    m_in_state.resize(history.names.States().size());
    m_in_text.resize(history.store.texts.IdCount());
  }

  using Bits = std::uint16_t;
  Bits InMachine(const MachineLog& machine) const { return m_all != 0 ? In(LabelOf(m_history, machine)) : Bits{0}; }

  bool Matches(Bits in_machine, const Series& series, std::size_t index) {
    if (in_machine == m_all) return true;
    const Names& names = m_history.names;
    const Event event = series[index];
    const StateId other = names.StateAt(event.IsVisit()                         ? series.SiteBefore(index)
                                        : event.Kind() != EventKind::LinkedNote ? event.Extra()
                                                                                : SiteId{0});
    unsigned found = in_machine | InState(other) | InState(names.StateAt(event.Where()));
    found |= Cached(m_in_site[event.Where()], [&] { return In(names.PlaceOf(event.Where())); });
    found |= Cached(m_in_text[event.Text()], [&] { return In(ReadReason(m_history, event.Text()).Text()); });
    found |= Cached(m_in_kind[static_cast<std::size_t>(event.Kind())],
                    [&] { return In(kKindWords[static_cast<std::size_t>(event.Kind())]); });
    return (found & m_all) == m_all;
  }

 private:
  static constexpr Bits kKnown = 0x8000;
  static constexpr std::string_view kKindWords[] = {"",
                                                    "sampled",
                                                    "forced by the user",
                                                    "loaded",
                                                    "loaded sampled",
                                                    "",
                                                    "lost: overwritten by",
                                                    "cancelled",
                                                    "note:",
                                                    "frozen by the user",
                                                    "thawed by the user",
                                                    "stepped alone by the user",
                                                    "resumed",
                                                    "mispredicted before a rollback",
                                                    "note:"};

  Bits In(std::string_view text) const {
    unsigned bits = 0;
    for (std::size_t i = 0; i < m_words.size(); ++i) bits |= Mentions(text, m_words[i]) ? 1U << i : 0;
    return static_cast<Bits>(bits);
  }
  template <class Compute>
  static Bits Cached(Bits& slot, Compute&& compute) {
    if (slot == 0) slot = compute() | kKnown;
    return slot;
  }
  Bits InState(StateId state) {
    return Cached(m_in_state[state], [&] { return In(m_history.names.NameOf(state)); });
  }

  const History& m_history;
  std::vector<std::string_view> m_words;
  Bits m_all = 0;
  std::vector<Bits> m_in_site;
  std::vector<Bits> m_in_state;
  std::vector<Bits> m_in_text;
  Bits m_in_kind[std::size(kKindWords)] = {};
};

}  // namespace statescope::detail
