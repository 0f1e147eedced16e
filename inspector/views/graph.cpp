#include "views/graph.hpp"

#include <algorithm>
#include <set>
#include <unordered_map>

#include "analysis/causes.hpp"
#include "analysis/transitions.hpp"
#include "history/reason.hpp"
#include "history/stays.hpp"
#include "indexing/problem_finder.hpp"

namespace statescope::detail {
namespace {

struct EdgeTally {
  struct Cause {
    Event example;
    std::uint64_t count;
  };

  void Add(const History& history, const Event& visit) {
    ++count;
    const auto known = std::find_if(causes.begin(), causes.end(),
                                    [&](const Cause& cause) { return IsAlike(history, cause.example, visit); });
    if (known != causes.end()) {
      ++known->count;
    } else if (causes.size() < Graph::Edge::kMostCauses) {
      causes.push_back({visit, 1});
    }
  }

  std::uint64_t count = 0;
  std::vector<Cause> causes;
  bool is_off_chart = false;
};

// The key is `from << 16 | to`, where `to` is the state that was requested.
using Tallies = std::unordered_map<std::uint32_t, EdgeTally>;

// Returns how many events it read.
std::size_t TallyLost(const History& history, const Folds& folds, const MachineLog& machine, Tallies& lost) {
  const Names& names = history.names;
  const Series& marks = machine.Marks();
  for (std::size_t i = 0; i < marks.size(); ++i) {
    const Event mark = marks[i];
    if (mark.Kind() != EventKind::Lost) continue;
    const std::size_t visits_before = machine.visits.CountUntil(mark.at);
    if (visits_before == 0 && machine.visits.Lost() != 0) continue;  // The state that it was in has been dropped.
    const StateId from = folds.HeadOf(names.StateAt(machine.visits.SiteBefore(visits_before)));
    const StateId to = folds.HeadOf(names.StateAt(mark.Where()));
    if (to != 0) lost[std::uint32_t{from} << 16 | to].Add(history, mark);
  }
  return marks.size();
}

void AddEdges(const History& history, const Tallies& tallies, bool are_lost,
              const std::map<StateId, std::size_t>& index_of, Graph& graph) {
  for (const auto& [states, tally] : std::map(tallies.begin(), tallies.end())) {
    const auto from = index_of.find(static_cast<StateId>(states >> 16));
    const auto to = index_of.find(static_cast<StateId>(states));
    const bool has_source = from != index_of.end();
    Graph::Edge edge{(has_source ? from : to)->second, to->second, tally.count, {}};
    edge.is_off_chart = tally.is_off_chart;
    if (are_lost) edge.kind = has_source ? EdgeKind::Lost : EdgeKind::LostInNoState;
    for (const auto& [event, count] : tally.causes) {
      edge.causes.push_back({event.Where(),
                             are_lost ? ReadReason(history, event.Text()).cause : ReasonOf(history, event), count,
                             are_lost ? event.Extra() : SiteId{0}});
    }
    std::stable_sort(edge.causes.begin(), edge.causes.end(),
                     [](const auto& a, const auto& b) { return a.count > b.count; });
    graph.edges.push_back(std::move(edge));
  }
}

void AddStay(Graph::Node& node, Graph::Entry entry, std::uint64_t frames) {
  if (node.stays == 0 || frames < node.shortest) {
    node.shortest = frames;
    node.shortest_entry = entry;
  }
  if (node.stays == 0 || frames > node.longest) {
    node.longest = frames;
    node.longest_entry = entry;
  }
  ++node.stays;
  node.total_frames += frames;
}

Graph::Parent& ParentFor(const Names& names, StateId state, Graph::Parent& root) {
  if (state == 0) return root;
  std::vector<Graph::Parent>& siblings = ParentFor(names, names.States()[state].parent, root).parents;
  const auto place = std::partition_point(siblings.begin(), siblings.end(), [&](const Graph::Parent& each) {
    return std::pair(std::string_view(names.NameOf(each.state)), each.state) <
           std::pair(std::string_view(names.NameOf(state)), state);
  });
  return place != siblings.end() && place->state == state ? *place : *siblings.insert(place, {state});
}

void Nest(const Names& names, Graph& graph) {
  std::set<StateId> parents;
  for (const Graph::Node& node : graph.nodes) {
    for (StateId parent = names.States()[node.state].parent; parent != 0 && parents.insert(parent).second;)
      parent = names.States()[parent].parent;
  }
  for (std::size_t i = 0; i < graph.nodes.size(); ++i) {
    const StateId state = graph.nodes[i].state;
    ParentFor(names, parents.count(state) != 0 ? state : names.States()[state].parent, graph.root).nodes.push_back(i);
  }
}

}  // namespace

Graph BuildGraph(const History& history, const std::vector<const MachineLog*>& machines, const Folds& folds,
                 LostGotos lost_gotos) {
  const Names& names = history.names;
  Graph graph;
  std::unordered_map<StateId, Graph::Node> nodes;
  Tallies tallies;
  Tallies lost;
  for (const MachineLog* machine : machines) {
    const Series& visits = machine->visits;
    graph.events_read += visits.size() + 1;
    const auto shown = [&](SiteId site) { return folds.HeadOf(names.StateAt(site)); };
    nodes[folds.HeadOf(machine->status.current)];
    nodes[shown(machine->status.next.site)].asked_from = folds.HeadOf(machine->status.current);
    nodes[shown(visits.SiteBefore(0))];
    const auto carries_on = [&](std::size_t i) {
      return folds.Continues(names, *machine, i) || (i != 0 && IsRepeat(history, *machine, i));
    };
    std::size_t began = 0;
    for (std::size_t i = 0; i < visits.size(); ++i) {
      const Event visit = visits[i];
      const StateId to = shown(visit.Where());
      const bool ends_stay = i + 1 < visits.size() && !carries_on(i + 1);
      const bool continues = carries_on(i);
      if (!continues) began = i;
      if (ends_stay) AddStay(nodes[to], {machine->id, visits[began].at}, visits[i + 1].Frame() - visits[began].Frame());
      if (history.design.HasChart() && Event::IsOrdinary(visit.Kind()) && !IsRepeat(history, *machine, i))
        graph.steps.insert({names.StateAt(visits.SiteBefore(i)), names.StateAt(visit.Where())});
      if (continues) continue;
      const StateId from = Replaces(history, visits, i) ? shown(visits.SiteBefore(i - 1))
                                                        : folds.HeadOf(StateBefore(history, visits, i));
      Graph::Node& node = nodes[to];
      ++node.visits;
      node.is_start |= visits.SiteBefore(i) == 0 && visit.IsEdge();
      if (from == 0 || to == 0) continue;
      EdgeTally& tally = tallies[std::uint32_t{from} << 16 | to];
      tally.Add(history, visit);
      tally.is_off_chart |= history.design.HasChart() && IsOffChart(history, *machine, i);
    }
    if (lost_gotos == LostGotos::AsEdges) graph.events_read += TallyLost(history, folds, *machine, lost);
  }
  for (const auto& [states, tally] : lost) {
    const auto [node, is_new] = nodes.try_emplace(static_cast<StateId>(states));
    node->second.is_only_lost |= is_new;
  }
  nodes.erase(0);

  std::map<StateId, std::size_t> index_of;
  for (const auto& [state, node] : nodes) index_of[state];
  for (auto& [state, index] : index_of) {
    index = graph.nodes.size();
    graph.nodes.emplace_back(nodes[state]).state = state;
    graph.nodes.back().is_fold = folds.FoldOf(state) != nullptr;
    const std::string& name = folds.NameOf(names, state);
    graph.nodes.back().label =
        name.substr(std::min(name.size(), names.NameOf(state).size() - names.LeafOf(state).size()));
  }
  Nest(names, graph);
  AddEdges(history, tallies, false, index_of, graph);
  AddEdges(history, lost, true, index_of, graph);
  return graph;
}

void SortByName(const Names& names, Graph& graph) {
  std::map<std::pair<std::string_view, StateId>, std::size_t> by_name;
  for (std::size_t i = 0; i < graph.nodes.size(); ++i)
    by_name[{names.NameOf(graph.nodes[i].state), graph.nodes[i].state}] = i;
  std::vector<std::size_t> places(graph.nodes.size());
  std::vector<Graph::Node> nodes;
  for (const auto& [name, index] : by_name) {
    places[index] = nodes.size();
    nodes.push_back(graph.nodes[index]);
  }
  graph.nodes = std::move(nodes);
  for (Graph::Edge& edge : graph.edges) std::tie(edge.from, edge.to) = std::pair(places[edge.from], places[edge.to]);
  std::sort(graph.edges.begin(), graph.edges.end(), [](const auto& a, const auto& b) {
    return std::tie(a.from, a.to, a.kind) < std::tie(b.from, b.to, b.kind);
  });
  graph.root = {};
  Nest(names, graph);
}

std::vector<const MachineLog*> MachinesOfType(const History& history, TypeId type) {
  std::vector<const MachineLog*> machines;
  history.machines.All().ForEach([&](const MachineLog& machine) {
    if (machine.type == type) machines.push_back(&machine);
  });
  return machines;
}

}  // namespace statescope::detail
