#pragma once

#include <statescope/detail/handle.hpp>

#include "base/strings.hpp"
#include "indexing/record.hpp"

namespace statescope::detail {

// Writes a record to this thread's chunk of the ring.
void WriteRecord(const Record& record);
// Lets go of that chunk, and so of the file that it may lie in. Call under the lock.
void ReleaseThreadChunk();

// Hiding the chunk sends this thread's records down the slow path. That path drops them inside Unrecorded, and adds the
// conditions that held as reasons. TakeChunkBack() does nothing while the thread holds such conditions.
void PutChunkAside();
void TakeChunkBack();
// A machine's end is written even inside Unrecorded.
void WriteEnd(Stamp stamp);

struct WatchRecord {
  WatchRecord(Stamp stamp, Text name, ValueKind kind, std::uint64_t bits, Text text);
  // Makes a LinkedNote record, whose tail is laid out as a watch's is.
  WatchRecord(Stamp stamp, Text text, const WatchedValue& link, bool hears_of_update);
  WatchRecord(const WatchRecord&) = delete;
  WatchRecord& operator=(const WatchRecord&) = delete;
  ~WatchRecord() = default;

  char tail[sizeof(std::uint64_t) + 2 * kMaxTextBytes];
  Record view;
};

}  // namespace statescope::detail
