// Writes a History in other programs' formats. The game's text is escaped in each, so that it is never taken for
// syntax.
#pragma once

#include <ostream>

#include "analysis/folds.hpp"

namespace statescope::detail {

void ExportCsv(const History& history, std::ostream& out);
void ExportPerfetto(const History& history, std::ostream& out);
// With an empty `only_type` these draw every type. ExportMermaid warns if the result is too large for Mermaid to draw.
void ExportMermaid(const History& history, const Folds& folds, std::string_view only_type, std::ostream& out);
void ExportDot(const History& history, const Folds& folds, std::string_view only_type, std::ostream& out);

}  // namespace statescope::detail
