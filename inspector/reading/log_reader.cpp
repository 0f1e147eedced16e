#include "reading/log_reader.hpp"

#include "base/bytes.hpp"

namespace statescope::detail {

bool ForEachLogRecord(std::string_view block, const std::function<void(const Record&)>& visit) {
  constexpr std::size_t kMostKeyBytes = 5;
  std::array<std::string_view, log_record::kTailPlaces> tails;
  ByteReader in(block);
  for (Stamp stamp = 0; !in.AtEnd();) {
    const auto sizes = static_cast<unsigned>(in.Fixed(1));
    if (sizes % 8 > kMostKeyBytes) return false;
    stamp ^= in.Fixed(sizes % 8);
    stamp ^= in.Fixed((sizes >> log_record::kCountShift) % 4) * kStampStep;
    Record record{stamp, static_cast<std::uint32_t>(in.Fixed(1 + (sizes >> log_record::kHeadShift) % 4)), {}};
    if ((sizes & log_record::kHasTail) != 0) {
      std::string_view& known = tails[log_record::TailPlace(record.head)];
      if (const std::string_view tail = in.String(kMaxTailBytes); !tail.empty()) known = tail;
      record.tail = known;
    }
    if (in.Failed()) return false;
    visit(record);
  }
  return true;
}

}  // namespace statescope::detail
