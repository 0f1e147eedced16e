#include "api/recordings.hpp"

#include "api/writer.hpp"
#include "base/strings.hpp"

namespace statescope {
namespace detail {
namespace {

bool g_has_recorded_for_environment = false;

std::string PathInEnvironment() { return os::EnvironmentVariable("STATESCOPE_RECORD"); }

// With no thread's chunk left in it where that can be helped, since Windows replaces no file that is mapped.
std::unique_ptr<RecordingFile> TakeFile(Session& session) {
  if (session.recorder.File() == nullptr) return nullptr;
  ReleaseThreadChunk();
  session.recorder.Drain();
  return session.recorder.TakeFile();
}

void RecordOrWarn(Session& session, const std::string& path) {
  if (const Result result = session.recorder.RecordTo(path); !result)
    Warn((path == PathInEnvironment() ? "STATESCOPE_RECORD: " : "not recording: ") + result.message());
}

}  // namespace

void BeginRecording(Session& session) {
  std::string path = PathInEnvironment();
  const bool was_used = !path.empty() && std::exchange(g_has_recorded_for_environment, true);
  // What is left after a Context must not replace its recording, unless it runs frames of its own.
  if (session.is_default && was_used) {
    session.path_to_resume = path;
    return;
  }
  Session* const outer = session.outer;
  if (const RecordingFile* const file = outer != nullptr ? outer->recorder.File() : nullptr) {
    // Global machines, or a RecordTo, came before the Context at the top of main.
    const bool was_prelude = outer->is_default && outer->recorder.history.Frame() == 0;
    if (was_prelude || (!path.empty() && file->IsAt(path))) {
      if (path.empty() || !file->IsAt(path)) path = file->Path();
      outer->path_to_resume = path;
      was_prelude ? RecordingFile::Discard(TakeFile(*outer)) : FinishRecording(*outer, Ending::Moved);
    }
  }
  if (!path.empty()) RecordOrWarn(session, path);
}

void ResumeRecording(Session& session) {
  if (!session.path_to_resume.empty()) RecordOrWarn(session, std::exchange(session.path_to_resume, {}));
}

void FinishRecording(Session& session, Ending ending) {
  if (std::unique_ptr<RecordingFile> file = TakeFile(session)) RecordingFile::Finish(std::move(file), ending);
}

void DisownRecording(Session& session) {
  if (RecordingFile* const file = session.recorder.File()) {
    file->Disown();
    // A child that goes on with the game, as a daemon does, records if its parent has ended.
    session.path_to_resume = file->Path();
    session.recorder.TakeFile();
  }
}

}  // namespace detail

Result RecordTo(Text path) {
  const detail::LockedSession session;
  const std::string asked = detail::PathInEnvironment();
  const auto obeys_environment = [&] {
    return !asked.empty() && session->recorder.File() != nullptr && session->recorder.File()->IsAt(asked);
  };
  const bool obeyed = obeys_environment();
  detail::ReleaseThreadChunk();
  Result result = session->recorder.RecordTo(detail::Whole(path));
  if (result) session->path_to_resume.clear();
  if (obeyed && !obeys_environment())
    detail::Warn("STATESCOPE_RECORD: " + asked + " ends here, since the game has called RecordTo(\"" +
                 std::string(detail::Whole(path)) + "\")");
  return result;
}

}  // namespace statescope
