// A Replica that is filled from a file or a socket, in any version of the format.
#pragma once

#include <functional>

#include "indexing/replica.hpp"
#include "reading/early_copies.hpp"

namespace statescope::detail {

struct ReadReplica : Replica {
  using Replica::Replica;

  void Apply(const Record& record) {
    if (!early_copies.Translate(record)) indexer.Apply(record);
  }
  // Applies the body of a LOG or RECS section. Returns false if it is malformed.
  bool ApplyRecords(std::string_view section, std::string_view body);
  // Call this once no more records will come.
  void Conclude();

  std::size_t MachineCount() const { return history.machines.All().size() + early_copies.Count(); }

  EarlyCopies early_copies{*this};
};

// Calls `visit` for each record in the body of a LOG or RECS section. Returns false if it is malformed.
bool ForEachRecordIn(std::string_view section, std::string_view body, const std::function<void(const Record&)>& visit);

// Copies the bytes into aligned slots. An incomplete slot at the end is dropped.
std::vector<RingSlot> AlignedSlots(std::string_view bytes);

}  // namespace statescope::detail
