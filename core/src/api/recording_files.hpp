// Decides which session records to which file, as Contexts begin and end, the process forks, and the process exits.
// Call these under the lock.
#pragma once

#include "api/session.hpp"

namespace statescope::detail {

// Starts the recording of a new session, if the environment or the outer session calls for one.
void BeginRecordingFile(Session& session);
// Call this before each frame. A session that gave its file up takes it back when it runs again.
void ResumeRecordingFile(Session& session);
void FinishRecordingFile(Session& session);
// Call this in a forked child. It lets go of the parent's file without writing to it.
void DisownRecordingFile(Session& session);

}  // namespace statescope::detail
