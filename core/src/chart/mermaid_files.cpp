// Finds the diagrams in a file. It skips a byte order mark and front matter, and looks inside Markdown's code blocks.
#include <algorithm>
#include <array>
#include <utility>

#include "base/strings.hpp"
#include "chart/chart_names.hpp"
#include "chart/mermaid_statements.hpp"

namespace statescope::detail {
namespace {

using ChartLines = std::vector<ChartLine>;

bool OpensWith(std::string_view text, std::string_view start) { return SameName(text.substr(0, start.size()), start); }

// Text that was pasted from a web page or typed in Japanese has spaces of other kinds.
std::string WithPlainSpaces(std::string_view text) {
  std::string plain;
  plain.reserve(text.size());
  while (!text.empty()) {
    std::size_t odd = 0;
    for (const std::string_view space : {"\xC2\xA0", "\xE3\x80\x80", "\xEF\xBB\xBF"}) {
      if (text[0] == space[0] && text.substr(0, space.size()) == space) odd = space.size();
    }
    plain += odd != 0 ? ' ' : text[0];
    text.remove_prefix(std::max<std::size_t>(odd, 1));
  }
  return plain;
}

// Splits the text into trimmed lines, and leaves out the blank ones.
ChartLines LinesOfChart(std::string_view text) {
  ChartLines lines;
  for (int number = 1; !text.empty(); ++number) {
    const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
    if (const std::string_view line = Trimmed(text.substr(0, end)); !line.empty()) lines.push_back({line, number});
    text.remove_prefix(std::min(text.size(), end + (text.substr(end, 2) == "\r\n" ? 2 : 1)));
  }
  return lines;
}

std::string YamlValue(std::string_view value) {
  value = Trimmed(value);
  if (value.find_first_of("\"'") != 0) return std::string(Trimmed(value.substr(0, value.find(" #"))));
  return std::string(value.substr(1, value.find(value[0], 1) - 1));
}

// Returns the first line that is neither front matter, a comment nor a directive.
std::size_t SkipPreamble(const ChartLines& lines, std::string& title) {
  bool is_in_front_matter = false;
  bool is_in_directive = false;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const std::string_view text = lines[i].text;
    if (is_in_directive || OpensWith(text, "%%{")) {
      is_in_directive = !Mentions(text, "}%%");
    } else if (text == "---") {
      is_in_front_matter = !is_in_front_matter;
    } else if (is_in_front_matter) {
      const std::size_t colon = text.find(':');
      if (colon != std::string_view::npos && SameName(text.substr(0, colon), "title"))
        title = YamlValue(text.substr(colon + 1));
    } else if (!OpensWith(text, "%%")) {
      return i;
    }
  }
  return lines.size();
}

std::string_view FirstWordOf(std::string_view text) { return text.substr(0, text.find_first_of(" \t;%")); }

// Returns false if the lines are not a state diagram.
bool AddDiagram(ChartLines lines, Chart& chart) {
  std::string title;
  const std::size_t first = SkipPreamble(lines, title);
  if (first == lines.size()) return false;
  std::string_view& text = lines[first].text;
  const std::string_view word = FirstWordOf(text);
  if (!SameName(word, "stateDiagram") && !SameName(word, "stateDiagram-v2")) return false;
  text.remove_prefix(word.size());
  Diagram diagram;
  if (!title.empty()) diagram.titles = {title};
  diagram.line = lines[first].number;
  lines.erase(lines.begin(), lines.begin() + static_cast<std::ptrdiff_t>(first));
  chart.fault = ReadStatements(lines, diagram);
  chart.diagrams.push_back(std::move(diagram));
  return true;
}

// The row of backticks, tildes or colons that opens or closes a block, or nothing.
std::string_view FenceOf(std::string_view text) {
  if (text.find_first_of("`~:") != 0) return {};
  const std::string_view fence = text.substr(0, text.find_first_not_of(text[0]));
  const bool is_inline_code = text.find('`', fence.size()) != std::string_view::npos;
  return fence.size() >= 3 && !is_inline_code ? fence : std::string_view();
}

std::string WhyNoDiagram(const ChartLines& lines) {
  if (lines.empty()) return "it is empty, and a chart is a Mermaid state diagram";
  std::string title;
  const std::size_t first = SkipPreamble(lines, title);
  if (first == lines.size())
    return "line " + std::to_string(lines[0].number) +
           ": no \"stateDiagram-v2\" follows; front matter must end with \"---\", and a directive with \"}%%\"";
  return "line " + std::to_string(lines[first].number) + ": a chart starts with \"stateDiagram-v2\", and not with \"" +
         Printable(Cut(lines[first].text, 40)) + "\"";
}

// Whether a Mermaid block that could not be read is a state diagram with a typo at its start, and not a diagram of
// another kind.
bool IsMeantAsDiagram(const ChartLines& lines) {
  std::string title;
  const std::size_t first = SkipPreamble(lines, title);
  if (first == lines.size()) return !lines.empty() && !OpensWith(lines.back().text, "%%");
  const std::string_view word = FirstWordOf(lines[first].text);
  const std::string key = ChartKey(word.substr(0, word.find('-')));
  const bool starts_with_edge =
      Mentions(word, "-->") || OpensWith(Trimmed(lines[first].text.substr(word.size())), "-->");
  return starts_with_edge || OpensWith(word, "state") || IsNearMiss(key, "statediagram");
}

// The headings that a place in a Markdown file lies under.
class Outline {
 public:
  // Call it for each line outside the fences.
  void Read(const ChartLine& line) {
    const std::string_view text = line.text;
    const bool is_underline =
        (text[0] == '=' || text[0] == '-') && text.find_first_not_of(text[0]) == std::string_view::npos;
    const ChartLine above = std::exchange(m_prose, {});
    if (text[0] == '#') {
      Open(std::min(text.find_first_not_of('#'), text.size()), text);
    } else if (!is_underline) {
      m_prose = line;
    } else if (!above.text.empty() && above.number + 1 == line.number) {
      Open(text[0] == '=' ? 1 : 2, above.text);
    }
  }

  // Gives the diagram the headings above it as titles. The first-level heading names the whole page, so it is used only
  // if the diagram has no other title.
  void AddTitlesTo(Diagram& diagram) const {
    for (std::size_t level = kLevels; level != 0; --level) {
      const std::string_view heading = m_headings[level - 1];
      if (!heading.empty() && (level != 1 || diagram.titles.empty())) diagram.titles.emplace_back(heading);
    }
  }
  std::string_view PageTitle() const { return m_headings[0]; }

 private:
  static constexpr std::size_t kLevels = 6;

  void Open(std::size_t level, std::string_view text) {
    constexpr std::string_view kMarkup = "#`* \t";
    constexpr std::size_t kLongest = 200;
    if (level > kLevels) return;
    std::fill(m_headings.begin() + static_cast<std::ptrdiff_t>(level), m_headings.end(), std::string_view());
    text.remove_prefix(std::min(text.find_first_not_of(kMarkup), text.size()));
    m_headings[level - 1] = Cut(text.substr(0, text.find_last_not_of(kMarkup) + 1), kLongest);
  }

  std::array<std::string_view, kLevels> m_headings;
  ChartLine m_prose;  // The last line, if an underline would make it a heading.
};

void AddFencedDiagrams(const ChartLines& lines, Chart& chart) {
  Outline outline;
  std::string_view page_title;
  for (auto line = lines.begin(); line != lines.end() && chart.fault.empty(); ++line) {
    const std::string_view fence = FenceOf(line->text);
    const bool is_mermaid = Mentions(line->text, "mermaid");
    // Colons also fence prose, which may have a diagram inside it.
    if (fence.empty() || (fence[0] == ':' && !is_mermaid)) {
      outline.Read(*line);
      continue;
    }
    const auto end = std::find_if(line + 1, lines.end(), [&](const ChartLine& each) {
      return FenceOf(each.text) == each.text && OpensWith(each.text, fence);
    });
    const ChartLines block(line + 1, end);
    if (AddDiagram(block, chart)) {
      outline.AddTitlesTo(chart.diagrams.back());
      page_title = outline.PageTitle();
    } else if (is_mermaid && IsMeantAsDiagram(block)) {
      chart.fault = WhyNoDiagram(block);
    }
    if (end == lines.end()) break;
    line = end;
  }
  // If the page has only one diagram, the page's title applies to it too.
  if (chart.diagrams.size() == 1 && !page_title.empty()) chart.diagrams[0].titles.emplace_back(page_title);
}

}  // namespace

Chart ReadChart(std::string_view text) {
  if (text.size() > Chart::kMostBytes) return {{}, "it is longer than the limit of 4 MiB for a chart"};
  if (text.substr(0, 2) == "\xFF\xFE" || text.substr(0, 2) == "\xFE\xFF" || text.substr(0, 2).find('\0') == 1)
    return {{}, "it is in UTF-16; save it as UTF-8"};
  // The size of an embedded file often includes its terminating zero.
  const std::string plain = WithPlainSpaces(text.substr(0, text.find_last_not_of('\0') + 1));
  const ChartLines lines = LinesOfChart(plain);
  Chart chart;
  if (!AddDiagram(lines, chart)) AddFencedDiagrams(lines, chart);
  if (chart.diagrams.empty() && chart.fault.empty())
    chart.fault = WhyNoDiagram(lines) + "; in Markdown, put a state diagram in a ```mermaid block";
  if (!chart.fault.empty()) chart.diagrams.clear();
  return chart;
}

}  // namespace statescope::detail
