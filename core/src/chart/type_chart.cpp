#include "chart/type_chart.hpp"

#include <algorithm>

#include "base/strings.hpp"
#include "chart/chart_names.hpp"

namespace statescope::detail {

bool TypeChart::IsWithin(NodeId node, NodeId box) const {
  while (node != box && node != kRoot) node = m_nodes[node].parent;
  return node == box;
}

// Measures how badly a node fits a state's path. It returns how many bytes of `parents`, such as "ground/", are not
// matched by the boxes around the node, so 0 is a perfect fit.
std::size_t TypeChart::Misfit(NodeId node, std::string_view parents) const {
  for (NodeId box = m_nodes[node].parent; box != kRoot; box = m_nodes[box].parent) {
    const std::vector<std::string>& keys = m_nodes[box].keys;
    const auto key = std::find_if(keys.begin(), keys.end(), [&](const std::string& each) {
      const std::size_t start = parents.size() - each.size() - 1;
      return parents.size() > each.size() && parents.substr(start, each.size()) == each &&
             (start == 0 || parents[start - 1] == '/');
    });
    if (key != keys.end()) parents.remove_suffix(key->size() + 1);
  }
  return parents.size();
}

// Finds the nodes that best fit a path. A node may be named by the whole path or by its last parts, so Ground/Idle and
// Air/Idle may both be drawn as Idle, and are then told apart by the boxes around them.
TypeChart::Match TypeChart::BestMatch(const NodesByKey& index, std::string_view path) const {
  Match best{{}, path.size() + 1};
  for (std::size_t start = 0;; ++start) {
    if (const auto named = index.find(path.substr(start)); named != index.end()) {
      for (const NodeId node : named->second) {
        const std::size_t misfit = Misfit(node, path.substr(0, start));
        if (misfit < best.misfit) best = {{}, misfit};
        if (misfit == best.misfit) best.nodes.push_back(node);
      }
    }
    start = path.find('/', start);
    if (start == std::string_view::npos) return best;
  }
}

// A name beats a description. Given "Stunned : idle", the state idle matches the node Stunned only if the chart has no
// node called Idle, or if that Idle is a box around Stunned.
TypeChart::Nodes TypeChart::NodesNamed(const std::string& key) const {
  Match named = BestMatch(m_by_name, key);
  const Match described = BestMatch(m_by_description, key);
  if (described.misfit < named.misfit) return described.nodes;
  for (const NodeId node : described.nodes) {
    if (described.misfit == named.misfit && IsWithin(node, named.nodes[0])) named.nodes.push_back(node);
  }
  return named.nodes;
}

TypeChart::Nodes TypeChart::NodesOf(std::string_view state, bool is_pushed) const {
  for (std::size_t depth = 0; depth <= Diagram::kDeepest; ++depth) {
    const std::string key = ChartKey(state);
    const std::size_t slash = state.rfind('/');
    Nodes nodes = NodesNamed(key);
    if (nodes.empty()) nodes = NodesNamed(ChartKey(RunName(state)));
    // The name may be spelt with its class, as in Enemy::S_IDLE.
    if (const std::size_t colons = key.rfind("::"); nodes.empty() && colons != std::string::npos)
      nodes = NodesNamed(key.substr(colons + 2));
    if (depth != 0 &&
        std::any_of(nodes.begin(), nodes.end(), [&](NodeId each) { return !m_nodes[each].children.empty(); }))
      break;
    if (!nodes.empty() || is_pushed || slash == std::string_view::npos) return nodes;
    state = state.substr(0, slash);
  }
  return {};
}

// Works out where each choice finally leads, by walking backwards from each target through the choices before it. A
// long chain of choices is then walked a bounded number of times, and not once for each state that enters it.
void TypeChart::FindShortcuts() const {
  std::vector<Nodes> choices_before(m_nodes.size());
  std::map<NodeId, NodeId> end_of_box;  // All the ends of one box mean the same.
  for (NodeId node = 0; node < m_nodes.size(); ++node) {
    if (m_nodes[node].role != Diagram::Role::Junction) continue;
    for (NodeId target : m_nodes[node].targets) {
      if (m_nodes[target].role == Diagram::Role::End)
        target = end_of_box.emplace(m_nodes[target].parent, target).first->second;
      choices_before[target].push_back(node);
    }
  }
  m_shortcuts.assign(m_nodes.size(), {});
  for (NodeId target = 0; target < m_nodes.size(); ++target) {
    if (m_nodes[target].role == Diagram::Role::Junction) continue;
    for (Nodes open = choices_before[target]; !open.empty();) {
      const NodeId choice = open.back();
      open.pop_back();
      Nodes& shortcut = m_shortcuts[choice];
      if (shortcut.size() > kLongestShortcut || (!shortcut.empty() && shortcut.back() == target)) continue;
      shortcut.push_back(target);
      open.insert(open.end(), choices_before[choice].begin(), choices_before[choice].end());
    }
  }
}

const TypeChart::Nodes& TypeChart::Onward(NodeId node) const {
  if (m_nodes[node].role != Diagram::Role::Junction) return m_nodes[node].targets;
  if (m_shortcuts.empty()) FindShortcuts();
  return m_shortcuts[node].size() <= kLongestShortcut ? m_shortcuts[node] : m_nodes[node].targets;
}

std::set<TypeChart::NodeId> TypeChart::TargetsOf(NodeId node) const {
  std::set<NodeId> targets;
  std::set<NodeId> passed;
  for (Nodes open = m_nodes[node].targets; !open.empty();) {
    const NodeId next = open.back();
    open.pop_back();
    if (m_nodes[next].IsNamed()) targets.insert(next);
    if (m_nodes[next].role == Diagram::Role::Junction && passed.insert(next).second)
      open.insert(open.end(), Onward(next).begin(), Onward(next).end());
  }
  return targets;
}

// Whether entering one of the nodes in `entered` can end in one of the nodes in `to`.
bool TypeChart::Leads(Nodes entered, const Nodes& to) const {
  const auto is_goal = [&](NodeId node) { return std::find(to.begin(), to.end(), node) != to.end(); };
  for (std::set<NodeId> tried; !entered.empty();) {
    const NodeId id = entered.back();
    const Node& node = m_nodes[id];
    entered.pop_back();
    // An edge to a box's [*] returns to the box's own state. That is how a Pop is drawn.
    if (is_goal(node.role == Diagram::Role::End ? node.parent : id)) return true;
    if (node.role == Diagram::Role::State || node.role == Diagram::Role::End || !tried.insert(id).second) continue;
    if (node.role != Diagram::Role::Box) {
      entered.insert(entered.end(), Onward(id).begin(), Onward(id).end());
    } else if (node.start != kRoot) {
      entered.push_back(node.start);
    } else {
      entered.insert(entered.end(), node.children.begin(), node.children.end());
    }
  }
  return false;
}

bool TypeChart::Allows(const Nodes& from, const Nodes& to, bool is_reentry) const {
  Nodes entered;
  std::set<NodeId> left;
  for (const NodeId source : from) {
    // No edge is needed to go from a parent into its child, or between two states that share a node.
    if (!is_reentry) entered.push_back(source);
    for (NodeId node = source; left.insert(node).second; node = m_nodes[node].parent)
      entered.insert(entered.end(), m_nodes[node].targets.begin(), m_nodes[node].targets.end());
  }
  return Leads(std::move(entered), to);
}

}  // namespace statescope::detail
