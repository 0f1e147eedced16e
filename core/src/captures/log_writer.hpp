// The log: every record that History has taken since a checkpoint, in order. A file and a tool get the same bytes.
//
// It is cut into blocks, and each can be decoded without the others. A record is stored as the bytes in which its stamp
// differs from the one before, and a reason that its site gave last time is not stored again. So a transition, which
// fills four slots of the ring, takes about eight bytes here. docs/capture-format.md has the details.
#pragma once

#include <array>

#include "indexing/record.hpp"

namespace statescope::detail {

// The first byte of a record in the log gives the sizes of its fields.
namespace log_record {
constexpr int kCountShift = 3;
constexpr int kHeadShift = 5;
constexpr unsigned kHasTail = 0x80;

// Each block remembers this many recent tails, by a hash of the record's head, so that a repeat takes one byte.
constexpr std::size_t kTailPlaces = 256;
constexpr std::size_t TailPlace(std::uint32_t head) { return (head + (head >> 8)) % kTailPlaces; }
}  // namespace log_record

class LogWriter {
 public:
  // The record that fills a block may reach this far past its end.
  static constexpr std::size_t kSpareBytes = kMaxTailBytes + 2 * sizeof(RingSlot);
  static constexpr std::size_t kLargestBlock = 64 << 10;

  LogWriter() = default;
  // The memory must have kSpareBytes more than `block_bytes`.
  LogWriter(char* memory, std::size_t block_bytes) : m_memory(memory), m_block_bytes(block_bytes) {}

  // Adds records until the block is full, and returns the first that it has not added.
  const RingSlot* Add(const RingSlot* slot, const RingSlot* end);
  bool IsFull() const { return m_size >= m_block_bytes; }
  std::string_view Bytes() const { return {m_memory, m_size}; }
  void BeginBlock() { *this = {m_memory, m_block_bytes}; }

 private:
  struct KnownTail {
    std::uint32_t offset;
    std::uint32_t size;
  };

  char* m_memory = nullptr;
  std::size_t m_block_bytes = 0;
  std::size_t m_size = 0;
  Stamp m_last_stamp = 0;
  std::array<KnownTail, log_record::kTailPlaces> m_tails{};
};

}  // namespace statescope::detail
