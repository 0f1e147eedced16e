// Up to 64 events of one series, packed. A block never changes, and it has the same bytes in memory, in a file and on a
// socket.
//
// One machine's events are much alike, so a block holds one whole event, and for each of the others only the bits that
// differ from it. Those bits lie in columns of a fixed width: one for the frame, one for the order within the frame,
// and one for each field of the data. A field that never changes has no column, and neither does a frame that advances
// evenly. So an animation takes about a byte for each event, and any event can be read without reading the others.
#pragma once

#include <statescope/detail/config.h>

#include <cstddef>
#include <cstring>
#include <string_view>

#include "storage/event.hpp"

namespace statescope::detail {

// The header of a block. The columns follow it, one after another, with no padding between them.
class Block {
 public:
  static constexpr std::size_t kMostEvents = 64;
  static constexpr std::size_t kHeaderBytes = 32;
  static constexpr std::size_t kMostBytes = kHeaderBytes + kMostEvents * (sizeof(Event) + 1);

  // Makes the header for these events, of which there must be from 1 to 64.
  Block(const Event* events, std::size_t count);
  // Writes the header and the columns to `memory`, which must hold Bytes(). Pass the events that the constructor got.
  void Write(const Event* events, void* memory) const;
  // Copies the block at the start of `bytes` into a BlockBuffer's `memory`. Returns null if it is cut off or invalid.
  static const Block* Read(std::string_view bytes, void* memory);

  std::size_t Count() const { return m_count_and_step % kStepUnit + 1; }
  std::size_t Bytes() const;
  std::string_view View() const { return {reinterpret_cast<const char*>(this), Bytes()}; }
  // Whether the bits `fields` of the data are the same in all the block's events. It reads only the header.
  bool IsAlikeIn(std::uint64_t fields) const;

  Event operator[](std::size_t index) const;
  Moment MomentAt(std::size_t index) const;
  void Unpack(Event* events) const;

 private:
  static constexpr std::size_t kMostColumns = 6;
  static constexpr std::uint32_t kStepUnit = 64;
  static constexpr unsigned kWidestColumn = 41;
  static constexpr unsigned kDataShift = 64;

  // A column's value is shifted up by `shift` and added to the base event: to `at` below 64, and to `data` from 64 on.
  struct Column {
    std::uint8_t shift;
    std::uint8_t width;  // It is 0 in the columns that are not used, which come last.
  };

  Block() = default;

  // How many frames after the first event the one at `index` would come, if the events were evenly spaced.
  std::uint64_t EvenFrames(std::size_t index) const {
    return index * std::uint64_t{m_count_and_step / kStepUnit} / kStepUnit;
  }
  // The load ends at the value's last byte, so it never reaches past the block. It may reach back into the header.
  STATESCOPE_INLINE std::uint64_t Bits(std::size_t first_bit, unsigned width) const {
    const std::size_t end = (first_bit + width + 7) / 8;
    std::uint64_t word;
    std::memcpy(&word, reinterpret_cast<const char*>(this) + kHeaderBytes + end - sizeof word, sizeof word);
    return word << (end * 8 - first_bit - width) >> (64 - width);
  }

  Event m_base;
  std::uint32_t m_count_and_step;  // The mean frames between events (in 64ths) times 64, plus the count less one.
  Column m_columns[kMostColumns];
};

// Room for any block.
struct BlockBuffer {
  alignas(Block) char bytes[Block::kMostBytes];
};

}  // namespace statescope::detail
