#pragma once

#include <utility>

#include "base/bytes.hpp"
#include "captures/format.hpp"

namespace statescope::detail {

// Gathers items into sections, which are small so that a damaged file loses little.
class SectionWriter {
 public:
  void Reserve(std::size_t bytes) { m_closed.reserve(bytes); }

  // Where to write the next item.
  ByteWriter& Item(std::string_view section) {
    constexpr std::size_t kSectionBytes = 32768;
    if (section != m_tag || m_body.Bytes().size() > kSectionBytes) Close();
    m_tag = section;
    return m_body;
  }

  // All that was written since the last call.
  std::string Take() {
    Close();
    return std::exchange(m_closed, {});
  }

 private:
  void Close() {
    if (m_tag.empty()) return;
    const std::string& body = m_body.Bytes();
    m_closed += ByteWriter().Raw(m_tag).Fixed(body.size(), 4).Fixed(Crc32(m_tag) ^ Crc32(body), 4).Bytes();
    m_closed += body;
    m_body.Clear();
    m_tag = {};
  }

  std::string m_closed;
  std::string_view m_tag;
  ByteWriter m_body;
};

}  // namespace statescope::detail
