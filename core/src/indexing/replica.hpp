#pragma once

#include "indexing/indexer.hpp"

namespace statescope::detail {

// A History with the indexer that fills it. The ring, a file and a socket each feed one, with the same result.
struct Replica {
  explicit Replica(std::size_t budget = History::kUnlimited) : history(budget) {}

  History history;
  Indexer indexer{history};
};

}  // namespace statescope::detail
