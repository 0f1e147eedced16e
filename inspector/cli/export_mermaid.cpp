// Exports the graphs as Mermaid, with a box for each type, as the first draft of a chart. A state's name is used as its
// id unless Mermaid would take it for syntax, so that a person can edit the result. The run always passes a check
// against the chart that was exported from it.
#include <cctype>
#include <sstream>

#include "cli/exports.hpp"
#include "cli/type_graphs.hpp"

namespace statescope::detail {
namespace {

bool IsWordLetter(char letter) {
  const auto byte = static_cast<unsigned char>(letter);
  return byte >= 0x80 || std::isalnum(byte) != 0 || letter == '_';
}

bool IsSafeId(std::string_view name) {
  constexpr std::string_view kKeywords[] = {"state",    "note",    "class", "classDef", "style",
                                            "scale",    "click",   "href",  "hide",     "accTitle",
                                            "accDescr", "default", "root",  "as",       "stateDiagram"};
  // These bytes begin the wide spaces and punctuation, which Mermaid may take for the end of an id.
  constexpr std::string_view kUnsafeParts[] = {"direction", "\xC2",     "\xE1\x9A", "\xE2",
                                               "\xE3\x80",  "\xEF\xBB", "\xEF\xBC", "\xEF\xBD"};
  const std::string_view first_word = name.substr(
      0, static_cast<std::size_t>(
             std::find_if(name.begin(), name.end(), [](char letter) { return (letter & 0x80) != 0; }) - name.begin()));
  // Mermaid names the [*] of a box by adding "_start" to the box's id, so a state with that ending could clash.
  const std::string_view ending = name.substr(std::min(name.size(), name.rfind('_')));
  return !name.empty() && IsUtf8(name) && std::all_of(name.begin(), name.end(), IsWordLetter) && ending != "_start" &&
         std::none_of(std::begin(kKeywords), std::end(kKeywords),
                      [&](auto word) { return SameName(first_word, word); }) &&
         std::none_of(std::begin(kUnsafeParts), std::end(kUnsafeParts),
                      [&](auto part) { return Mentions(name, part); });
}

std::string MermaidText(std::string_view text) {
  // Mermaid takes any line with "direction LR" in it for that statement.
  const std::string_view harmless = Mentions(text, "direction") ? "().,!?'/+-=" : " ().,!?'/+-=";
  std::string escaped;
  for (const char letter : Printable(text)) {
    const bool is_plain = IsWordLetter(letter) || harmless.find(letter) != std::string_view::npos;
    escaped += is_plain ? std::string(1, letter) : "#" + std::to_string(letter) + ";";
  }
  return ChartKey(escaped).empty() ? "#32;" : escaped;
}

class MermaidWriter {
 public:
  MermaidWriter(const Names& names, const Folds& folds, std::ostream& out)
      : m_names(names), m_folds(folds), m_out(out) {}

  void Write(const std::map<TypeId, Graph>& graphs) {
    for (std::size_t id = 1; id < m_names.States().size(); ++id) {
      const auto state = static_cast<StateId>(id);
      m_game_keys.insert(ChartKey(m_names.LeafOf(state)));
      if (m_folds.FoldOf(state) != nullptr) m_members[m_folds.HeadOf(state)].push_back(state);
    }
    for (const auto& [type, graph] : graphs) m_game_keys.insert(ChartKey(m_names.Types()[type].name));
    m_out << "stateDiagram-v2\n";
    for (const auto& [type, graph] : graphs) WriteType(m_names.Types()[type].name, graph);
  }

 private:
  // Mermaid has one set of ids for the whole diagram, so the second type with an Idle has it as Door_Idle.
  std::string NewId(std::string_view name, const std::string& prefix) {
    if (IsSafeId(name) && m_taken_keys.insert(ChartKey(name)).second) return std::string(name);
    for (std::string id = prefix + "_" + std::string(name);; id = "s" + std::to_string(++m_last_number)) {
      if (IsSafeId(id) && m_game_keys.count(ChartKey(id)) == 0 && m_taken_keys.insert(ChartKey(id)).second) return id;
    }
  }
  static std::string Declaration(std::string_view name, const std::string& id) {
    return name == id ? "state " + id : "state \"" + MermaidText(name) + "\" as " + id;
  }

  void WriteType(const std::string& name, const Graph& graph) {
    m_type_id = NewId(name, "type");
    m_ids.clear();
    m_label_keys.clear();
    m_is_in_an_edge.assign(graph.nodes.size(), false);
    for (const Graph::Node& node : graph.nodes) {
      m_ids[node.state] = NewId(node.label, m_type_id);
      m_label_keys.insert(ChartKey(node.label));
    }
    NameBoxes(graph.root);
    for (const Graph::Edge& edge : graph.edges) m_is_in_an_edge[edge.from] = m_is_in_an_edge[edge.to] = true;

    m_out << "  " << Declaration(name, m_type_id) << " {\n";
    WriteStates(graph, graph.root, "    ");
    for (const Graph::Node& node : graph.nodes) {
      if (node.is_start) m_out << "    [*] --> " << m_ids[node.state] << "\n";
    }
    constexpr std::size_t kLongestReason = 24;
    for (const Graph::Edge& edge : graph.edges) {
      m_out << "    " << m_ids[graph.nodes[edge.from].state] << " --> " << m_ids[graph.nodes[edge.to].state] << " : "
            << MermaidText(EdgeLabel(edge, kLongestReason)) << "\n";
    }
    // Mermaid puts a state where it is last named, so the boxes come after the edges.
    WriteBoxes(graph, graph.root, "    ");
    m_out << "  }\n";
  }

  void NameBoxes(const Graph::Parent& parent) {
    for (const Graph::Parent& inner : parent.parents) {
      if (m_ids.count(inner.state) == 0) m_ids[inner.state] = NewId(m_names.LeafOf(inner.state), m_type_id);
      m_label_keys.insert(ChartKey(m_names.LeafOf(inner.state)));
      NameBoxes(inner);
    }
  }

  void WriteStates(const Graph& graph, const Graph::Parent& parent, const std::string& indent) {
    for (const std::size_t index : parent.nodes) {
      const Graph::Node& node = graph.nodes[index];
      const std::string& id = m_ids[node.state];
      if (node.state == parent.state) continue;
      const std::vector<StateId> members = MembersToList(node);
      if (node.label != id || !members.empty()) {
        m_out << indent << "state \"" << MermaidText(node.label) << "\" as " << id << "\n";
      } else if (parent.state != 0 || !m_is_in_an_edge[index]) {
        m_out << indent << id << "\n";
      }
      for (const StateId member : members) WriteMember(m_names.LeafOf(member), id, indent);
    }
  }

  // Names a member of a fold. If another node has the same name, this writes an alias, since the chart reader would
  // prefer that node to a description.
  void WriteMember(std::string_view name, const std::string& id, const std::string& indent) {
    if (m_label_keys.count(ChartKey(name)) != 0) {
      m_out << indent << "state \"" << MermaidText(name) << "\" as " << id << "\n";
    } else {
      m_out << indent << id << " : " << MermaidText(name) << "\n";
    }
  }

  // Returns the members that must be named under a fold's node. A node called RUN already stands for RUN1 and RUN2.
  std::vector<StateId> MembersToList(const Graph::Node& node) {
    std::vector<StateId> members;
    for (const StateId member : m_members[node.state]) {
      const std::string_view leaf = m_names.LeafOf(member);
      const bool is_implied = RunName(m_names.NameOf(member)) == m_folds.NameOf(m_names, member) &&
                              m_label_keys.count(ChartKey(leaf)) == 0 && leaf.find('/') == std::string_view::npos;
      if (!is_implied && leaf != node.label) members.push_back(member);
    }
    return members;
  }

  void WriteBoxes(const Graph& graph, const Graph::Parent& parent, const std::string& indent) {
    for (const Graph::Parent& inner : parent.parents) {
      m_out << indent << Declaration(m_names.LeafOf(inner.state), m_ids[inner.state]) << " {\n";
      WriteStates(graph, inner, indent + "  ");
      WriteBoxes(graph, inner, indent + "  ");
      m_out << indent << "}\n";
    }
  }

  const Names& m_names;
  const Folds& m_folds;
  std::ostream& m_out;
  std::map<StateId, std::vector<StateId>> m_members;  // The states of each fold, by its head.
  std::set<std::string> m_game_keys;                  // The game's own names, which a made-up id must not match.
  std::set<std::string> m_taken_keys;
  std::size_t m_last_number = 0;

  // The members below are for the type that is being written.
  std::string m_type_id;
  std::map<StateId, std::string> m_ids;
  std::set<std::string> m_label_keys;
  std::vector<bool> m_is_in_an_edge;
};

// Adds the edge of an off-chart problem to the graph. Returns whether the graph lacked it.
bool AddEdgeOfProblem(const Names& names, const Folds& folds, const ProblemEntry& problem, Graph& graph) {
  const auto node_at = [&](SiteId site) {
    const StateId state = folds.HeadOf(names.StateAt(site));
    const auto is_it = [&](const Graph::Node& node) { return node.state == state; };
    const auto index =
        static_cast<std::size_t>(std::find_if(graph.nodes.begin(), graph.nodes.end(), is_it) - graph.nodes.begin());
    if (index == graph.nodes.size()) graph.nodes.push_back({state, std::string(names.LeafOf(state))});
    return index;
  };
  const std::size_t from = node_at(problem.other);
  const std::size_t to = node_at(problem.site);
  const auto is_it = [&](const Graph::Edge& edge) { return edge.from == from && edge.to == to; };
  if (std::any_of(graph.edges.begin(), graph.edges.end(), is_it)) return false;
  graph.edges.push_back({from, to, problem.count, {{problem.site, {}, problem.count}}});
  return true;
}

// An off-chart problem is kept even after the budget has dropped its visit. The edge was still taken, so the export
// must have it.
void AddEdgesOfProblems(const History& history, const Folds& folds, std::string_view only_type,
                        std::map<TypeId, Graph>& graphs) {
  const Names& names = history.names;
  std::set<TypeId> grown;
  for (const ProblemEntry& problem : history.problems.Entries()) {
    const bool is_chosen = only_type.empty() || ChartKey(only_type) == ChartKey(names.Types()[problem.type].name);
    if (problem.kind == ProblemKind::OffChart && problem.count != 0 && is_chosen &&
        AddEdgeOfProblem(names, folds, problem, graphs[problem.type]))
      grown.insert(problem.type);
  }
  // Sorting also puts the new nodes into their boxes.
  for (const TypeId type : grown) SortByName(names, graphs[type]);
}

}  // namespace

void ExportMermaid(const History& history, const Folds& folds, std::string_view only_type, std::ostream& out) {
  constexpr std::size_t kMostThatMermaidDraws = 50000;
  // A fold that contains a parent state is opened, since a box cannot stand for several states.
  Folds drawn = folds;
  for (const StateInfo& state : history.names.States()) {
    if (state.parent != 0) drawn.Open(drawn.HeadOf(state.parent));
  }
  std::map<TypeId, Graph> graphs = GraphsOfTypes(history, drawn, only_type);
  AddEdgesOfProblems(history, drawn, only_type, graphs);
  std::ostringstream buffer;
  MermaidWriter(history.names, drawn, buffer).Write(graphs);
  const std::string text = buffer.str();
  out << text;
  const auto letters = static_cast<std::size_t>(
      std::count_if(text.begin(), text.end(), [](char byte) { return (byte & 0xC0) != 0x80; }));
  if (letters <= kMostThatMermaidDraws) return;
  Warn("this diagram has " + Counted(letters, "character") +
       ", and Mermaid draws at most 50,000 unless its maxTextSize is raised" +
       (graphs.size() > 1 ? "; --type NAME exports one type" : ""));
}

}  // namespace statescope::detail
