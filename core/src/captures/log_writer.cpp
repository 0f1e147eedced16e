#include "captures/log_writer.hpp"

#include <utility>

#include "base/bytes.hpp"

namespace statescope::detail {
namespace {

// Stores all eight bytes, but advances only past the significant ones, and returns their number.
STATESCOPE_INLINE unsigned PutField(char*& out, std::uint64_t value) {
  std::memcpy(out, &value, sizeof value);
  const unsigned size = (BitWidth(value) + 7) / 8;
  out += size;
  return size;
}

}  // namespace

const RingSlot* LogWriter::Add(const RingSlot* slot, const RingSlot* end) {
  char* const memory = m_memory;
  const char* const limit = memory + m_block_bytes;
  char* out = memory + m_size;
  Stamp last_stamp = m_last_stamp;
  while (slot < end && out < limit) {
    const Record record = Record::At(slot);
    const Stamp change = record.stamp ^ std::exchange(last_stamp, record.stamp);
    char* const first = out++;
    unsigned sizes = PutField(out, change % kStampStep);
    sizes |= PutField(out, change / kStampStep) << log_record::kCountShift;
    std::memcpy(out, &record.head, sizeof record.head);
    const unsigned more_head_bytes = (BitWidth(record.head | 1U) - 1) / 8;
    out += 1 + more_head_bytes;
    sizes |= more_head_bytes << log_record::kHeadShift;
    if (record.tail.empty()) {
      *first = static_cast<char>(sizes);
      ++slot;
      continue;
    }
    *first = static_cast<char>(sizes | log_record::kHasTail);
    slot += record.Slots();
    KnownTail& known = m_tails[log_record::TailPlace(record.head)];
    if (SameBytes({memory + known.offset, known.size}, record.tail)) {
      *out++ = 0;
      continue;
    }
    // The ring may lie in a file that another program is writing over, so the length is not trusted.
    const std::string_view tail = record.tail.substr(0, kMaxTailBytes);
    out = PutNumber(out, tail.size());
    known = {static_cast<std::uint32_t>(out - memory), static_cast<std::uint32_t>(tail.size())};
    CopyBytes(out, tail);
    out += tail.size();
  }
  m_size = static_cast<std::size_t>(out - memory);
  m_last_stamp = last_stamp;
  return slot;
}

}  // namespace statescope::detail
