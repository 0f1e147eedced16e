// These calls connect the game to a tool, which is statescope-viewer or `statescope debug`. The tool then shows and
// controls the game from another process. docs/attach.md has the usual set-up, and the rarer cases are here.
//
// What a tool does to the game:
// - It can read the history and use the overlay's controls, and nothing more. It obeys RecordOnly. RecordTo and the
//   overlay keep working while it is attached.
// - The game waits for it in only three places: in WaitForFrame, before the first frame under `statescope debug`, and
//   for up to a second at exit, to send the last events.
// - When it closes, or is silent for five seconds, its pauses, freezes, slow motion and breakpoints end. Mutes stay.
// - If it falls behind, the game keeps at most an eighth of the budget for it, plus about 40 bytes for each machine.
//   After that, the game sends it the whole history again.
//
// When a tool starts the game:
// - The tool passes its token to the game. The game reads no input from the terminal of `statescope debug`.
// - When the tool closes, it asks the game to end, and forces it after a few seconds. On POSIX the request is SIGTERM.
//   On Windows it closes the game's windows, and ends a .bat file with everything that it started. A game with no
//   window gets Ctrl-Break from `statescope debug`. The viewer closes such a game's console if it has one to itself,
//   and otherwise can only force it. The Windows cases have been run only under Wine.
//
// In a `statescope debug` script:
// - The script gives up if no game connects in 15 seconds. With no game named, it waits for one that you start.
// - It goes on after a mistake, and exits with 2 at the end. A breakpoint may name something that does not exist yet,
//   so that is a mistake only if the name never appears and a similar one does.
// - It exits with 1 if the game crashed or vanished. Any other exit code of the game is printed, and not passed on.
//
// Tokens:
// - Each end proves that it knows the token without sending it. That does not stop someone who can alter or relay the
//   traffic, and the traffic is not encrypted.
// - STATESCOPE_TOKEN replaces the user's token file, for a game or for a tool. On POSIX, a file that others can read is
//   not used, and a user with no writable home has /tmp/statescope-UID.token.
// - A phone has no token file. Call setenv("STATESCOPE_TOKEN", token, 1) before Connect, with the text of your token.
//   On Android, `adb reverse tcp:17357 tcp:17357` makes the tunnel.
#pragma once

#include <statescope/capture.hpp>
#include <statescope/frame.hpp>

namespace statescope {

/// Starts connecting to a tool at "host:port", and tries again each second until one answers. It never blocks, so
/// success means only that the address was valid. The host must be numeric or "localhost". With no address, it uses
/// STATESCOPE_CONNECT, or else port 17357 on this machine.
///
/// Setting STATESCOPE_CONNECT to an address, or to 1 for this machine, connects without this call. 0 means off. When
/// Statescope is in a Windows DLL, the first attempt waits for BeginFrame or Poll, because a DLL must not start Winsock
/// while it loads.
STATESCOPE_API Result Connect(Text address = {});
/// Closes the connection and stops trying to connect. The tool's pauses, freezes and breakpoints end.
STATESCOPE_API void Disconnect();
/// Talks to the tool without starting a frame. Call it while the game is not calling BeginFrame(), as in a menu.
STATESCOPE_API void Poll();

/// Use this in place of BeginFrame() in a loop that cannot skip a step. It returns once the frame may run. It waits
/// only while a tool is attached, so with no tool the frame runs even if the game is paused. A loop that catches up
/// with real time will rush after a pause, unless it limits how much it catches up.
STATESCOPE_API void WaitForFrame();
/// The same, for a frame that lasts `dt` game seconds.
STATESCOPE_API void WaitForFrame(double dt);

#if !STATESCOPE_ENABLED
STATESCOPE_INLINE Result Connect(Text /*address*/) { return {false, "this build records nothing"}; }
inline void Disconnect() {}
inline void Poll() {}
#endif

}  // namespace statescope
