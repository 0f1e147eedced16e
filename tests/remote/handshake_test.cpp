#include "remote/handshake.hpp"

#include "base/sha256.hpp"
#include "remote/address.hpp"
#include "support/actor.hpp"
#include "support/tool.hpp"

namespace test {
namespace {

using namespace detail;

std::string Hex(std::string_view bytes) {
  std::string text;
  for (const unsigned char byte : bytes) text += {"0123456789abcdef"[byte / 16], "0123456789abcdef"[byte % 16]};
  return text;
}

TEST(Proof, Sha256GivesTheVectorsOfFips180) {
  EXPECT_EQ(Hex(Sha256("")), "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855");
  EXPECT_EQ(Hex(Sha256("abc")), "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
  EXPECT_EQ(Hex(Sha256("abcdbcdecdefdefgefghfghighijhijkijkljklmklmnlmnomnopnopq")),
            "248d6a61d20638b8e5c026930c3e6039a33ce45964ff2167f6ecedd419db06c1");
}

TEST(Proof, HmacGivesTheVectorsOfRfc4231) {
  EXPECT_EQ(Hex(HmacSha256(std::string(20, '\x0b'), "Hi There")),
            "b0344c61d8db38535ca8afceaf0bf12b881dc200c9833da726e9376c2e32cff7");
  EXPECT_EQ(Hex(HmacSha256("Jefe", "what do ya want for nothing?")),
            "5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843");
  EXPECT_EQ(Hex(HmacSha256(std::string(20, '\xaa'), std::string(50, '\xdd'))),
            "773ea91e36800e46854db8ebd09181a72959098b3ef8c122d9635514ced565fe");
  EXPECT_EQ(Hex(HmacSha256(std::string(131, '\xaa'), "Test Using Larger Than Block-Size Key - Hash Key First")),
            "60e431591ee0b67f0d8a26aacbf5b77f8e0bc6213728c5140546040f0ee37f54");
}

TEST(Address, IsReadAsPeopleTypeIt) {
  const auto text = [](const char* typed) { return ParseAddress(typed).fault + ParseAddress(typed).endpoint.Text(); };
  EXPECT_EQ(text(""), "127.0.0.1:17357");
  EXPECT_EQ(text(" LocalHost:080\r\n"), "127.0.0.1:80");
  EXPECT_EQ(text(":9000"), "127.0.0.1:9000");
  EXPECT_EQ(text("9000"), "127.0.0.1:9000");
  EXPECT_EQ(text("192.0.2.7"), "192.0.2.7:17357");
  EXPECT_EQ(text("[::1]:9000"), "[::1]:9000");
  EXPECT_EQ(text("::1"), "[::1]:17357");
  EXPECT_THAT(text("localhost:65536"), HasSubstr("the port must be"));
  EXPECT_THAT(text("localhost:"), HasSubstr("the port must be"));
  EXPECT_THAT(text("devbox.invalid:1"), HasSubstr("must be numeric"));
  EXPECT_FALSE(ParseAddress("0.0.0.0").endpoint.IsLoopback());
  EXPECT_TRUE(ParseAddress("[::1]").endpoint.IsLoopback());
}

// Two ends of a connection on loopback.
struct Wire {
  Wire() {
    Listening listening = ListenOn(":0");
    game.socket = os::Socket::Dial(listening.endpoint);
    while (!tool.socket.IsOpen()) tool.socket = listening.socket.Accept();
  }

  // Returns the bytes that crossed.
  static std::string Carry(Channel& from, Channel& to) {
    std::string bytes(from.Queued(), '\0');
    for (std::size_t done = 0; done < bytes.size(); done += to.socket.Receive(&bytes[done], bytes.size() - done))
      from.Flush();
    to.inbox.Add(bytes);
    return bytes;
  }

  std::string Greet(Handshake& of_game, Handshake& of_tool) {
    std::string seen;
    for (int round = 0; round < 2; ++round) {
      seen += Carry(game, tool);
      of_tool.Advance(tool);
      seen += Carry(tool, game);
      of_game.Advance(game);
    }
    return seen;
  }

  Channel game{{}};
  Channel tool{{}};
};

std::string Outcome(const std::string& game_token, const std::string& tool_token) {
  Wire wire;
  Handshake game(Role::Game, game_token, wire.game);
  Handshake tool(Role::Tool, tool_token, wire.tool);
  EXPECT_THAT(wire.Greet(game, tool), Not(HasSubstr("secret")));
  EXPECT_EQ(game.IsDone(), tool.IsDone());
  return game.IsDone() ? "done" : "game: " + game.Fault() + " tool: " + tool.Fault();
}

TEST(Handshake, PassesOnlyWithTheSameTokenAndNeverSendsIt) {
  EXPECT_EQ(Outcome("", ""), "done");
  EXPECT_EQ(Outcome("secret", "secret"), "done");
  EXPECT_THAT(Outcome("secret", "secret2"),
              AllOf(HasSubstr("game: it has a different"), HasSubstr("tool: it has a different")));
  EXPECT_THAT(Outcome("", "secret"), HasSubstr("game: it has a different"));
  EXPECT_THAT(Outcome("secret", ""), HasSubstr("game: it has a different"));
}

TEST(Handshake, AGamesOwnProofIsNoProofOfTheTool) {
  Wire wire;
  Handshake game(Role::Game, "secret", wire.game);
  const Handshake mock(Role::Tool, "a guess", wire.tool);
  Wire::Carry(wire.game, wire.tool);
  Wire::Carry(wire.tool, wire.game);
  game.Advance(wire.game);
  wire.game.inbox.Add(Wire::Carry(wire.game, wire.tool));
  game.Advance(wire.game);
  EXPECT_FALSE(game.IsDone());
  EXPECT_THAT(game.Fault(), HasSubstr("different token"));
}

std::string FaultAfter(Role role, const std::string& bytes) {
  Channel channel{{}};
  Handshake handshake(role, "secret", channel);
  channel.inbox.Add(bytes);
  handshake.Advance(channel);
  return handshake.Fault();
}

TEST(Handshake, NamesANewerPeerAndAStranger) {
  const auto message = [](const Hello& hello) {
    return SectionHeader(tag::kHello, hello.Encode() + "more") + hello.Encode() + "more";
  };
  Hello later;
  later.nonce.resize(32);
  later.version = 7;
  EXPECT_EQ(FaultAfter(Role::Tool, message(later)), "");
  EXPECT_EQ(FaultAfter(Role::Game, message(later)), "it is not a Statescope tool");
  later.format = kFormatVersion + 1;
  EXPECT_THAT(FaultAfter(Role::Tool, message(later)), HasSubstr("newer Statescope"));
  later.role = Role::Tool;
  EXPECT_EQ(FaultAfter(Role::Game, message(later)), "");
  later.has_token = false;
  EXPECT_THAT(FaultAfter(Role::Game, message(later)), HasSubstr("no token"));
  later.oldest_version = 7;
  EXPECT_THAT(FaultAfter(Role::Game, message(later)), HasSubstr("newer Statescope"));
  EXPECT_EQ(FaultAfter(Role::Tool, "GET / HTTP/1.1\r\n"), "it is not a Statescope game");
  EXPECT_EQ(FaultAfter(Role::Game, "SSH-2.0-mock\r\n"), "it is not a Statescope tool");
}

TEST(Listening, NamesABusyPortAndGivesAStartedGameItsOwnPortAndToken) {
  const Listening first(std::nullopt, true);
  const Listening second(std::nullopt, true);
  EXPECT_THAT(first.token, SizeIs(20));
  EXPECT_NE(first.token, second.token);
  EXPECT_NE(first.endpoint.port, second.endpoint.port);
  EXPECT_THAT([&] { return Listening(first.endpoint.Text(), false).token; },
              testing::ThrowsMessage<std::runtime_error>(HasSubstr("the port is busy")));
}

TEST(Hub, RefusesAHugeMessageByItsHeader) {
  Tool tool;
  Channel channel(os::Socket::Dial(tool.listening.endpoint));
  Handshake mock(Role::Game, "", channel);
  tool.Await([&] {
    channel.Read(kLargestGreeting);
    mock.Advance(channel);
    channel.Flush();
    return mock.IsDone();
  });
  channel.Queue(tag::kBegin, RunInfo{"id", "mock"}.Encode());
  channel.QueueSections(ByteWriter().Raw(tag::kLog).Fixed(kLargestFromGame + 1, 4).Fixed(0, 4).Bytes());
  tool.Await([&] {
    channel.Flush();
    return tool.HasGame() && !tool.Game().IsAttached();
  });
  EXPECT_THAT(tool.Game().DescribeEnd(), HasSubstr("where the limit is 16,777,216"));
}

TEST(Hub, CallersThatSayNothingDoNotKeepAGameOut) {
  const Context context;
  Tool tool;
  std::vector<os::Socket> mute(40);
  for (os::Socket& socket : mute) {
    socket = os::Socket::Dial(tool.listening.endpoint);
    tool.hub.Pump();
  }
  ASSERT_TRUE(Connect(tool.Address()));
  tool.Sync();
  EXPECT_THAT(tool.hub.AllGames(), SizeIs(1));
  Disconnect();
}

}  // namespace
}  // namespace test
