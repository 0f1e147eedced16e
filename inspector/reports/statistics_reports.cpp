#include "reports/statistics_reports.hpp"

#include <algorithm>

#include "reports/csv_field.hpp"

namespace statescope::detail {
namespace {

using Row = std::vector<std::string>;

// The first column is text, and the others are numbers.
void PrintTable(const std::vector<Row>& rows, std::ostream& out) {
  constexpr std::size_t kWidest = 60;
  const auto width_of = [](const std::string& text) {
    return static_cast<std::size_t>(
        std::count_if(text.begin(), text.end(), [](char byte) { return (byte & 0xC0) != 0x80; }));
  };
  if (rows.size() < 2) return;
  std::vector<std::size_t> widths;
  for (const Row& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], std::min(width_of(row[i]), kWidest));
  }
  for (const Row& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::string padding(widths[i] - std::min(widths[i], width_of(row[i])), ' ');
      out << "  " << (i == 0 ? row[i] + padding : padding + row[i]);
    }
    out << "\n";
  }
}

void PrintType(const TypeFigures& figures, const Coverage& coverage, std::ostream& out) {
  std::vector<Row> states{{"State", "Visits", "Shortest", "Median", "Longest", "Unfinished"}};
  for (const auto& [name, state] : figures.states) {
    if (state.visits == 0) continue;
    Row& row = states.emplace_back(Row{Printable(name), Grouped(state.visits)});
    const Stays& stays = state.finished;
    for (const std::uint64_t frames : {stays.shortest.frames, stays.Median(), stays.longest.frames})
      row.push_back(stays.count != 0 ? Grouped(frames) : "-");
    if (state.unfinished.count != 0)
      row.push_back(Grouped(state.unfinished.count) + ", up to " + Grouped(state.unfinished.longest.frames));
  }
  PrintTable(states, out);
  std::vector<Row> edges{{"Edge", "Count"}};
  for (const auto& [name, edge] : figures.edges) {
    Row& row = edges.emplace_back(Row{Printable(NameOfEdge(name)), Grouped(edge.count)});
    if (coverage.off_chart.count(name) != 0) row.emplace_back("off chart");
  }
  PrintTable(edges, out);

  for (const std::string& line : WhatNeverHappened(figures, coverage)) out << "  " << Printable(line) << "\n";
}

}  // namespace

void PrintStatistics(const Statistics& statistics, std::ostream& out) {
  for (const auto& [type, coverage] : statistics.Cover()) {
    const TypeFigures& figures = statistics.Of(type);
    out << Printable(type) << ": " << figures.Headline() << "\n";
    PrintType(figures, coverage, out);
    out << "\n";
  }
  out << Counted(statistics.runs, "run") << " of " << Counted(statistics.frames, "frame")
      << (statistics.runs > 1 ? " in all" : "") << ". Stays are in frames.\n";
  if (statistics.has_gaps) out << "Note: " << kNoteOnGaps << "\n";
}

void PrintStatisticsAsCsv(const Statistics& statistics, std::ostream& out) {
  out << "type,kind,name,to,count,shortest,median,longest,unfinished,longest_unfinished,note\n";
  for (const auto& [type, coverage] : statistics.Cover()) {
    const TypeFigures& figures = statistics.Of(type);
    const std::string start = CsvField(type) + ",";
    for (const auto& [name, state] : figures.states) {
      if (state.visits == 0) continue;
      const Stays& stays = state.finished;
      out << start << "state," << CsvField(name) << ",," << state.visits;
      for (const std::uint64_t frames : {stays.shortest.frames, stays.Median(), stays.longest.frames})
        out << ',' << (stays.count != 0 ? std::to_string(frames) : "");
      out << ',' << state.unfinished.count << ','
          << (state.unfinished.count != 0 ? std::to_string(state.unfinished.longest.frames) : "") << ",\n";
    }
    for (const std::string& state : coverage.states)
      out << start << "state," << CsvField(state) << ",,0,,,,,," << coverage.NotEntered() << "\n";
    const auto edge_row = [&](const NamedEdge& edge, std::uint64_t count, const char* note) {
      out << start << "edge," << CsvField(edge.first) << ',' << CsvField(edge.second) << ',' << count << ",,,,,,"
          << note << "\n";
    };
    for (const auto& [name, edge] : figures.edges)
      edge_row(name, edge.count, coverage.off_chart.count(name) != 0 ? "off chart" : "");
    for (const Untried::Edge& edge : coverage.edges) edge_row(edge.names, 0, coverage.NotTaken());
    for (const auto& [name, condition] : figures.conditions) {
      if (const char* const never = coverage.MissingResult(condition))
        out << start << "condition," << CsvField(name.Described()) << ",,,,,,,," << never << "\n";
    }
  }
}

void PrintSurprises(const std::vector<Surprise>& surprises, const std::vector<std::string>& good_paths, bool all,
                    std::ostream& out) {
  constexpr std::size_t kFirstFew = 10;
  const std::size_t shown = all ? surprises.size() : std::min(surprises.size(), kFirstFew);
  for (std::size_t i = 0; i < shown; ++i) {
    const Surprise& surprise = surprises[i];
    const std::string place = surprise.here.machine != 0 ? " See " + surprise.here.Described() + "." : "";
    out << i + 1 << ". " << Printable(surprise.type + ": " + surprise.text + place) << "\n";
    if (surprise.good.machine != 0)
      out << "   Good: " << Printable(good_paths[surprise.good.run] + ", " + surprise.good.Described()) << ".\n";
  }
  if (shown < surprises.size()) out << "--all shows " << Counted(surprises.size() - shown, "more difference") << ".\n";
  out << (surprises.empty()
              ? kNoSurprises
              : "The most surprising come first. Healthy runs differ too, so any of these may be nothing.")
      << "\n";
}

}  // namespace statescope::detail
