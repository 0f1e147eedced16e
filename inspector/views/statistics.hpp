// Adds up what each type did, over one run or many. Everything is keyed by name, since ids differ from run to run.
#pragma once

#include "views/stay_tally.hpp"
#include "views/untried.hpp"

namespace statescope::detail {

struct ConditionName {
  bool operator<(const ConditionName& other) const {
    return std::tie(file, line, text) < std::tie(other.file, other.line, other.text);
  }
  // "health < 10 (guard.cpp:12)"
  std::string Described() const;

  std::string file;  // Without its folder.
  int line = 0;
  std::string text;
};

struct TypeFigures {
  // "3 machines", or "never made".
  std::string Headline() const;

  std::uint64_t machines = 0;
  std::map<std::string, StateFigures> states;  // This includes states that were requested but never entered.
  std::map<NamedEdge, EdgeFigures> edges;
  std::map<ConditionName, ConditionFigures> conditions;
};

// The states and edges that a type has never used, and the edges that it took against its chart.
struct Coverage : Untried {
  // These return "never ...", or the weaker "no record of ..." if the type's history has gaps.
  const char* NotEntered() const { return has_gaps ? "no record of entering" : "never entered"; }
  const char* NotTaken() const { return has_gaps ? "no record of taking" : "never taken"; }
  // Returns words for the result that the condition never gave, or null if it gave both.
  const char* MissingResult(const ConditionFigures& condition) const;

  std::set<NamedEdge> off_chart;
  bool has_gaps = false;
};

// A line for each thing, such as "never entered: S_FLEE".
std::vector<std::string> WhatNeverHappened(const TypeFigures& figures, const Coverage& coverage);

constexpr const char* kNoteOnGaps = "Some history was dropped, muted or cut off, and is not counted here.";

class Statistics {
 public:
  void Add(const History& history);
  // Adds a run whose machines have already been counted into `tally`.
  void Add(const History& history, const StayTally& tally);
  // Call this after adding the runs, so that the chart replaces theirs. Returns an error, or an empty string.
  std::string UseChart(std::string_view text) { return m_charts.Add(text); }

  // Returns the coverage of each type that has had a machine, is declared, or is in a chart.
  std::map<std::string, Coverage> Cover() const;
  std::vector<std::string> ChartWarnings() const { return FindChartWarnings(m_charts, m_known, RunIs::Over); }
  // Empty figures for a type with no machines.
  const TypeFigures& Of(const std::string& type) const;

  std::map<std::string, TypeFigures> types;
  std::size_t runs = 0;
  std::uint64_t frames = 0;
  bool has_gaps = false;  // Some of what happened was dropped, muted or never recorded.

 private:
  void AddStates(const History& history, const StayTally& tally);
  void AddGaps(const History& history, const StayTally& tally);
  void AddCharts(const History& history);
  void Name(const History& history, Sighting& sighting) const;

  Design m_declared;
  ChartSet m_charts;
  GameNames m_known;
  std::set<std::string> m_types_with_gaps;
};

}  // namespace statescope::detail
