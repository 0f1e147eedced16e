// Sends and receives messages over a socket without blocking. A message is framed in the same way as a section of a
// capture.
#pragma once

#include <deque>

#include "base/os_socket.hpp"
#include "captures/sections.hpp"

namespace statescope::detail {

// Cuts a stream of untrusted bytes into messages.
class Inbox {
 public:
  void Add(std::string_view bytes);
  // Returns the next whole message, which is valid until the next Add. One that is too large is refused as soon as its
  // header arrives.
  std::optional<Section> Next(std::size_t largest);
  std::size_t Waiting() const { return m_bytes.size() - m_taken; }
  // Says what was wrong with the stream. After a fault, Next returns no more messages.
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
