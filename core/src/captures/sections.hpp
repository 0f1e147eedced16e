// The framing that files and sockets share: a tag, a length, a checksum and a body.
#pragma once

#include <functional>
#include <utility>

#include "base/bytes.hpp"
#include "captures/format.hpp"

namespace statescope::detail {

inline std::string SectionHeader(std::string_view tag, std::string_view body) {
  return ByteWriter().Raw(tag).Fixed(body.size(), 4).Fixed(Crc32(tag) ^ Crc32(body), 4).Bytes();
}

struct Section {
  enum class State { Whole, CutOff, Damaged };

  // Reads the section at the start of `bytes`.
  static Section At(std::string_view bytes) {
    ByteReader in(bytes);
    Section section{in.Raw(4), in.Fixed(4)};
    const std::uint64_t checksum = in.Fixed(4);
    section.body = in.Raw(section.stated_size);
    if (!in.Failed())
      section.state = (Crc32(section.tag) ^ Crc32(section.body)) == checksum ? State::Whole : State::Damaged;
    return section;
  }
  std::size_t Bytes() const { return kSectionHeaderBytes + body.size(); }

  std::string_view tag;
  std::uint64_t stated_size = 0;  // Known even while the body is cut off.
  std::string_view body{};
  State state = State::CutOff;
};

// Gathers items into sections, which are small so that a damaged file loses little.
class SectionWriter {
 public:
  SectionWriter() = default;
  // It hands each closed section to `send` at once, so that a large table is never whole in memory.
  explicit SectionWriter(std::function<void(const std::string&)> send) : m_send(std::move(send)) {}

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

  // The next item begins a new section.
  void Close() {
    if (m_tag.empty()) return;
    const std::string& body = m_body.Bytes();
    m_closed += SectionHeader(m_tag, body);
    m_closed += body;
    m_body.Clear();
    m_tag = {};
    if (!m_send) return;
    m_send(m_closed);
    m_closed.clear();
  }

 private:
  std::function<void(const std::string&)> m_send;
  std::string m_closed;
  std::string_view m_tag;
  ByteWriter m_body;
};

}  // namespace statescope::detail
