// The messages between a game and a tool, and their limits. docs/protocol.md describes them.
#pragma once

#include <chrono>

#include "commands/command.hpp"
#include "commands/control_state.hpp"

namespace statescope::detail {

namespace tag {
constexpr std::string_view kHello = "HELO";
constexpr std::string_view kProof = "PROF";
constexpr std::string_view kRefusal = "REFU";
constexpr std::string_view kPing = "PING";
constexpr std::string_view kBegin = "BEGN";
constexpr std::string_view kControls = "CTRL";
constexpr std::string_view kBye = "BYE ";
constexpr std::string_view kCommand = "CMND";
}  // namespace tag

constexpr std::size_t kLargestGreeting = 256;
constexpr std::size_t kLargestFromTool = 8192;
constexpr std::size_t kLargestFromGame = std::size_t{16} << 20;

constexpr auto kPingInterval = std::chrono::milliseconds(250);
constexpr auto kLongestSilence = std::chrono::seconds(5);

// These numbers are part of the protocol.
enum class Refusal : std::uint8_t { WrongToken = 0, Full = 1 };
enum class CloseReason : std::uint8_t { Exited = 0, Disconnected = 1 };

// Describes the run. The game sends it before each checkpoint.
struct RunInfo {
  std::string Encode() const;
  static std::optional<RunInfo> Decode(std::string_view bytes);

  std::string id;  // Identifies one History of one process, and stays the same when it attaches again.
  std::string name;
  std::uint64_t process = 0;
  std::uint64_t budget = 0;
};

struct ControlsReport {
  std::string Encode() const;
  static std::optional<ControlsReport> Decode(std::string_view bytes);

  std::uint64_t commands_done = 0;  // Counted since the connection began.
  bool is_in_step = false;          // Whether every record so far was sent before this report.
  ControlState state;
};

std::string EncodeCommand(const Command& command);
// Returns nothing for a command that is damaged, or that only a later version knows.
std::optional<Command> DecodeCommand(std::string_view bytes);

}  // namespace statescope::detail
