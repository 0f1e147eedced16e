// Sets up what CMake otherwise would, for a game that compiles our sources as one file with its own flags.
#pragma once

#include <statescope/detail/config.h>

#if defined(_MSC_VER) && !defined(_CRT_SECURE_NO_WARNINGS)
#define _CRT_SECURE_NO_WARNINGS
#endif

// The game's precompiled header may have brought in <windows.h>, and its ImGui configuration may yet do so.
#if defined(_WIN32) && !defined(NOMINMAX)
#define NOMINMAX
#endif
#undef min
#undef max
