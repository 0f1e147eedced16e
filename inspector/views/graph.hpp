// Builds the graph of the states and edges that some machines have been through.
#pragma once

#include "analysis/folds.hpp"

namespace statescope::detail {

enum class EdgeKind : std::uint8_t { Taken, Lost, LostInNoState, Untried };  // For LostInNoState, `from` is `to`.

struct Graph {
  // Where a stay began.
  struct Entry {
    MachineId machine = 0;
    Moment at = 0;
  };
  struct Node {
    StateId state = 0;
    std::string label{};
    StateId asked_from = 0;  // The state from which a pending request asks for this one. It has no edge yet.
    bool is_start = false;
    bool is_fold = false;
    bool is_only_lost = false;  // Every request for it was lost.
    // The state was never entered. `state` is then a made-up id that serves only for the layout.
    bool is_untried = false;
    std::uint64_t visits = 0;
    std::uint64_t stays = 0;  // The visits that have ended.
    std::uint64_t shortest = 0;
    std::uint64_t longest = 0;
    std::uint64_t total_frames = 0;
    Entry shortest_entry{};
    Entry longest_entry{};
  };
  struct Cause {
    SiteId site = 0;
    std::string reason;
    std::uint64_t count = 0;
    SiteId winner = 0;  // For a lost request, the site of the request that overwrote it.
  };
  struct Edge {
    static constexpr std::size_t kMostCauses = 12;

    std::size_t from = 0;
    std::size_t to = 0;
    std::uint64_t count = 0;
    std::vector<Cause> causes;  // Most frequent first.
    EdgeKind kind = EdgeKind::Taken;
    bool is_off_chart = false;

    bool IsLost() const { return kind == EdgeKind::Lost || kind == EdgeKind::LostInNoState; }
  };

  // A state that has children, drawn as a box. If the parent itself was entered, its own node lies in the box too.
  struct Parent {
    StateId state = 0;  // 0 for the whole graph.
    std::vector<std::size_t> nodes{};
    std::vector<Parent> parents{};
  };

  std::vector<Node> nodes;  // In the order that the game first named them.
  std::vector<Edge> edges;
  std::set<std::pair<StateId, StateId>> steps{};  // Every edge that was taken, unfolded. Only kept under a chart.
  std::size_t events_read = 0;
  Parent root{};
};

enum class LostGotos { LeftOut, AsEdges };
Graph BuildGraph(const History& history, const std::vector<const MachineLog*>& machines, const Folds& folds = {},
                 LostGotos lost_gotos = LostGotos::LeftOut);
// Sorts the graph by name, so that it gets the same layout in every run, whichever state was entered first.
void SortByName(const Names& names, Graph& graph);
// Adds the states of that type, and the edges of its chart, that the graph's machines have not been through. Call it
// last. It adds none if they are so many that they would bury the rest.
void AddUntried(const History& history, TypeId type, const Folds& folds, Graph& graph);
std::vector<const MachineLog*> MachinesOfType(const History& history, TypeId type);

}  // namespace statescope::detail
