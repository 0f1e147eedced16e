#pragma once

#include "indexing/record.hpp"

namespace statescope::detail {

// Takes a checkpoint of History, and then the records that keep a Replica of it in step.
class LogSink {
 public:
  // History has indexed exactly up to `end`, so a sink may begin a checkpoint once it has taken these records.
  virtual void Append(const RingSlot* begin, const RingSlot* end) = 0;

 protected:
  ~LogSink() = default;
};

}  // namespace statescope::detail
