#include "remote/channel.hpp"

#include "base/strings.hpp"

namespace statescope::detail {

void Inbox::Add(std::string_view bytes) {
  m_bytes.erase(0, std::exchange(m_taken, 0));
  if (m_fault.empty()) m_bytes.append(bytes);
}

std::optional<Section> Inbox::Next(std::size_t largest) {
  if (!m_fault.empty()) return std::nullopt;
  const Section section = Section::At(std::string_view(m_bytes).substr(m_taken));
  if (section.stated_size > largest) {
    m_fault = "a message of " + Counted(section.stated_size, "byte") + ", where the limit is " + Grouped(largest);
  } else if (section.state == Section::State::Damaged) {
    m_fault = "a message with a wrong checksum";
  } else if (section.state == Section::State::Whole) {
    m_taken += section.Bytes();
    return section;
  }
  return std::nullopt;
}

void Channel::QueueSections(std::string sections) {
  constexpr std::size_t kSmall = 16384;
  m_queued += sections.size();
  // Small messages share a system call.
  if (!m_queue.empty() && m_queue.back().size() + sections.size() <= kSmall) {
    m_queue.back() += sections;
  } else if (!sections.empty()) {
    m_queue.push_back(std::move(sections));
  }
}

void Channel::Flush() {
  while (!m_queue.empty()) {
    const std::size_t sent = socket.Send(std::string_view(m_queue.front()).substr(m_sent_of_first));
    m_has_sent |= sent != 0;
    m_queued -= sent;
    m_sent_of_first += sent;
    if (m_sent_of_first < m_queue.front().size()) return;
    m_queue.pop_front();
    m_sent_of_first = 0;
  }
}

bool Channel::Read(std::size_t most) {
  char bytes[16384];
  std::size_t total = 0;
  while (total < most) {
    const std::size_t wanted = std::min(sizeof bytes, most - total);
    const std::size_t count = socket.Receive(bytes, wanted);
    if (count != 0) inbox.Add({bytes, count});
    total += count;
    if (count < wanted) break;
  }
  return total != 0;
}

}  // namespace statescope::detail
