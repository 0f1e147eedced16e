// Joins a diagram's statements into the graph of one type. Each type has ids of its own, so two may both have an Idle.
#include <algorithm>

#include "chart/chart_names.hpp"
#include "chart/type_chart.hpp"

namespace statescope::detail {

TypeChart::Loose::Loose(const Diagram& diagram) {
  for (std::size_t i = 0; i < diagram.mentions.size(); ++i) {
    const Diagram::Mention& mention = diagram.mentions[i];
    if (mention.box != Diagram::kTop || mention.role == Diagram::Role::Box) {
      boxed_ids.insert(mention.id);
    } else if (!mention.labels.empty() || mention.role == Diagram::Role::Junction) {
      declarations.emplace(mention.id, i);
    }
  }
  for (std::size_t i = 0; i < diagram.arrows.size(); ++i) {
    const Diagram::Mention& from = diagram.mentions[diagram.arrows[i].from];
    const Diagram::Mention& to = diagram.mentions[diagram.arrows[i].to];
    if (from.box != Diagram::kTop || from.role != Diagram::Role::State || to.role != Diagram::Role::State) continue;
    arrows.emplace(from.id, i);
    arrows.emplace(to.id, i);
  }
}

class TypeChart::Builder {
 public:
  Builder(TypeChart& chart, const Diagram& diagram, std::size_t box)
      : m_chart(chart), m_nodes(chart.m_nodes), m_diagram(diagram), m_box(box), m_first_node(m_nodes.size()) {}

  void Build(const Loose& loose) {
    const std::vector<Diagram::Mention>& mentions = m_diagram.mentions;
    const bool is_whole = m_box == Diagram::kTop;
    m_first = is_whole ? 0 : m_box + 1;
    std::size_t end = m_first;
    while (end < mentions.size() && (is_whole || mentions[end].box != Diagram::kTop)) ++end;
    if (!is_whole) m_by_id[mentions[m_box].id] = kRoot;

    // Declarations come first, since an edge may name a box above the lines that draw it.
    m_of_mention.resize(end - m_first);
    for (const bool declarations : {true, false}) {
      for (std::size_t i = m_first; i < end; ++i) {
        if (Declares(mentions[i]) == declarations) m_of_mention[i - m_first] = Place(mentions[i]);
      }
    }
    for (std::size_t i = m_first; i < end; ++i) MoveInto(BoxAround(mentions[i]), m_of_mention[i - m_first]);
    auto arrow = std::partition_point(m_diagram.arrows.begin(), m_diagram.arrows.end(),
                                      [&](const Diagram::Arrow& each) { return each.from < m_first; });
    for (; arrow != m_diagram.arrows.end() && arrow->from < end; ++arrow)
      m_nodes[m_of_mention[arrow->from - m_first]].targets.push_back(m_of_mention[arrow->to - m_first]);
    if (!is_whole) AddLoose(loose);
    for (NodeId node = m_first_node; node < m_nodes.size(); ++node) Index(node);
  }

 private:
  using Role = Diagram::Role;

  static bool Declares(const Diagram::Mention& mention) {
    return mention.role == Role::Box || mention.role == Role::Junction ||
           (mention.role == Role::State && !mention.labels.empty());
  }
  NodeId BoxAround(const Diagram::Mention& mention) const {
    return mention.box == m_box ? kRoot : m_of_mention[mention.box - m_first];
  }
  NodeId NewNode(const Diagram::Mention& mention, Role role, NodeId parent) {
    m_nodes.push_back({mention.id, {}, role, mention.line, parent});
    Node& node = m_nodes.back();
    if (role == Role::State) node.name_keys.insert(node.keys.emplace_back(ChartKey(mention.id)));
    return m_nodes.size() - 1;
  }

  NodeId Place(const Diagram::Mention& mention) {
    const NodeId box = BoxAround(mention);
    if (mention.role == Role::End) return NewNode(mention, Role::End, box);
    if (mention.role == Role::Start) {
      if (m_nodes[box].start != kRoot) return m_nodes[box].start;
      const NodeId start = NewNode(mention, Role::Start, box);
      return m_nodes[box].start = start;
    }
    // Mermaid tells ids apart by their case, so the box Second may hold the state second.
    const std::string key = ChartKey(mention.id);
    const auto declared = m_declared.find(key);
    if (!Declares(mention) && m_by_id.count(mention.id) == 0 && declared != m_declared.end() &&
        !m_chart.IsWithin(box, declared->second))
      return declared->second;
    const NodeId node = NodeWithId(mention);
    if (Declares(mention)) m_declared.emplace(key, node);
    Describe(node, mention, box);
    return node;
  }

  NodeId NodeWithId(const Diagram::Mention& mention) {
    const auto [entry, is_new] = m_by_id.emplace(mention.id, m_nodes.size());
    if (is_new) NewNode(mention, Role::State, kRoot);
    // Inside a type's box, the type's own id means that box. It also matches any state of the same name.
    if (entry->second == kRoot && m_nodes[kRoot].keys.empty()) {
      m_nodes[kRoot].name = mention.id;
      m_chart.m_by_name[m_nodes[kRoot].keys.emplace_back(ChartKey(mention.id))].push_back(kRoot);
    }
    return entry->second;
  }

  void Describe(NodeId id, const Diagram::Mention& mention, NodeId box) {
    if (id == kRoot) return;
    Node& node = m_nodes[id];
    for (const std::string& label : mention.labels) {
      // "Idle : waits" describes the state Idle, and `state "Idle" as s1` names it.
      if (mention.has_alias && node.name == mention.id) node.name = label;
      node.keys.push_back(ChartKey(label));
    }
    if (mention.has_alias) node.name_keys.insert(ChartKey(mention.labels[0]));
    if (node.role == Role::Box || mention.role == Role::State) return;
    node.role = mention.role;
    // A box that is opened twice stays where it was first. Its depth is then within the reader's limit.
    if (mention.role == Role::Box) node.parent = DepthOf(box) < Diagram::kDeepest ? box : kRoot;
  }

  std::size_t DepthOf(NodeId node) const { return node == kRoot ? 0 : 1 + DepthOf(m_nodes[node].parent); }

  // As in Mermaid, a state lies in the last box that names it. An edge in an outer box does not pull it out, though.
  void MoveInto(NodeId box, NodeId node) {
    if (m_nodes[node].role != Role::Box && !m_chart.IsWithin(m_nodes[node].parent, box)) m_nodes[node].parent = box;
  }

  // Lines outside the type's box may still describe its states, or join them to a state that is in no box.
  void AddLoose(const Loose& loose) {
    std::vector<std::string> ids;
    ids.reserve(m_by_id.size());
    for (const auto& [id, node] : m_by_id) ids.push_back(id);
    std::set<std::size_t> added;
    while (!ids.empty()) {
      const std::string id = std::move(ids.back());
      ids.pop_back();
      for (auto [each, end] = loose.declarations.equal_range(id); each != end; ++each)
        Describe(m_by_id[id], m_diagram.mentions[each->second], kRoot);
      for (auto [each, end] = loose.arrows.equal_range(id); each != end; ++each) {
        const Diagram::Mention& from = m_diagram.mentions[m_diagram.arrows[each->second].from];
        const Diagram::Mention& to = m_diagram.mentions[m_diagram.arrows[each->second].to];
        const std::string& other = from.id == id ? to.id : from.id;
        const bool is_new = m_by_id.count(other) == 0;
        if ((is_new && loose.boxed_ids.count(other) != 0) || !added.insert(each->second).second) continue;
        if (is_new) ids.push_back(other);
        const NodeId source = NodeWithId(from);
        const NodeId target = NodeWithId(to);
        m_nodes[source].targets.push_back(target);
      }
    }
  }

  void Index(NodeId node) {
    if (!m_nodes[node].IsNamed()) return;
    m_nodes[m_nodes[node].parent].children.push_back(node);
    for (const std::string& key : m_nodes[node].keys) {
      Nodes& named = (m_nodes[node].name_keys.count(key) != 0 ? m_chart.m_by_name : m_chart.m_by_description)[key];
      if (named.empty() || named.back() != node) named.push_back(node);
    }
  }

  TypeChart& m_chart;
  std::vector<Node>& m_nodes;
  const Diagram& m_diagram;
  std::size_t m_box;
  NodeId m_first_node;
  std::size_t m_first = 0;  // The first mention in the box.
  Nodes m_of_mention;
  std::map<std::string, NodeId> m_by_id;
  std::map<std::string, NodeId> m_declared;  // Declared nodes, by the key of their id.
};

void TypeChart::Add(const Diagram& diagram, std::size_t box, const Loose& loose) {
  Builder(*this, diagram, box).Build(loose);
  m_shortcuts.clear();
}

}  // namespace statescope::detail
