// These calls save a run to a capture, which is a file whose name ends in ".statescope". The viewer and the
// `statescope` command read captures of up to 1 GiB and 4 million machines. Paths are UTF-8.
//
// Saving, recording and exporting follow a symbolic link, and keep the old file's permissions. They never replace a
// file that is write-protected, or that a running game is recording to. A capture is not written over another kind of
// file unless that file is empty or, for these calls, has a name that ends in ".statescope". An export is never written
// over a capture.
//
// A capture is partial if the run went on without being recorded. That is so in these cases:
// - The file is cut off or damaged. It is then read up to its last whole block of events.
// - The disk filled, or RecordTo moved on to another file.
// - An attached tool saved it after it had fallen behind or lost the game, or after the game crashed.
// - The game saved it after another program overwrote its recording, which loses up to a frame.
//
// It is not partial just because it was saved in the middle of a run, or RecordTo was called late, or the memory budget
// dropped old history, or a machine was muted.
#pragma once

#include <statescope/text.hpp>
#include <string>
#include <type_traits>

namespace statescope {

/// What a call that can fail returns. It converts to true if the call succeeded.
class Result {
 public:
  Result(bool succeeded, std::string message) : m_succeeded(succeeded), m_message(std::move(message)) {}

  explicit operator bool() const { return m_succeeded; }
  /// After a failure, this names the file or the line, and says what went wrong.
  const std::string& message() const { return m_message; }

 private:
  bool m_succeeded;
  std::string m_message;
};

/// Saves the history as it is now. The file is replaced whole, or not at all. The viewer shows the `note` to whoever
/// opens it. On Windows, it can replace a file that the viewer is reading, but fails while a program that forbids
/// deletion has the file open.
STATESCOPE_API Result SaveCapture(Text path, Text note = {});

/// From now on, keeps the history in a file that survives a crash or a kill, up to the last event before it. It uses no
/// thread, and runs no code after a crash. A power cut can lose what the system has not yet written. Setting
/// STATESCOPE_RECORD to a path does the same as this call.
///
/// - A file that is already there becomes "NAME.previous.statescope", and the call fails if that cannot be replaced.
///   The file of a crashed run stays there for the whole of the next start, however many Contexts the game makes.
/// - While the game runs, the file starts at an eighth of the budget, and grows to about four times the budget at
///   most. It shrinks at exit, or when its Context ends.
/// - A Context at the top of main takes over a recording that has no frames yet. A Context that is made later in a run
///   is not recorded. With STATESCOPE_RECORD, Contexts that follow one another each take the file in turn, so give each
///   its own RecordTo if you want to keep them all.
/// - A forked child records nothing until it calls RecordTo. A program that the game starts is a separate run.
/// - A crash in a global's destructor is recorded as a crash. A crash after the Context has ended is not, and nor is
///   one in a library that unloads after Statescope.
/// - A copy of the file that is taken while the game runs looks as if the game had crashed.
/// - If the file is deleted, there is a warning, and it is written again at exit.
/// - If another program truncates or overwrites the file, recording stops with a warning and the game goes on. On POSIX
///   this needs a SIGBUS handler, which passes every other fault to the handler that was there before. So install a
///   crash reporter first, or have it pass SIGBUS on. On Windows no other program can write to the file.
STATESCOPE_API Result RecordTo(Text path);

/// Adds a fact about the run to every capture, as in Describe("build", kCommit). A later value replaces an earlier one.
STATESCOPE_API void Describe(Text key, Text value);

#if !STATESCOPE_ENABLED
STATESCOPE_INLINE void Describe(Text /*key*/, Text /*value*/) {}
STATESCOPE_INLINE Result SaveCapture(Text /*path*/, Text /*note*/) { return {false, "this build records nothing"}; }
STATESCOPE_INLINE Result RecordTo(Text /*path*/) { return {false, "this build records nothing"}; }
#endif

/// The same as Describe above, for a bool, or a whole number such as a seed.
template <class Integer, std::enable_if_t<std::is_integral_v<Integer>, int> = 0>
void Describe([[maybe_unused]] Text key, [[maybe_unused]] Integer value) {
#if STATESCOPE_ENABLED
  if constexpr (std::is_same_v<Integer, bool>) {
    Describe(key, value ? "true" : "false");
  } else {
    Describe(key, std::to_string(value));
  }
#endif
}

/// The same as SaveCapture and RecordTo above, for a std::filesystem::path.
template <class Path, class = decltype(std::declval<const Path&>().u8string())>
Result SaveCapture(const Path& path, Text note = {}) {
  const auto text = path.u8string();
  return SaveCapture(Text(text.c_str()), note);
}
template <class Path, class = decltype(std::declval<const Path&>().u8string())>
Result RecordTo(const Path& path) {
  const auto text = path.u8string();
  return RecordTo(Text(text.c_str()));
}

}  // namespace statescope
