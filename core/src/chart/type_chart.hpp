// The part of a chart that is for one type, as a graph. docs/charts.md gives the rules that it follows.
#pragma once

#include <map>
#include <set>

#include "chart/diagram.hpp"

namespace statescope::detail {

class TypeChart {
 public:
  using NodeId = std::size_t;
  using Nodes = std::vector<NodeId>;
  static constexpr NodeId kRoot = 0;  // The type itself, which is a box around all the rest.

  struct Node {
    bool IsNamed() const { return role == Diagram::Role::State || role == Diagram::Role::Box; }

    std::string name;                 // Its alias, or else its id.
    std::vector<std::string> keys{};  // The keys of its id and of each label.
    Diagram::Role role = Diagram::Role::State;
    int line = 0;
    NodeId parent = kRoot;
    NodeId start = kRoot;  // In a box with an edge from [*], this is the node for that [*].
    Nodes children{};
    Nodes targets{};
    std::set<std::string> name_keys{};  // The keys of its id and aliases. The rest of `keys` are descriptions.
  };

  // What a diagram says outside all boxes, by id. It is worked out once, and not for each of the diagram's types.
  struct Loose {
    explicit Loose(const Diagram& diagram);

    std::multimap<std::string, std::size_t> declarations;
    std::multimap<std::string, std::size_t> arrows;  // By each of their ends.
    std::set<std::string> boxed_ids;
  };

  // Adds what lies in a top-level box, or the whole diagram for Diagram::kTop.
  void Add(const Diagram& diagram, std::size_t box, const Loose& loose);

  const std::vector<Node>& AllNodes() const { return m_nodes; }
  // Returns the nodes that stand for a state, whose name may be a path. A numbered state with no node of its own uses
  // the unnumbered one, as RUN2 uses RUN. Failing that, a state that was not pushed uses the node of a parent whose
  // inside the chart does not draw.
  Nodes NodesOf(std::string_view state, bool is_pushed = false) const;
  // Whether the chart allows a change from one state to another. If both have the same node, `is_reentry` says whether
  // one state is entered again, which needs an edge, or they are two states, which does not.
  bool Allows(const Nodes& from, const Nodes& to, bool is_reentry) const;
  // Where the node's own edges lead, once they are past any choices.
  std::set<NodeId> TargetsOf(NodeId node) const;
  bool IsWithin(NodeId node, NodeId box) const;

 private:
  class Builder;

  using NodesByKey = std::map<std::string, Nodes, std::less<>>;
  struct Match {
    Nodes nodes;
    std::size_t misfit = 0;
  };

  Match BestMatch(const NodesByKey& index, std::string_view path) const;
  Nodes NodesNamed(const std::string& key) const;
  // Where a node's edges lead. For a choice, it skips the choices after it where it can.
  const Nodes& Onward(NodeId node) const;
  void FindShortcuts() const;
  std::size_t Misfit(NodeId node, std::string_view parents) const;
  bool Leads(Nodes entered, const Nodes& to) const;

  std::vector<Node> m_nodes{Node{{}, {}, Diagram::Role::Box}};
  NodesByKey m_by_name;
  NodesByKey m_by_description;
  // For each choice, what it leads to in the end. A list that is longer than kLongestShortcut is not complete.
  static constexpr std::size_t kLongestShortcut = 64;
  mutable std::vector<Nodes> m_shortcuts;
};

}  // namespace statescope::detail
