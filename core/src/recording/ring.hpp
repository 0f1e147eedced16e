// Chunks that threads claim and fill without a lock. Everything here runs under the lock.
#pragma once

#include <algorithm>
#include <memory>
#include <vector>

#include "history/record_view.hpp"

namespace statescope::detail {

class Ring {
 public:
  explicit Ring(std::size_t chunk_count);
  Ring(const Ring&) = delete;
  Ring& operator=(const Ring&) = delete;
  ~Ring() { Revoke(); }

  std::size_t ChunkCount() const { return m_chunk_count; }
  // Chunks that are claimed from now on lie in this zeroed memory, or else on the heap.
  void UseMemory(std::shared_ptr<Chunk> memory = nullptr);

  // Null if every chunk is in use. The claimant sets `released` when it has done, and the pointer keeps the memory.
  std::shared_ptr<Chunk> Claim();
  // Sends every thread to claim a new chunk before its next record.
  void Revoke();

  // Calls `visit(begin, end)` for the records that are new since the last call, and takes back the chunks that are done
  // with.
  template <class Visit>
  void Drain(Visit&& visit) {
    bool any_done = false;
    for (const std::shared_ptr<Chunk>& chunk : m_claimed) {
      const std::uint32_t used = chunk->used.load(std::memory_order_acquire);
      if (chunk->drained != used) {
        visit(chunk->records + chunk->drained, chunk->records + used);
        chunk->drained = used;
      }
      any_done |= chunk->released != 0;
    }
    if (any_done) Recycle();
  }

 private:
  void Recycle();

  std::size_t m_chunk_count;
  std::shared_ptr<Chunk> m_memory;
  std::vector<Chunk*> m_free;
  std::vector<std::shared_ptr<Chunk>> m_claimed;  // In order of claim.
  std::uint64_t m_claims = 0;
};

}  // namespace statescope::detail
