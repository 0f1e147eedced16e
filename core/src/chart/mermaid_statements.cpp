// Reads the statements of a Mermaid state diagram. Those that only affect how it looks are skipped.
#include "chart/mermaid_statements.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

#include "base/strings.hpp"

namespace statescope::detail {
namespace {

void AppendAsUtf8(unsigned code, std::string& text) {
  const unsigned trailing = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  text += static_cast<char>(trailing == 0 ? code : 0xFF80U >> trailing | code >> 6 * trailing);
  for (unsigned left = trailing; left-- != 0;) text += static_cast<char>(0x80 | (code >> 6 * left & 0x3F));
}

// The character that "34" or "quot" stands for, or 0.
unsigned CodeOfEntity(std::string_view entity) {
  constexpr std::pair<std::string_view, unsigned> kNamed[] = {{"quot", '"'}, {"amp", '&'},  {"lt", '<'},
                                                              {"gt", '>'},   {"nbsp", ' '}, {"colon", ':'}};
  for (const auto& [name, code] : kNamed) {
    if (entity == name) return code;
  }
  unsigned code = 0;
  const char* const end = entity.data() + entity.size();
  return std::from_chars(entity.data(), end, code).ptr == end && code <= 0x10FFFF ? code : 0;
}

// Each line of a label is a name of its own, as in "Patrol<br>walks its route".
void AddLabels(std::string_view text, std::vector<std::string>& labels) {
  constexpr std::size_t kLongestMarkup = 10;
  labels.emplace_back();
  for (text = Trimmed(text); !text.empty();) {
    const std::size_t end = text.substr(0, kLongestMarkup).find(text[0] == '#' ? ';' : '>');
    const bool is_closed = end != std::string_view::npos;
    if (const unsigned code = text[0] == '#' && is_closed ? CodeOfEntity(text.substr(1, end - 1)) : 0) {
      AppendAsUtf8(code, labels.back());
      text.remove_prefix(end + 1);
    } else if (is_closed && SameName(text.substr(0, 3), "<br")) {
      labels.emplace_back();
      text.remove_prefix(end + 1);
    } else {
      labels.back() += text[0];
      text.remove_prefix(1);
    }
  }
}

// Explains a word that its writer meant as syntax, but that Mermaid would draw as a state. Returns an empty text for a
// real id.
std::string WhyNotAnId(std::string_view word) {
  const auto has = [&](std::string_view part) { return word.find(part) != std::string_view::npos; };
  if (word == "[*]") return {};
  if (has("//") || has("/*")) return "a comment starts with %%";
  if (has("|")) return "an edge's words follow a colon, and do not go between bars; write it as: A --> B : words";
  if (has("*") && word.find_first_not_of("*()[]") == std::string_view::npos)
    return "* is no state; [*] is the start or the end, and an edge from a box is one from every state in it";
  if (has("[")) return "square brackets are only for [*]; a name with them needs an id, as in: state \"Hit[2]\" as hit";
  // The full-width form of an ASCII character lies at a fixed distance from it.
  for (const char sign : std::string_view(":;>[*{}|")) {
    std::string wide;
    AppendAsUtf8(0xFEE0U + static_cast<unsigned char>(sign), wide);
    if (has(wide)) return "\"" + wide + "\" is a full-width character; write \"" + sign + "\"";
  }
  return {};
}

class StatementReader {
 public:
  StatementReader(const std::vector<ChartLine>& lines, Diagram& diagram) : m_lines(lines), m_diagram(diagram) {}

  std::string Read() {
    while (NextLine()) {
      while (!IsAtEndOfLine()) {
        if (!Take(";")) ReadStatement();
      }
    }
    if (!m_boxes.empty()) {
      const Diagram::Mention& box = m_diagram.mentions[m_boxes.back()];
      Fail(box.line, "the box " + Quote(box.id) + " has no closing }");
    }
    if (m_diagram.titles.empty() && !m_accessible_title.empty()) m_diagram.titles = {m_accessible_title};
    return m_fault;
  }

 private:
  using Role = Diagram::Role;
  static constexpr std::size_t kNowhere = std::string_view::npos;

  static std::string Quote(std::string_view text) { return "\"" + Printable(Cut(Trimmed(text), 40)) + "\""; }

  void Fail(int line, const std::string& cause) {
    if (m_fault.empty()) m_fault = "line " + std::to_string(line) + ": " + cause;
    m_rest = {};
  }
  void Fail(const std::string& cause) { Fail(m_line, cause); }

  bool NextLine() {
    if (m_next == m_lines.size() || !m_fault.empty()) return false;
    m_line = m_lines[m_next].number;
    m_rest = m_lines[m_next++].text;
    return true;
  }
  bool Sees(std::string_view start) {
    m_rest.remove_prefix(std::min(m_rest.find_first_not_of(" \t"), m_rest.size()));
    return m_rest.size() >= start.size() && Mentions(m_rest.substr(0, start.size()), start);
  }
  bool Take(std::string_view start) {
    if (!Sees(start)) return false;
    m_rest.remove_prefix(start.size());
    return true;
  }
  std::string_view TakeUpTo(std::size_t end) {
    const std::string_view taken = m_rest.substr(0, end);
    m_rest.remove_prefix(taken.size());
    return taken;
  }
  bool IsAtEndOfLine() { return (Sees("%%") && !Sees("%%{")) || Sees("#") || m_rest.empty(); }
  bool IsAtEndOfStatement() { return IsAtEndOfLine() || Sees(";") || Sees("}"); }

  std::string_view TakeId() {
    if (Take("[*]")) return "[*]";
    std::size_t end = 0;
    for (; end < m_rest.size() && std::string_view(" \t:;{}<>=\",").find(m_rest[end]) == kNowhere; ++end) {
      const std::string_view pair = m_rest.substr(end, 2);
      if (pair == "--" || pair == "->" || pair == "-." || pair == "%%" || pair == "[[") break;
    }
    return TakeUpTo(end);
  }
  // Takes the text after a colon. A semicolon is part of that text, unless it ends the line or another edge follows it.
  std::string_view TakeText() {
    for (std::size_t end = 0; end < m_rest.size(); ++end) {
      if (m_rest.substr(end, 2) == "%%") return TakeUpTo(end);
      if (m_rest[end] != ';') continue;
      const std::string_view next = m_rest.substr(end + 1, m_rest.find(';', end + 1) - end - 1);
      if (end + 1 == m_rest.size() && m_rest.find('#') == kNowhere) return TakeUpTo(end);
      if (next.find("-->") != kNowhere) return TakeUpTo(end);
    }
    return TakeUpTo(kNowhere);
  }
  void SkipPast(std::string_view closer, const char* what) {
    const int first = m_line;
    while (m_rest.find(closer) == kNowhere) {
      if (!NextLine()) return Fail(first, std::string(what) + " has no closing " + std::string(closer));
    }
    TakeUpTo(m_rest.find(closer) + closer.size());
  }

  std::size_t Mention(std::string_view id, Role role) {
    if (!IsUtf8(id)) Fail(Quote(id) + " is not UTF-8; save the chart as UTF-8");
    if (const std::string cause = WhyNotAnId(id); !cause.empty()) Fail(cause);
    m_diagram.mentions.push_back({std::string(id), {}, role, m_boxes.empty() ? Diagram::kTop : m_boxes.back(), m_line});
    if (Take(":::") && TakeId().empty()) Fail("\":::\" needs the name of a style after it");
    return m_diagram.mentions.size() - 1;
  }
  void Label(std::size_t mention, std::string_view text) { AddLabels(text, m_diagram.mentions[mention].labels); }

  void ReadStatement() {
    if (Take("%%{")) return SkipPast("}%%", "this directive");
    if (Take("}")) return CloseBox();
    if (Sees("{")) return OpenBox(std::exchange(m_may_be_box, kNowhere));
    m_may_be_box = kNowhere;
    // A machine is in one state at a time, so the regions of a box are read as one.
    if (!Sees("-->") && Take("--")) {
      TakeUpTo(m_rest.find_first_not_of('-'));
      return;
    }
    const std::string_view word = TakeId();
    if (word.empty()) return Fail(WhyUnreadable(word));
    if (!ReadKeyword(word)) ReadStateOrEdge(word);
  }

  // Returns false if the word is no keyword here, and so is the id of a state.
  bool ReadKeyword(std::string_view word) {
    if (SameName(word, "accTitle") && Take(":")) {
      m_accessible_title = Trimmed(TakeUpTo(kNowhere));
      return true;
    }
    if (SameName(word, "accDescr") && Sees("{")) {
      SkipPast("}", "this description");
      return true;
    }
    if (SameName(word, "accDescr") && Sees(":")) {
      TakeUpTo(kNowhere);
      return true;
    }
    if (IsAtEndOfStatement() || Sees("-") || Sees(":")) return false;
    if (SameName(word, "state")) {
      ReadDeclaration();
    } else if (SameName(word, "note")) {
      SkipNote();
    } else if (SameName(word, "direction")) {
      TakeId();
    } else if (SameName(word, "title")) {
      m_diagram.titles = {std::string(Trimmed(TakeText()))};
    } else {
      constexpr std::string_view kLooks[] = {"classDef", "class", "style", "click", "scale", "hide"};
      if (std::none_of(std::begin(kLooks), std::end(kLooks), [&](auto each) { return SameName(word, each); }))
        return false;
      TakeUpTo(kNowhere);
    }
    return true;
  }

  void SkipNote() {
    const int first = m_line;
    const bool is_one_line = Sees("\"") || m_rest.find(':') != kNowhere;
    while (!is_one_line && !(Take("end") && Take("note"))) {
      if (!NextLine()) return Fail(first, "this note has no \"end note\"");
    }
    TakeUpTo(kNowhere);
  }

  void ReadDeclaration() {
    const bool is_label_first = Sees("\"");
    std::string_view label = is_label_first ? TakeQuoted() : std::string_view();
    if (is_label_first && !SameName(TakeId(), "as")) return Fail("write it as: state " + Quote(label) + " as an_id");
    const std::string_view id = TakeId();
    if (id.empty() || id == "[*]") return Fail("this state has no id");
    const bool is_label_last = !is_label_first && (Take("as ") || Take("as\t"));
    if (is_label_last) label = Sees("\"") ? TakeQuoted() : TakeId();

    const std::size_t mention = Mention(id, Role::State);
    m_diagram.mentions[mention].has_alias = is_label_first || is_label_last;
    if (is_label_first || is_label_last) Label(mention, label);
    if (Take("<<") || Take("[[")) {
      const std::string_view kind = TakeUpTo(m_rest.find_first_of(">]"));
      if (!(SameName(kind, "choice") || SameName(kind, "fork") || SameName(kind, "join")) ||
          !(Take(">>") || Take("]]")))
        return Fail(Quote(kind) + " is none of <<choice>>, <<fork>> and <<join>>");
      m_diagram.mentions[mention].role = Role::Junction;
    } else if (Take(":")) {
      Label(mention, TakeText());
    } else {
      m_may_be_box = mention;
      if (Sees("{")) return;
    }
    if (!IsAtEndOfStatement()) Fail(WhyUnreadable(id));
  }

  std::string_view TakeQuoted() {
    Take("\"");
    const std::string_view text = TakeUpTo(m_rest.find('"'));
    if (!Take("\"")) Fail("this name has no closing quote");
    if (!IsUtf8(text)) Fail(Quote(text) + " is not UTF-8; save the chart as UTF-8");
    return text;
  }

  void OpenBox(std::size_t mention) {
    if (mention == kNowhere) return Fail("a box starts with its name, as in: state Combat {");
    if (m_boxes.size() == Diagram::kDeepest) return Fail("boxes may lie at most 40 deep");
    Take("{");
    m_diagram.mentions[mention].role = Role::Box;
    m_boxes.push_back(mention);
  }

  void CloseBox() {
    if (m_boxes.empty()) return Fail("this } closes no box");
    m_boxes.pop_back();
  }

  void ReadStateOrEdge(std::string_view id) {
    std::size_t last = Mention(id, id == "[*]" ? Role::Start : Role::State);
    bool is_edge = false;
    while (Take("-->")) {
      id = TakeId();
      if (id.empty()) return Fail("this arrow leads to no state");
      const std::size_t from = std::exchange(last, Mention(id, id == "[*]" ? Role::End : Role::State));
      m_diagram.arrows.push_back({from, last});
      is_edge = true;
    }
    if (Take(":")) {
      const std::string_view text = TakeText();
      if (!is_edge) Label(last, text);
    }
    if (!IsAtEndOfStatement()) Fail(WhyUnreadable(id));
  }

  // Explains why the rest of the line cannot be read, where the statement should have ended after `id`.
  std::string WhyUnreadable(std::string_view id) {
    if (Sees("{")) return "a box starts with the word state, as in: state " + Printable(Cut(id, 40)) + " {";
    if (Sees("-->")) return id.empty() ? "this arrow comes from no state" : "an edge needs a line of its own";
    if (m_rest.find_first_of("-<>=.") == 0 || Sees("\xE2\x86") || Sees("\xE2\x80\x93") || Sees("\xE2\x80\x94"))
      return "an arrow is written -->, and not " + Quote(m_rest.substr(0, m_rest.find(' ')));
    if (std::string cause = WhyNotAnId(m_rest.substr(0, m_rest.find(' '))); !cause.empty()) return cause;
    const std::string found = id.empty() ? Quote(m_rest) + " is no statement" : Quote(m_rest) + " follows " + Quote(id);
    return found + "; a name with spaces or quotes needs an id, as in: state \"Wall slide\" as slide";
  }

  const std::vector<ChartLine>& m_lines;
  Diagram& m_diagram;
  std::size_t m_next = 0;
  int m_line = 0;
  std::string_view m_rest;  // The unread part of the current line.
  std::vector<std::size_t> m_boxes;
  // The state that the last statement declared. It becomes a box if a { follows, which may be on the next line.
  std::size_t m_may_be_box = kNowhere;
  std::string m_accessible_title;
  std::string m_fault;
};

}  // namespace

std::string ReadStatements(const std::vector<ChartLine>& lines, Diagram& diagram) {
  return StatementReader(lines, diagram).Read();
}

}  // namespace statescope::detail
