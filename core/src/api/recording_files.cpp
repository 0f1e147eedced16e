#include "api/recording_files.hpp"

#include "analysis/transitions.hpp"
#include "api/writer.hpp"
#include "base/strings.hpp"

namespace statescope {
namespace detail {
namespace {

bool g_has_recorded_for_environment = false;

std::string PathInEnvironment() { return os::EnvironmentVariable("STATESCOPE_RECORD"); }

// Takes the file away from the session. Threads' chunks are moved out of it first where possible, since Windows cannot
// replace a file that is still mapped.
std::unique_ptr<RecordingFile> TakeFile(Session& session) {
  session.replica.sinks.CheckFile();
  if (session.replica.sinks.File() == nullptr) return nullptr;
  ReleaseThreadChunk();
  os::NoticeThreadExits();
  session.replica.Drain();
  return session.replica.sinks.TakeFile();
}

void RecordOrWarn(Session& session, const std::string& path) {
  if (const Result result = session.replica.sinks.RecordTo(path); !result)
    Warn((path == PathInEnvironment() ? "STATESCOPE_RECORD: " : "not recording: ") + result.message());
}

}  // namespace

void BeginRecordingFile(Session& session) {
  std::string path = PathInEnvironment();
  const bool was_used = !path.empty() && std::exchange(g_has_recorded_for_environment, true);
  // The default session that follows a Context must not overwrite that Context's recording. It takes the file only if
  // it goes on to run frames of its own.
  if (session.is_default && was_used) {
    session.path_to_resume = path;
    return;
  }
  Session* const outer = session.outer;
  const RecordingFile* const file = outer != nullptr ? outer->replica.sinks.File() : nullptr;
  if (file != nullptr && outer->is_default && outer->replica.history.Frame() == 0) {
    // The outer session has run no frame. It only exists because a global machine or a RecordTo came before the Context
    // at the top of main, so the Context takes its file over.
    if (path.empty() || !file->IsAt(path)) path = file->Path();
    outer->path_to_resume = path;
    RecordingFile::Discard(TakeFile(*outer));
    return RecordOrWarn(session, path);
  }
  // A run that is under way keeps its file.
  for (const Session* each = outer; each != nullptr && !path.empty(); each = each->outer) {
    if (each->replica.sinks.File() != nullptr && each->replica.sinks.File()->IsAt(path)) return;
  }
  if (static bool warned = false; was_used && !std::exchange(warned, true))
    Warn("STATESCOPE_RECORD: each Context is a run of its own, and at most the last two runs are kept");
  if (!path.empty()) RecordOrWarn(session, path);
}

void ResumeRecordingFile(Session& session) {
  if (std::exchange(session.lost_file_to_parent, false) && session.replica.sinks.File() == nullptr)
    Warn(
        "this process was forked from one that records, and is not recorded; it can call RecordTo with a file of its "
        "own");
  if (!session.path_to_resume.empty()) RecordOrWarn(session, std::exchange(session.path_to_resume, {}));
}

void FinishRecordingFile(Session& session) {
  std::unique_ptr<RecordingFile> file = TakeFile(session);
  if (!file) return;
  Session* const outer = session.outer;
  const auto transitions = [](const Session& of) { return CountTotals(of.replica.history).kept; };
  // This Context took the file over, but ran no frame and has fewer transitions than the outer session. The outer one
  // was the real run, and gets the file back.
  if (outer != nullptr && file->IsAt(outer->path_to_resume) && transitions(session) < transitions(*outer) &&
      session.replica.history.Frame() == 0) {
    RecordingFile::Discard(std::move(file));
    return ResumeRecordingFile(*outer);
  }
  RecordingFile::Finish(std::move(file), Ending::Clean);
}

void DisownRecordingFile(Session& session) {
  session.path_to_resume.clear();
  if (RecordingFile* const file = session.replica.sinks.File()) {
    file->Disown();
    session.lost_file_to_parent = true;
    session.replica.sinks.TakeFile();
  }
}

}  // namespace detail

Result RecordTo(Text path) {
  const detail::LockedSession session;
  const std::string asked = detail::PathInEnvironment();
  const auto obeys_environment = [&] {
    return !asked.empty() && session->replica.sinks.File() != nullptr && session->replica.sinks.File()->IsAt(asked);
  };
  const bool obeyed = obeys_environment();
  detail::ReleaseThreadChunk();
  detail::os::NoticeThreadExits();
  Result result = session->replica.sinks.RecordTo(detail::Whole(path));
  if (result) session->path_to_resume.clear();
  if (obeyed && !obeys_environment())
    detail::Warn("STATESCOPE_RECORD: " + asked + " ends here, since the game has called RecordTo(\"" +
                 std::string(detail::Whole(path)) + "\")");
  return result;
}

}  // namespace statescope
