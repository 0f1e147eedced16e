// What the game has said of how it should run: its charts, and the states that its types have, entered or not.
//
// All of it is kept by name, apart from Names. So a type can be described before it has a machine, and a state that
// never runs takes no id, no colour and no place in a menu.
#pragma once

#include <unordered_map>

#include "chart/chart_warnings.hpp"
#include "history/names.hpp"

namespace statescope::detail {

struct Declaration {
  // A Source says that machines of `type` can also be in the states of the class or type `name`. These numbers are part
  // of the capture format.
  enum class Kind : std::uint8_t { State = 0, Source = 1 };

  // Encoded alike in records and in captures.
  void Write(ByteWriter& out) const { out.Number(kind).String(type).String(name); }
  static Declaration Read(ByteReader& in);
  bool operator<(const Declaration& other) const {
    return std::tie(type, kind, name) < std::tie(other.type, other.kind, other.name);
  }

  Kind kind = Kind::State;
  std::string type;
  std::string name;
};

class Design {
 public:
  static constexpr std::size_t kMostDeclaredBytes = std::size_t{4} << 20;

  // False if the declarations would then exceed kMostDeclaredBytes.
  bool HasRoomFor(const Declaration& declaration) const;
  void Declare(const Declaration& declaration);
  const std::set<Declaration>& Declarations() const { return m_declarations; }
  // The states declared for that type and for its sources, each with the name that it was declared under.
  std::vector<const Declaration*> StatesDeclaredFor(const std::string& type) const;

  // Returns why the chart cannot be used, or an empty string if it was added.
  std::string AddChart(std::string_view text);
  // A chart travels in parts, since it may be longer than a record. Returns whether this one completed a chart.
  bool AddChartPart(std::string_view part, bool is_last);
  // Calls `visit(part, is_last)` for each part of each chart, including one that has only partly arrived.
  template <class Visit>
  void ForEachChartPart(Visit&& visit) const {
    for (const std::string_view text : m_charts.Texts()) ForEachPartOf(text, true, visit);
    ForEachPartOf(m_unfinished, false, visit);
  }
  template <class Visit>
  static void ForEachPartOf(std::string_view text, bool is_whole, Visit&& visit) {
    constexpr std::size_t kPartBytes = 1000;
    for (std::size_t at = 0; at < text.size(); at += kPartBytes)
      visit(text.substr(at, kPartBytes), is_whole && at + kPartBytes >= text.size());
  }

  bool HasChart() const { return !m_charts.IsEmpty(); }
  // Returns the charts, after telling them of any types in `names` that are new.
  const ChartSet& Charts(const Names& names) const;
  // Whether the chart of that type lacks the edge. It is false for a type with no chart.
  bool IsOffChart(const Names& names, TypeId type, StateId from, StateId to) const;
  // Adds each type of the run, and each that is declared, with its states.
  void AddGameNames(const Names& names, GameNames& known) const;

  std::uint64_t Revision() const { return m_revision; }

 private:
  std::set<Declaration> m_declarations;
  std::size_t m_declared_bytes = 0;
  std::string m_unfinished;
  std::uint64_t m_revision = 0;

  // These are caches, which Charts() brings up to date with Names.
  mutable ChartSet m_charts;
  mutable std::size_t m_types_seen = Names::kOverflow + 1;
  mutable std::uint64_t m_renames_seen = 0;
  mutable std::unordered_map<std::uint64_t, bool> m_verdicts;  // The answers of IsOffChart(), by type and edge.
};

}  // namespace statescope::detail
