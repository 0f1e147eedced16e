// One file that shows a capture in a browser. inspector/web/carried.ts reads what this puts in the page.
#pragma once

#include <string>

namespace statescope::detail {

// The paths are as typed on the command line. If `with_source` is set, the source files that were read are listed on
// standard error.
void ExportHtml(const std::string& capture_path, bool with_source, const std::string& output_path);

}  // namespace statescope::detail
