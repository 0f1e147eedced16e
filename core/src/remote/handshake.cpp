#include "remote/handshake.hpp"

#include <random>

#include "base/sha256.hpp"
#include "remote/user_token.hpp"

namespace statescope::detail {
namespace {

constexpr std::string_view kGreeting = "statescope";
constexpr std::size_t kNonceBytes = 32;
constexpr const char* kWrongToken =
    "it has a different token; for another user or machine, set the game's STATESCOPE_TOKEN to the tool's";

}  // namespace

std::string RandomBytes(std::size_t count) {
  std::random_device source;
  ByteWriter bytes;
  while (bytes.Bytes().size() < count) bytes.Fixed(source(), 4);
  return bytes.Bytes().substr(0, count);
}

std::string Hello::Encode() const {
  ByteWriter out;
  out.Raw(kGreeting).Number(version).Number(oldest_version).Number(format).Number(command_kinds);
  return out.Number(role).Number(has_token).Raw(nonce).Bytes();
}

std::optional<Hello> Hello::Decode(std::string_view bytes) {
  ByteReader in(bytes);
  if (in.Raw(kGreeting.size()) != kGreeting) return std::nullopt;
  const Hello hello{in.Number(),
                    in.Number(),
                    in.Number(),
                    in.Number(),
                    in.Choice(Role::Tool),
                    in.Number<bool>(),
                    std::string(in.Raw(kNonceBytes))};
  return in.Failed() ? std::nullopt : std::optional(hello);
}

Handshake::Handshake(Role role, std::string token, Channel& channel) : m_role(role), m_token(std::move(token)) {
  Hello hello;
  hello.role = role;
  hello.nonce = RandomBytes(kNonceBytes);
  m_hello = hello.Encode();
  channel.Queue(tag::kHello, m_hello);
}

void Handshake::Advance(Channel& channel) {
  while (!m_is_done && m_fault.empty()) {
    const std::optional<Section> message = channel.inbox.Next(kLargestGreeting);
    if (!message) {
      if (!channel.inbox.Fault().empty()) m_fault = NotAPeerMessage();
      return;
    }
    m_fault = m_role == Role::Game && message->tag == tag::kRefusal ? DescribeRefusal(message->body)
              : m_peer                                              ? TakeProof(*message, channel)
                                                                    : TakeHello(*message, channel);
  }
}

std::string Handshake::TakeHello(const Section& message, Channel& channel) {
  const std::optional<Hello> peer = message.tag == tag::kHello ? Hello::Decode(message.body) : std::nullopt;
  if (!peer || peer->role == m_role) return NotAPeerMessage();
  m_peer = peer;
  m_peer_hello = message.body;

  const bool is_game = m_role == Role::Game;
  if (peer->oldest_version > Hello::kVersion || (!is_game && peer->format > kFormatVersion))
    return std::string("it has a newer Statescope; update the ") + (is_game ? "game's" : "tool");
  if (peer->version < Hello().oldest_version || (is_game && peer->format < kFormatVersion))
    return "it has an older Statescope; update it";
  if (!peer->has_token)
    return "it has an older Statescope and no token; update it, or set STATESCOPE_TOKEN alike for both";
  if (m_token.empty()) m_token = ReadUserToken();
  if (m_token.empty()) return "it wants a token, and this user has none here; set STATESCOPE_TOKEN to the tool's";
  // The game goes first, so that whoever can reach the tool's port gets nothing to guess the token from.
  if (is_game) channel.Queue(tag::kProof, ProofOf(Role::Game));
  return {};
}

std::string Handshake::TakeProof(const Section& message, Channel& channel) {
  m_is_done = message.tag == tag::kProof && IsSameSecret(message.body, ProofOf(m_peer->role));
  if (m_role == Role::Tool && m_is_done) channel.Queue(tag::kProof, ProofOf(Role::Tool));
  if (m_role == Role::Tool && !m_is_done)
    channel.Queue(tag::kRefusal, ByteWriter().Number(Refusal::WrongToken).Bytes());
  return m_is_done ? "" : kWrongToken;
}

// The proof covers the prover's role and both hellos, so it cannot be replayed later or sent back to its author.
std::string Handshake::ProofOf(Role prover) const {
  const bool is_game = m_role == Role::Game;
  ByteWriter text;
  text.Number(prover).String(is_game ? m_hello : m_peer_hello).String(is_game ? m_peer_hello : m_hello);
  return HmacSha256(m_token, text.Bytes());
}

std::string Handshake::NotAPeerMessage() const {
  return m_role == Role::Game ? "it is not a Statescope tool" : "it is not a Statescope game";
}

std::string DescribeRefusal(std::string_view body) {
  const std::uint64_t code = ByteReader(body).Number();
  if (code == static_cast<std::uint64_t>(Refusal::WrongToken)) return kWrongToken;
  return code == static_cast<std::uint64_t>(Refusal::Full) ? "it has as many games as it takes"
                                                           : "it refused this game";
}

}  // namespace statescope::detail
