#include "chart/chart_warnings.hpp"

#include <algorithm>

#include "base/erase_if.hpp"
#include "base/strings.hpp"
#include "chart/chart_names.hpp"

namespace statescope::detail {
namespace {

class SlipFinder {
 public:
  void CheckSubjects(const ChartSet& charts, const GameNames& known, RunIs run) {
    Candidates types;
    for (const auto& [type, states] : known) {
      if (charts.For(type) == nullptr) types.emplace_back(ChartKey(type), type);
    }
    for (const ChartSet::Subject& subject : UnknownSubjects(charts, known)) {
      if (subject.name.empty()) {
        Add(subject.line, "this diagram is for no type; give it a title, or put its states in a box named after one");
      } else if (const std::string* const meant = Nearest({ChartKey(subject.name)}, types)) {
        Add(subject.line, "the game has had no type " + Quote(subject.name) + "; did you mean " + Quote(*meant) + "?");
      } else if (run == RunIs::Over) {
        Add(subject.line,
            "the game has had no type " + Quote(subject.name) + ", so this part of the chart judges nothing");
      }
    }
  }

  void CheckStates(const TypeChart& chart, const std::string& type, const std::set<std::string>& states) {
    const std::vector<TypeChart::Node>& nodes = chart.AllNodes();
    std::vector<bool> is_matched(nodes.size());
    // A state that the chart lacks is the likelier one to be meant, so those come first.
    Candidates lacking;
    Candidates drawn;
    for (const std::string& state : states) {
      const TypeChart::Nodes matches = chart.NodesOf(state);
      for (const TypeChart::NodeId node : matches) is_matched[node] = true;
      (matches.empty() ? lacking : drawn).emplace_back(ChartKey(state.substr(state.rfind('/') + 1)), state);
    }
    lacking.insert(lacking.end(), drawn.begin(), drawn.end());
    for (TypeChart::NodeId node = 0; node < nodes.size(); ++node) {
      if (is_matched[node] || nodes[node].role != Diagram::Role::State) continue;
      if (const std::string* const meant = Nearest(nodes[node].keys, lacking)) {
        Add(nodes[node].line,
            Printable(type) + " has had no state " + Quote(nodes[node].name) + "; did you mean " + Quote(*meant) + "?");
      }
    }
  }

  std::vector<std::string> Warnings() const {
    std::vector<std::string> warnings;
    warnings.reserve(m_found.size());
    for (const auto& [line, text] : m_found) warnings.push_back("line " + std::to_string(line) + ": " + text);
    return warnings;
  }

 private:
  using Candidates = std::vector<std::pair<std::string, std::string>>;  // Each is a key and its name.

  static std::string Quote(std::string_view name) { return "\"" + Printable(Cut(name, 100)) + "\""; }
  void Add(int line, std::string text) { m_found.emplace(line, std::move(text)); }

  const std::string* Nearest(const std::vector<std::string>& keys, const Candidates& candidates) {
    for (const auto& [known, name] : candidates) {
      for (const std::string& key : keys) {
        if (m_bytes_left < key.size() + known.size() + 1) return nullptr;
        m_bytes_left -= key.size() + known.size() + 1;
        if (key != known && IsNearMiss(key, known)) return &name;
      }
    }
    return nullptr;
  }

  std::set<std::pair<int, std::string>> m_found;
  // Each unknown name is compared with each known one, so the search gives up on thousands of both.
  std::size_t m_bytes_left = std::size_t{2} << 20;
};

}  // namespace

std::vector<ChartSet::Subject> UnknownSubjects(ChartSet charts, const GameNames& known) {
  for (const auto& [type, states] : known) charts.NoteType(type);
  std::vector<ChartSet::Subject> subjects = charts.Subjects();
  EraseIf(subjects, [](const ChartSet::Subject& subject) { return subject.is_known; });
  return subjects;
}

std::vector<std::string> FindChartWarnings(const ChartSet& charts, const GameNames& known, RunIs run) {
  SlipFinder finder;
  finder.CheckSubjects(charts, known, run);
  for (const auto& [type, states] : known) {
    if (const TypeChart* const chart = charts.For(type)) finder.CheckStates(*chart, type, states);
  }
  return finder.Warnings();
}

}  // namespace statescope::detail
