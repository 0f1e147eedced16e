// Decodes the blocks that captures/log_writer.hpp writes.
#pragma once

#include <functional>

#include "captures/log_writer.hpp"

namespace statescope::detail {

// Calls `visit` for each record of one block of the log. Returns false if it meets bytes that are not a record.
bool ForEachLogRecord(std::string_view block, const std::function<void(const Record&)>& visit);

}  // namespace statescope::detail
