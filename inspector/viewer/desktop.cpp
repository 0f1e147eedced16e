#include "viewer/desktop.hpp"

#include <iostream>

#ifdef _WIN32
#include <cstdio>

#include "base/os.hpp"
#include "base/os_windows.hpp"
// windows.h must come before the headers below.
#include <commdlg.h>
#include <objbase.h>
#define GLFW_INCLUDE_NONE
#define GLFW_EXPOSE_NATIVE_WIN32
#include <GLFW/glfw3.h>
#include <GLFW/glfw3native.h>
#endif

namespace statescope::detail::desktop {

#ifdef _WIN32
namespace {

bool LeadsSomewhere(DWORD stream) { return GetFileType(GetStdHandle(stream)) != FILE_TYPE_UNKNOWN; }

}  // namespace

void JoinTerminal() {
  // A stream that was redirected stays so.
  const bool has_output = LeadsSomewhere(STD_OUTPUT_HANDLE);
  const bool has_errors = LeadsSomewhere(STD_ERROR_HANDLE);
  if (!AttachConsole(ATTACH_PARENT_PROCESS)) return;
  if (!has_output) (void)std::freopen("CONOUT$", "w", stdout);
  if (!has_errors) (void)std::freopen("CONOUT$", "w", stderr);
}

void ShowError(const std::string& text) {
  if (LeadsSomewhere(STD_ERROR_HANDLE)) {
    std::cerr << "statescope-viewer: " << text << "\n";
  } else {
    MessageBoxW(nullptr, os::PathFromUtf8(text).c_str(), L"Statescope viewer cannot go on", MB_ICONERROR);
  }
}

std::string AskForFile(GLFWwindow* owner) {
  constexpr DWORD kLongestPath = 32768;
  std::wstring path(kLongestPath, L'\0');
  OPENFILENAMEW dialog{};
  dialog.lStructSize = sizeof dialog;
  dialog.hwndOwner = glfwGetWin32Window(owner);
  dialog.lpstrFilter = L"Captures and charts\0*.statescope;*.mmd;*.mermaid;*.md\0All files\0*\0";
  dialog.lpstrFile = path.data();
  dialog.nMaxFile = kLongestPath;
  // The dialog must not change the working folder, since the game may be restarted by a relative path.
  dialog.Flags = OFN_FILEMUSTEXIST | OFN_HIDEREADONLY | OFN_NOCHANGEDIR;
  // The dialog's file list needs COM.
  const bool has_com = SUCCEEDED(CoInitializeEx(nullptr, COINIT_APARTMENTTHREADED));
  path.resize(GetOpenFileNameW(&dialog) ? path.find(L'\0') : 0);
  if (has_com) CoUninitialize();
  return os::Utf8(path);
}
#else
void JoinTerminal() {}

void ShowError(const std::string& text) { std::cerr << "statescope-viewer: " << text << "\n"; }

std::string AskForFile(GLFWwindow* /*owner*/) { return {}; }
#endif

}  // namespace statescope::detail::desktop
