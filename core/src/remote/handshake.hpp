// How a connection opens. Each end says which versions it speaks, and proves that it knows the token without sending
// it.
#pragma once

#include "remote/channel.hpp"
#include "remote/protocol.hpp"

namespace statescope::detail {

// These numbers are part of the protocol.
enum class Role : std::uint8_t { Game = 0, Tool = 1 };

// Returns bytes from the system's source of randomness.
std::string RandomBytes(std::size_t count);

struct Hello {
  static constexpr std::uint64_t kVersion = 1;

  std::string Encode() const;
  static std::optional<Hello> Decode(std::string_view bytes);

  std::uint64_t version = kVersion;
  std::uint64_t oldest_version = 1;       // The oldest version that this end can also speak.
  std::uint64_t format = kFormatVersion;  // The capture format that a game writes, or the newest that a tool reads.
  std::uint64_t command_kinds = static_cast<std::uint64_t>(Command::kLastKind) + 1;
  Role role = Role::Game;
  bool has_token = true;  // Only the first release can send false, and is then refused.
  std::string nonce;
};

class Handshake {
 public:
  // Queues this end's hello. An empty token means the user's own. That is read once the other end has greeted, since
  // by then a tool has made it, and a game that dials in vain reads no file.
  Handshake(Role role, std::string token, Channel& channel);

  // Takes messages from the inbox until it is done or has failed, and queues the answers.
  void Advance(Channel& channel);
  bool IsDone() const { return m_is_done; }
  // Empty until the other end has greeted.
  const std::optional<Hello>& Peer() const { return m_peer; }
  // Why the handshake failed, as a clause about the other end, such as "it has a different token".
  const std::string& Fault() const { return m_fault; }

 private:
  std::string TakeHello(const Section& message, Channel& channel);
  std::string TakeProof(const Section& message, Channel& channel);
  std::string ProofOf(Role prover) const;
  std::string NotAPeerMessage() const;

  Role m_role;
  std::string m_token;
  std::string m_hello;
  std::string m_peer_hello;
  std::optional<Hello> m_peer;
  bool m_is_done = false;
  std::string m_fault;
};

// Turns the body of a refusal into a clause like those of Handshake::Fault.
std::string DescribeRefusal(std::string_view body);

}  // namespace statescope::detail
