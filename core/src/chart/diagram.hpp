// A chart is the state diagram of a game's design, written in Mermaid. This folder reads one, and says which edges it
// allows. It knows states only by their names, and nothing of History.
//
// A Diagram keeps the statements as they were written. They are not yet joined into a graph, because what an id means
// depends on which boxes stand for types, and only a run can tell that. TypeChart joins them for one type.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace statescope::detail {

struct Diagram {
  static constexpr std::size_t kTop = ~std::size_t{0};
  static constexpr std::size_t kDeepest = 40;

  // A Junction is a choice, a fork or a join. Start and End are the two meanings of [*].
  enum class Role : std::uint8_t { State, Box, Junction, Start, End };

  // One place where the text names a state.
  struct Mention {
    std::string id;
    std::vector<std::string> labels{};
    Role role = Role::State;
    std::size_t box = kTop;  // The mention that opened the box around it.
    int line = 0;
    bool has_alias = false;  // Its first label is a name in quotes, and not a description after a colon.
  };
  struct Arrow {
    std::size_t from = 0;
    std::size_t to = 0;
  };

  // The diagram's own title comes first, if it has one. The Markdown headings above it follow, nearest first.
  std::vector<std::string> titles;
  int line = 0;
  std::vector<Mention> mentions;  // Mentions are in the order of the text, so a box is followed by all that lies in it.
  std::vector<Arrow> arrows;      // Arrows are in the order of the text too.
};

struct Chart {
  static constexpr std::size_t kMostBytes = std::size_t{4} << 20;

  std::vector<Diagram> diagrams;
  std::string fault;  // Why it could not be read, as in "line 3: ...". There are then no diagrams.
};

// Reads one Mermaid state diagram, or all those in a Markdown file.
Chart ReadChart(std::string_view text);

}  // namespace statescope::detail
