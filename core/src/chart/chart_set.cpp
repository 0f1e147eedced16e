#include "chart/chart_set.hpp"

#include <algorithm>

#include "base/erase_if.hpp"
#include "chart/chart_names.hpp"

namespace statescope::detail {

ChartSet::Namings ChartSet::NamingsOf(const Diagram& diagram, const TypeChart::Loose& loose, bool guesses_from_titles) {
  constexpr std::size_t kMostWordsInType = 3;
  Namings namings;
  std::set<std::string_view> described;
  for (std::size_t box = 0; box < diagram.mentions.size(); ++box) {
    const Diagram::Mention& mention = diagram.mentions[box];
    if (mention.box != Diagram::kTop || mention.role != Diagram::Role::Box) continue;
    Naming& naming = namings.boxes[box];
    naming.exact.insert(ChartKey(mention.id));
    for (const std::string& label : mention.labels) naming.exact.insert(ChartKey(label));
    if (described.insert(mention.id).second) {
      for (auto [each, end] = loose.declarations.equal_range(mention.id); each != end; ++each) {
        for (const std::string& label : diagram.mentions[each->second].labels) naming.exact.insert(ChartKey(label));
      }
    }
    for (const std::string& key : naming.exact) {
      if (const std::size_t colons = key.rfind("::"); colons != std::string::npos)
        naming.guesses.push_back(Keys{key.substr(colons + 2)});
    }
  }
  namings.has_outer_edge = std::any_of(diagram.arrows.begin(), diagram.arrows.end(), [&](const Diagram::Arrow& arrow) {
    return diagram.mentions[arrow.from].box == Diagram::kTop;
  });
  if (!diagram.titles.empty()) namings.whole.exact.insert(ChartKey(diagram.titles[0]));
  // Do not guess from the title of a diagram that is only a row of boxes. Under the title "Game objects", the boxes are
  // for types that may not have been made yet, and the diagram is not for the type Game.
  if (!guesses_from_titles || (!namings.boxes.empty() && !namings.has_outer_edge)) return namings;
  for (const std::string& title : diagram.titles) {
    namings.whole.guesses.push_back(Keys{ChartKey(title)});
    for (std::size_t words = kMostWordsInType; words != 0; --words) {
      const std::vector<std::string> keys = KeysOfPhrases(title, words);
      namings.whole.guesses.emplace_back(keys.begin(), keys.end());
    }
  }
  return namings;
}

std::shared_ptr<const ChartSet::Entry> ChartSet::Index(std::string_view text, Chart chart) {
  // Even a short title yields dozens of guesses, so their number is bounded for a file of countless tiny diagrams.
  constexpr std::size_t kMostGuessedDiagrams = 4096;
  auto entry = std::make_shared<Entry>(Entry{std::string(text), std::move(chart), {}, {}, {}, {}});
  for (const Diagram& diagram : entry->chart.diagrams) {
    const Namings& namings = entry->namings.emplace_back(
        NamingsOf(diagram, entry->loose.emplace_back(diagram), entry->namings.size() < kMostGuessedDiagrams));
    entry->exact_keys.insert(namings.whole.exact.begin(), namings.whole.exact.end());
    for (const auto& [box, naming] : namings.boxes) entry->exact_keys.insert(naming.exact.begin(), naming.exact.end());
  }
  const auto add_part = [&](Naming& naming, Part part) {
    Keys keys = naming.exact;
    for (Keys& guess : naming.guesses) {
      // Where "Guard" has a diagram of its own, the one under "Guard tower" is for something else.
      EraseIf(guess, [&](const std::string& key) { return entry->exact_keys.count(key) != 0; });
      keys.insert(guess.begin(), guess.end());
    }
    for (const std::string& key : keys) entry->parts[key].push_back(part);
  };
  for (std::size_t index = 0; index < entry->namings.size(); ++index) {
    add_part(entry->namings[index].whole, {index, Diagram::kTop});
    for (auto& [box, naming] : entry->namings[index].boxes) add_part(naming, {index, box});
  }
  return entry;
}

std::string ChartSet::Add(std::string_view text) {
  constexpr std::size_t kMostCharts = 1024;
  Chart chart = ReadChart(text);
  if (!chart.fault.empty()) return chart.fault;
  const std::shared_ptr<const Entry> added = Index(text, std::move(chart));
  std::vector<std::shared_ptr<const Entry>> kept;
  std::size_t bytes = text.size();
  for (const std::shared_ptr<const Entry>& old : m_charts) {
    const auto is_in_added = [&](const auto& named) {
      return added->parts.count(named.first) != 0 &&
             added->exact_keys.count(named.first) >= old->exact_keys.count(named.first);
    };
    if (std::all_of(old->parts.begin(), old->parts.end(), is_in_added)) continue;
    kept.push_back(old);
    bytes += old->text.size();
  }
  if (bytes > Chart::kMostBytes || kept.size() == kMostCharts)
    return "with the charts before it, it is past the limit of 4 MiB or of 1,024 charts";
  kept.push_back(added);
  m_charts = std::move(kept);
  m_built.clear();
  return {};
}

bool ChartSet::NoteType(std::string_view type) {
  const auto [entry, is_new] = m_types.insert(ChartKey(type));
  const std::string& key = *entry;
  const auto names_it = [&](const std::shared_ptr<const Entry>& chart) { return chart->parts.count(key) != 0; };
  if (!is_new || std::none_of(m_charts.begin(), m_charts.end(), names_it)) return false;
  m_built.clear();
  return true;
}

std::vector<std::string_view> ChartSet::Texts() const {
  std::vector<std::string_view> texts;
  texts.reserve(m_charts.size());
  for (const std::shared_ptr<const Entry>& entry : m_charts) texts.emplace_back(entry->text);
  return texts;
}

ChartSet::Keys ChartSet::TypesNamed(const Naming& naming, const std::string& asked) const {
  const auto types_among = [&](const Keys& keys) {
    Keys types;
    for (const std::string& key : keys) {
      if (!key.empty() && (key == asked || m_types.count(key) != 0)) types.insert(key);
    }
    return types;
  };
  if (Keys types = types_among(naming.exact); !types.empty()) return types;
  for (const Keys& guess : naming.guesses) {
    // "Guard and Door" does not say which of the two it is for.
    if (const Keys types = types_among(guess); !types.empty()) return types.size() == 1 ? types : Keys();
  }
  return {};
}

bool ChartSet::HasBoxOfType(const Namings& namings, const std::string& asked) const {
  return std::any_of(namings.boxes.begin(), namings.boxes.end(),
                     [&](const auto& box) { return !TypesNamed(box.second, asked).empty(); });
}

std::string ChartSet::TypeOfWhole(const Namings& namings, const std::string& asked) const {
  const Keys types = TypesNamed(namings.whole, asked);
  if (types.empty()) return {};
  const std::string& type = *types.begin();
  const auto is_its_own = [&](const auto& box) { return TypesNamed(box.second, asked).count(type) != 0; };
  const bool boxes_are_types = namings.has_outer_edge
                                   ? std::any_of(namings.boxes.begin(), namings.boxes.end(), is_its_own)
                                   : HasBoxOfType(namings, asked);
  return boxes_are_types ? std::string() : type;
}

bool ChartSet::MayDisplace(std::string_view type) const {
  const std::string key = ChartKey(type);
  if (m_types.count(key) != 0) return false;
  for (const std::shared_ptr<const Entry>& entry : m_charts) {
    const auto parts = entry->parts.find(key);
    if (parts == entry->parts.end()) continue;
    for (const Part& part : parts->second) {
      const Namings& namings = entry->namings[part.diagram];
      const bool is_taken =
          part.box == Diagram::kTop ? HasBoxOfType(namings, {}) : !TypesNamed(namings.boxes.at(part.box), {}).empty();
      if (is_taken || !TypeOfWhole(namings, {}).empty()) return true;
    }
  }
  return false;
}

const TypeChart* ChartSet::For(std::string_view type) const {
  const auto [built, is_new] = m_built.try_emplace(ChartKey(type));
  const std::string& key = built->first;
  std::optional<TypeChart>& chart = built->second;
  for (auto each = m_charts.rbegin(); is_new && !chart && each != m_charts.rend(); ++each) {
    const Entry& entry = **each;
    const auto parts = entry.parts.find(key);
    if (parts == entry.parts.end()) continue;
    std::map<std::size_t, std::string> wholes;
    for (const Part& part : parts->second) {
      const Namings& namings = entry.namings[part.diagram];
      const auto [whole, is_first] = wholes.try_emplace(part.diagram);
      if (is_first) whole->second = TypeOfWhole(namings, key);
      const bool is_for_type =
          part.box == Diagram::kTop
              ? whole->second == key
              : whole->second.empty() && TypesNamed(namings.boxes.at(part.box), key).count(key) != 0;
      if (!is_for_type) continue;
      if (!chart) chart.emplace();
      chart->Add(entry.chart.diagrams[part.diagram], part.box, entry.loose[part.diagram]);
    }
  }
  return chart ? &*chart : nullptr;
}

std::vector<ChartSet::Subject> ChartSet::Subjects() const {
  std::vector<Subject> subjects;
  for (const std::shared_ptr<const Entry>& entry : m_charts) {
    for (std::size_t index = 0; index < entry->chart.diagrams.size(); ++index) {
      const Diagram& diagram = entry->chart.diagrams[index];
      const Namings& namings = entry->namings[index];
      const bool is_whole = !TypeOfWhole(namings, {}).empty();
      if (is_whole || namings.boxes.empty() || (!diagram.titles.empty() && !HasBoxOfType(namings, {}))) {
        subjects.push_back({diagram.titles.empty() ? std::string() : diagram.titles[0], diagram.line, is_whole});
        continue;
      }
      for (const auto& [box, naming] : namings.boxes) {
        const Diagram::Mention& mention = diagram.mentions[box];
        subjects.push_back(
            {mention.has_alias ? mention.labels[0] : mention.id, mention.line, !TypesNamed(naming, {}).empty()});
      }
    }
  }
  return subjects;
}

}  // namespace statescope::detail
