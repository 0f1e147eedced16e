#include "storage/block.hpp"

#include <algorithm>
#include <new>

#include "base/assertions.hpp"
#include "base/bytes.hpp"

namespace statescope::detail {
namespace {

static_assert(sizeof(Block) == Block::kHeaderBytes, "the capture format fixes it");

constexpr std::uint64_t kOrderMask = (std::uint64_t{1} << kOrderBits) - 1;
// Each of these fields can get its own column. A watched number has no fields, but is split at the same bits.
constexpr std::uint64_t kDataFields[] = {Event::kLastText, Event::kKindBits, Event::kSiteBits, Event::kExtraBits};

class BitWriter {
 public:
  explicit BitWriter(char* out) : m_out(out) {}

  STATESCOPE_INLINE void Put(std::uint64_t value, unsigned width) {
    m_word |= value << m_used;
    m_used += width;
    if (m_used < 64) return;
    std::memcpy(m_out, &m_word, sizeof m_word);
    m_out += sizeof m_word;
    m_used -= 64;
    m_word = value >> (width - m_used);
  }
  void Finish() { std::memcpy(m_out, &m_word, (m_used + 7) / 8); }

 private:
  char* m_out;
  std::uint64_t m_word = 0;
  unsigned m_used = 0;
};

}  // namespace

Block::Block(const Event* events, std::size_t count) : m_base(events[0]), m_columns() {
  STATESCOPE_ASSERT(count != 0 && count <= kMostEvents);
  const std::uint64_t step = count > 1 ? (events[count - 1].Frame() - events[0].Frame()) * kStepUnit / (count - 1) : 0;
  m_count_and_step = static_cast<std::uint32_t>((step < UINT32_MAX / kStepUnit ? step : 0) * kStepUnit + count - 1);

  Event changed{0, 0};
  std::int64_t earliest = INT64_MAX;
  std::int64_t latest = INT64_MIN;
  for (std::size_t i = 0; i < count; ++i) {
    changed.at |= events[i].at ^ events[0].at;
    changed.data |= events[i].data ^ events[0].data;
    const auto start = static_cast<std::int64_t>(events[i].Frame() - EvenFrames(i));
    earliest = std::min(earliest, start);
    latest = std::max(latest, start);
  }

  Column* column = m_columns;
  const auto add_column = [&](std::uint64_t bits, unsigned offset, std::uint64_t& base) {
    if (bits == 0) return;
    const unsigned shift = BitWidth(bits & (0 - bits)) - 1;
    const unsigned width = BitWidth(bits) - shift;
    base &= ~(((std::uint64_t{1} << width) - 1) << shift);
    *column++ = {static_cast<std::uint8_t>(offset + shift), static_cast<std::uint8_t>(width)};
  };
  m_base.at = StartOf(static_cast<std::uint64_t>(earliest)) | (m_base.at & kOrderMask);
  if (latest != earliest)
    *column++ = {kOrderBits, static_cast<std::uint8_t>(BitWidth(static_cast<std::uint64_t>(latest - earliest)))};
  add_column(changed.at & kOrderMask, 0, m_base.at);
  for (const std::uint64_t field : kDataFields) add_column(changed.data & field, kDataShift, m_base.data);
}

void Block::Write(const Event* events, void* memory) const {
  BitWriter out(reinterpret_cast<char*>(new (memory) Block(*this) + 1));
  const std::size_t count = Count();
  for (const Column column : m_columns) {
    if (column.width == 0) break;
    const std::uint64_t mask = (std::uint64_t{1} << column.width) - 1;
    if (column.shift == kOrderBits) {
      const std::uint64_t earliest = m_base.Frame();
      for (std::size_t i = 0; i < count; ++i)
        out.Put((events[i].Frame() - EvenFrames(i) - earliest) & mask, column.width);
    } else {
      const auto word = column.shift < kDataShift ? &Event::at : &Event::data;
      const unsigned shift = column.shift % kDataShift;
      for (std::size_t i = 0; i < count; ++i) out.Put(events[i].*word >> shift & mask, column.width);
    }
  }
  out.Finish();
}

const Block* Block::Read(std::string_view bytes, void* memory) {
  if (bytes.size() < kHeaderBytes) return nullptr;
  const Block* const block = new (memory) Block;
  std::memcpy(memory, bytes.data(), kHeaderBytes);
  const auto is_sound = [](Column column) { return column.shift < 2 * kDataShift && column.width <= kWidestColumn; };
  if (!std::all_of(block->m_columns, block->m_columns + kMostColumns, is_sound) ||
      block->Bytes() > std::min(bytes.size(), kMostBytes))
    return nullptr;
  std::memcpy(memory, bytes.data(), block->Bytes());
  return block;
}

std::size_t Block::Bytes() const {
  std::size_t width = 0;
  for (const Column column : m_columns) width += column.width;
  return kHeaderBytes + (Count() * width + 7) / 8;
}

bool Block::IsAlikeIn(std::uint64_t fields) const {
  const auto varies = [=](Column column) {
    return column.shift >= kDataShift && (fields >> (column.shift - kDataShift) & 1) != 0;
  };
  return std::none_of(m_columns, m_columns + kMostColumns, varies);
}

Event Block::operator[](std::size_t index) const {
  STATESCOPE_ASSERT(index < Count());
  Event event{m_base.at + StartOf(EvenFrames(index)), m_base.data};
  std::size_t start = 0;
  for (const Column column : m_columns) {
    if (column.width == 0) break;
    const std::uint64_t value = Bits(start + index * column.width, column.width) << column.shift % kDataShift;
    event.at += column.shift < kDataShift ? value : 0;
    event.data += column.shift < kDataShift ? 0 : value;
    start += Count() * column.width;
  }
  return event;
}

Moment Block::MomentAt(std::size_t index) const {
  Moment at = m_base.at + StartOf(EvenFrames(index));
  std::size_t start = 0;
  for (const Column column : m_columns) {
    if (column.width == 0 || column.shift >= kDataShift) break;
    at += Bits(start + index * column.width, column.width) << column.shift;
    start += Count() * column.width;
  }
  return at;
}

void Block::Unpack(Event* events) const {
  const std::size_t count = Count();
  for (std::size_t i = 0; i < count; ++i) events[i] = {m_base.at + StartOf(EvenFrames(i)), m_base.data};
  std::size_t bit = 0;
  for (const Column column : m_columns) {
    if (column.width == 0) break;
    const auto word = column.shift < kDataShift ? &Event::at : &Event::data;
    for (std::size_t i = 0; i < count; ++i, bit += column.width)
      events[i].*word += Bits(bit, column.width) << column.shift % kDataShift;
  }
}

}  // namespace statescope::detail
