// Messages over a socket. Each is a section, as in a capture.
#pragma once

#include <deque>

#include "base/os_socket.hpp"
#include "captures/sections.hpp"

namespace statescope::detail {

// Cuts a stream of untrusted bytes into messages.
class Inbox {
 public:
  void Add(std::string_view bytes);
  // Good until the next Add. A message that is too large is refused by its header alone.
  std::optional<Section> Next(std::size_t largest);
  std::size_t Waiting() const { return m_bytes.size() - m_taken; }
  // Once there is one, nothing more comes.
  const std::string& Fault() const { return m_fault; }

 private:
  std::string m_bytes;
  std::size_t m_taken = 0;
  std::string m_fault;
};

class Channel {
 public:
  explicit Channel(os::Socket connection) : socket(std::move(connection)) {}

  void Queue(std::string_view tag, std::string_view body = {}) { QueueSections(SectionHeader(tag, body).append(body)); }
  void QueueSections(std::string sections);
  std::size_t Queued() const { return m_queued; }
  // Sends as much as the socket takes now.
  void Flush();
  bool HasSent() const { return m_has_sent; }
  // Moves up to that many bytes to the inbox, and returns whether any came.
  bool Read(std::size_t most);

  os::Socket socket;
  Inbox inbox;

 private:
  std::deque<std::string> m_queue;
  std::size_t m_sent_of_first = 0;
  std::size_t m_queued = 0;
  bool m_has_sent = false;
};

}  // namespace statescope::detail
