// What a program needs when it is started by a click, with no terminal. Only Windows has any of it.
#pragma once

#include <string>

struct GLFWwindow;

namespace statescope::detail::desktop {

#ifdef _WIN32
constexpr bool kHasOpenDialog = true;
#else
constexpr bool kHasOpenDialog = false;
#endif

// Windows gives a windowed program no console. This sends its output to the one that it was started from, if any.
void JoinTerminal();
// Writes to the standard error, or shows a message box where nobody could read that.
void ShowError(const std::string& text);
// Shows the system's Open dialog, and returns the path, which is empty if the user cancels. It blocks, because a dialog
// on its own thread can deadlock with the drawing under Wine.
std::string AskForFile(GLFWwindow* owner);

}  // namespace statescope::detail::desktop
