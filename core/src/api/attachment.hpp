// A process has at most one Connection to a tool. These functions open it, and end it when the process exits. Call them
// under the lock.
#pragma once

#include "api/session.hpp"
#include "remote/connection.hpp"

namespace statescope::detail {

// Null unless the game or its environment has asked to connect.
Connection* TheConnection();
bool WasLaunchedByTool();
// Connects if STATESCOPE_CONNECT is set. Only the first call does anything.
void ConnectIfEnvironmentAsks();

inline Connection::Run RunOf(Session& session) { return {session.replica, session.controls, session.serial}; }

// Waits up to a second for the tool to take the last records.
void DetachAtExit(Session* session);

}  // namespace statescope::detail
