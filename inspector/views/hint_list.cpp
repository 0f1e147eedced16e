#include "views/hint_list.hpp"

#include <algorithm>
#include <utility>

#include "analysis/hint_text.hpp"
#include "base/strings.hpp"
#include "views/hint_rules.hpp"

namespace statescope::detail {

void HintList::StartSearch(const History& history) {
  m_walk.emplace(history.machines.All());
  m_work = 0;
}

std::optional<std::size_t> HintList::ContinueSearch(const History& history, bool to_the_end) {
  constexpr std::size_t kVisitsPerFrame = 4000;
  constexpr std::size_t kVisitsPerMachine = 4;
  const auto read = [&](const MachineLog& machine) {
    m_work += m_unfinished.Add(history, machine) + kVisitsPerMachine;
  };
  for (const std::size_t enough = m_work + kVisitsPerFrame; m_walk && (m_work < enough || to_the_end);) {
    if (!m_walk->Step(history.machines.All(), 1, read)) continue;
    m_walk.reset();
    m_finished = std::exchange(m_unfinished, {});
    m_chosen_for.reset();
    return m_work;
  }
  return std::nullopt;
}

const std::vector<HintEntry>& HintList::Hints(const History& history) {
  const std::size_t rulings = history.rules.All().size() + history.problems.Entries().size();
  if (std::exchange(m_chosen_for, rulings) != rulings) m_hints = ChooseHints(history, m_finished);
  return m_hints;
}

HintDetails DetailsOf(const History& history, const HintEntry& hint) {
  std::vector<HintDetails::Offer> offers;
  if (hint.kind == HintEntry::Kind::LongStay) {
    const Rule limit = LimitRuleFor(history, hint);
    offers.push_back(
        {"Limit to " + Counted(limit.value - 1, "frame"), "Make a longer stay in this state a problem", limit});
    offers.push_back({"Mark idle", "Say that this state may last for ever", IdleRuleFor(history, hint)});
  }
  offers.push_back({"Dismiss", "Hide the hints about this state", DismissalOf(history, hint)});
  const SiteId site = hint.kind == HintEntry::Kind::ShortStay ? hint.example.exit : hint.example.site;
  return {Message(history, hint), std::move(offers), site};
}

std::vector<std::string> CodeToKeep(const std::vector<Rule>& rules) {
  std::vector<std::string> lines(rules.size());
  std::transform(rules.begin(), rules.end(), lines.begin(), [](const Rule& rule) { return CodeFor(rule); });
  return lines;
}

}  // namespace statescope::detail
