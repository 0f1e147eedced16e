// The reading folder turns a capture of any format version back into History. A capture is a saved file, or a recording
// whose game has crashed, has exited or still runs. Its checkpoint is decoded, and its log then goes through the same
// indexer as in the game. Older formats are translated here, so that a game carries no code for them.
//
// A file may be cut off, damaged or hostile, so every count and id in it is checked before use. Reading keeps whatever
// came before the first flaw and reports the flaw, since a partial capture of a crash is still useful. Sections of
// unknown kinds are skipped, so that a later release can add some.
#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "captures/format.hpp"
#include "history/history.hpp"

namespace statescope::detail {

struct Capture {
  std::shared_ptr<History> history;  // Null if nothing could be read.
  std::string fault;                 // Why nothing could be read, or why a part of the run is missing.
  Ending ending = Ending::Saved;
};

// The fault of the result, if there is one, starts with the path.
Capture OpenCapture(std::string_view path);
Capture ParseCapture(std::string_view bytes);

// Returns a value that changes whenever the file's content does. It does not read the whole file.
std::string CaptureVersion(std::string_view path);

}  // namespace statescope::detail
