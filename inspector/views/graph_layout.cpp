#include "views/graph_layout.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <numeric>
#include <optional>
#include <set>

namespace statescope::detail {
namespace {

class Placer {
 public:
  Placer(const Graph& graph, GraphLayout& layout)
      : m_graph(graph),
        m_layout(layout),
        m_successors(graph.nodes.size()),
        m_neighbours(graph.nodes.size()),
        m_cells(graph.nodes.size()) {
    for (const Graph::Edge& edge : graph.edges) Join(edge.from, edge.to);
    // A state that is only requested has no edge yet. Place it as if it had, so that it does not move once it is
    // entered.
    for (std::size_t node = 0; node < graph.nodes.size(); ++node) {
      if (graph.nodes[node].asked_from == 0 || !m_neighbours[node].empty()) continue;
      for (std::size_t asker = 0; asker < graph.nodes.size(); ++asker) {
        if (graph.nodes[asker].state == graph.nodes[node].asked_from) Join(asker, node);
      }
    }
    for (const auto& [state, cell] : layout) Take(cell);
    // A long chain wraps, and a wide fan spills into the next column, so the picture stays about as wide as a panel.
    const double side = std::sqrt(static_cast<double>(graph.nodes.size()));
    m_columns = std::max(3, static_cast<int>(std::ceil(side)));
  }

  void Place() {
    std::deque<std::size_t> queue;
    for (std::size_t node = 0; node < m_cells.size(); ++node) {
      const auto known = m_layout.find(m_graph.nodes[node].state);
      if (known == m_layout.end()) continue;
      m_cells[node] = known->second;
      queue.push_back(node);
    }
    std::vector<std::size_t> roots(m_cells.size());
    std::iota(roots.begin(), roots.end(), 0);
    std::stable_partition(roots.begin(), roots.end(), [&](std::size_t node) { return m_graph.nodes[node].is_start; });
    for (const std::size_t root : roots) {
      Spread(queue);
      if (m_cells[root]) continue;
      Put(root, {0, 0});
      queue.push_back(root);
    }
    Improve();
    for (const std::size_t node : m_new) m_layout[m_graph.nodes[node].state] = CellOf(node);
  }

 private:
  Cell CellOf(std::size_t node) const { return m_cells[node].value_or(Cell{}); }

  void Join(std::size_t from, std::size_t to) {
    if (from == to) return;
    std::vector<std::size_t>& successors = m_successors[from];
    successors.insert(std::upper_bound(successors.begin(), successors.end(), to), to);
    m_neighbours[from].push_back(to);
    m_neighbours[to].push_back(from);
  }

  void Take(Cell cell) {
    m_taken.insert(cell);
    const auto row = static_cast<std::size_t>(cell.row);
    m_taken_in_row.resize(std::max(m_taken_in_row.size(), row + 1));
    ++m_taken_in_row[row];
  }
  bool IsFull(std::size_t row) const { return row < m_taken_in_row.size() && m_taken_in_row[row] >= m_columns; }

  // Breadth first, each node one column on from the one that leads to it.
  void Spread(std::deque<std::size_t>& queue) {
    for (; !queue.empty(); queue.pop_front()) {
      const Cell from = CellOf(queue.front());
      for (const std::size_t node : m_successors[queue.front()]) {
        if (m_cells[node]) continue;
        Put(node, {from.column + 1, from.row});
        queue.push_back(node);
      }
    }
  }

  int Crossings(Cell from, Cell to) const {
    constexpr std::size_t kMostEdgesTested = 40;
    const auto side = [](Cell a, Cell b, Cell point) {
      return (b.column - a.column) * (point.row - a.row) - (b.row - a.row) * (point.column - a.column);
    };
    if (m_graph.edges.size() > kMostEdgesTested) return 0;
    return static_cast<int>(std::count_if(m_graph.edges.begin(), m_graph.edges.end(), [&](const Graph::Edge& edge) {
      const Cell a = CellOf(edge.from);
      const Cell b = CellOf(edge.to);
      return m_cells[edge.from] && m_cells[edge.to] && side(from, to, a) * side(from, to, b) < 0 &&
             side(a, b, from) * side(a, b, to) < 0;
    }));
  }

  // Edges should be short, should not cross, and should not run through a node in their own row or column.
  double Cost(std::size_t node, Cell cell) const {
    double cost = 0;
    for (const std::size_t neighbour : m_neighbours[node]) {
      if (!m_cells[neighbour]) continue;
      const int across = std::abs(CellOf(neighbour).column - cell.column);
      const int down = std::abs(CellOf(neighbour).row - cell.row);
      cost += std::hypot(across, down) + (std::min(across, down) == 0 && across + down > 1 ? 1.5 : 0);
      cost += 1.5 * Crossings(cell, CellOf(neighbour));
    }
    return cost;
  }

  void Put(std::size_t node, Cell wanted) {
    constexpr int kReach = 3;
    std::optional<Cell> best;
    double least = 0;
    for (int row = std::max(0, wanted.row - kReach); row <= wanted.row + kReach || !best; ++row) {
      if (IsFull(static_cast<std::size_t>(row))) continue;
      for (int column = 0; column < m_columns; ++column) {
        if (m_taken.count({column, row}) != 0) continue;
        const double cost = Cost(node, {column, row}) + 0.6 * std::abs(column - wanted.column) +
                            0.5 * std::abs(row - wanted.row) + 0.3 * row;
        if (best && cost >= least) continue;
        best = Cell{column, row};
        least = cost;
      }
    }
    m_cells[node] = best;
    Take(*best);
    m_new.push_back(node);
  }

  // Makes a few passes that swap pairs of new nodes wherever that lowers their cost.
  void Improve() {
    constexpr int kSweeps = 4;
    constexpr std::size_t kMostWork = 10000;
    for (int sweep = 0; sweep < kSweeps && m_new.size() * (m_new.size() + m_graph.edges.size()) <= kMostWork; ++sweep) {
      for (const std::size_t a : m_new) {
        for (const std::size_t b : m_new) {
          if (a >= b || m_graph.nodes[a].is_start || m_graph.nodes[b].is_start) continue;
          const double before = Cost(a, CellOf(a)) + Cost(b, CellOf(b));
          std::swap(m_cells[a], m_cells[b]);
          if (Cost(a, CellOf(a)) + Cost(b, CellOf(b)) > before - 0.01) std::swap(m_cells[a], m_cells[b]);
        }
      }
    }
  }

  const Graph& m_graph;
  GraphLayout& m_layout;
  std::vector<std::vector<std::size_t>> m_successors;
  std::vector<std::vector<std::size_t>> m_neighbours;
  std::vector<std::optional<Cell>> m_cells;
  std::vector<std::size_t> m_new;
  std::set<Cell> m_taken;
  std::vector<int> m_taken_in_row;
  int m_columns = 0;
};

// Each parent gets rows of its own, so that no box overlaps another. Returns the next free row.
int PlaceNested(const Graph& graph, const Graph::Parent& parent, int columns, int row, GraphLayout& layout) {
  int placed = 0;
  for (const std::size_t node : parent.nodes) {
    layout[graph.nodes[node].state] = {placed % columns, row + placed / columns};
    ++placed;
  }
  row += (placed + columns - 1) / columns;
  for (const Graph::Parent& inner : parent.parents) row = PlaceNested(graph, inner, columns, row, layout);
  return row;
}

}  // namespace

void ExtendLayout(const Graph& graph, GraphLayout& layout) {
  if (!graph.root.parents.empty()) {
    layout.clear();
    PlaceNested(graph, graph.root, 2 + static_cast<int>(std::sqrt(static_cast<double>(graph.nodes.size()))), 0, layout);
    return;
  }
  const bool complete = std::all_of(graph.nodes.begin(), graph.nodes.end(),
                                    [&](const Graph::Node& node) { return layout.count(node.state) != 0; });
  if (!complete) Placer(graph, layout).Place();
}

}  // namespace statescope::detail
