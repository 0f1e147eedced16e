// The libFuzzer target for what a tool takes from a game. A saved capture is a checkpoint, so those are its seeds.
#include "attach/remote_game.hpp"
#include "remote/channel.hpp"
#include "support/mend_checksums.hpp"
#include "support/read_everything.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace statescope::detail;
  std::string bytes(reinterpret_cast<const char*>(data), size);
  RemoteGame game(RunInfo::Decode(bytes).value_or(RunInfo()));
  game.Begin();
  bytes.erase(0, kFileHeaderBytes);
  test::MendChecksums(bytes, 0);
  Inbox inbox;
  inbox.Add(bytes);
  while (const std::optional<Section> message = inbox.Next(kLargestFromGame)) {
    if (message->tag == tag::kBegin) game.Begin();
    if (!game.Take(*message).empty()) break;
  }
  // Whatever is left over goes in as records, and as controls.
  const std::string_view rest = std::string_view(bytes).substr(bytes.size() - inbox.Waiting());
  if (game.CurrentHistory()) game.Take({rest.size() % 2 == 0 ? tag::kLog : tag::kRecords, rest.size(), rest});
  game.Take({tag::kControls, rest.size(), rest});

  if (const std::shared_ptr<History> history = game.CurrentHistory()) {
    test::ReadEvenIfDamaged(*history);
    for (const auto& [machine, state] : game.Controls().pending_forces) bytes += history->names.NameOf(state);
  }
  for (const Breakpoint& breakpoint : game.Controls().breakpoints) bytes += breakpoint.Description();
  game.End(RemoteGame::Standing::Lost);
  return game.DescribeEnd().empty() ? -1 : 0;
}
