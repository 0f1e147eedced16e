// The charts that are in force, and which part of them is for which type.
#pragma once

#include <memory>
#include <optional>

#include "chart/type_chart.hpp"

namespace statescope::detail {

class ChartSet {
 public:
  // Adds a chart, which replaces earlier charts for each type that it names. Returns why it cannot be used, or an empty
  // text.
  std::string Add(std::string_view text);
  // Which type a diagram is for depends on which types there are, so the set must hear of each. Returns whether that
  // may have changed what For() gives.
  bool NoteType(std::string_view type);
  // Whether NoteType(type) might take a diagram or a box away from another type.
  bool MayDisplace(std::string_view type) const;

  bool IsEmpty() const { return m_charts.empty(); }
  // Returns the text of each chart, oldest first. A chart is dropped once a later one has all its titles and top-level
  // boxes.
  std::vector<std::string_view> Texts() const;
  // Returns null for a type that the charts leave out. The pointer is valid until the set changes.
  const TypeChart* For(std::string_view type) const;

  struct Subject {
    std::string name;  // Empty for a diagram with neither a title nor a box.
    int line = 0;
    bool is_known = false;
  };
  // The types that the charts seem to be for.
  std::vector<Subject> Subjects() const;

 private:
  struct Part {
    std::size_t diagram;
    std::size_t box;  // Diagram::kTop for a title.
  };
  using Keys = std::set<std::string>;
  // What a diagram or a top-level box may be named after.
  struct Naming {
    Keys exact;
    std::vector<Keys> guesses;  // The likeliest come first.
  };
  struct Namings {
    Naming whole;
    std::map<std::size_t, Naming> boxes;  // The key is the index of the box's mention.
    // If an edge lies outside all boxes, the boxes are likely to be parent states and not types.
    bool has_outer_edge = false;
  };
  struct Entry {
    std::string text;
    Chart chart;
    std::vector<TypeChart::Loose> loose;
    std::vector<Namings> namings;
    std::map<std::string, std::vector<Part>> parts;  // Indexed by the key of each name that may be a type's.
    Keys exact_keys;
  };

  static Namings NamingsOf(const Diagram& diagram, const TypeChart::Loose& loose, bool guesses_from_titles);
  static std::shared_ptr<const Entry> Index(std::string_view text, Chart chart);
  // These treat `asked` as a known type too, so that a type with no machines yet can have a chart.
  Keys TypesNamed(const Naming& naming, const std::string& asked) const;
  bool HasBoxOfType(const Namings& namings, const std::string& asked) const;
  // The key of the type that the whole diagram is for. It is empty if there is none, or if the boxes are the types.
  std::string TypeOfWhole(const Namings& namings, const std::string& asked) const;

  std::vector<std::shared_ptr<const Entry>> m_charts;
  std::set<std::string> m_types;
  mutable std::map<std::string, std::optional<TypeChart>> m_built;
};

}  // namespace statescope::detail
