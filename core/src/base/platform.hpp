// Chooses which of the os_*.cpp files apply. The others compile to nothing, so a build may list them all.
#pragma once

#ifdef __APPLE__
#include <TargetConditionals.h>
#endif

// The plain platform has only the standard library. A build may ask for it, as on a console that looks like Windows.
#ifndef STATESCOPE_PLAIN_OS
#if defined(_WIN32) || defined(__linux__) || defined(__APPLE__)
#define STATESCOPE_PLAIN_OS 0
#else
#define STATESCOPE_PLAIN_OS 1
#endif
#endif

#ifdef _WIN32
#define STATESCOPE_OS_WINDOWS (!STATESCOPE_PLAIN_OS)
#define STATESCOPE_OS_POSIX 0
#else
#define STATESCOPE_OS_WINDOWS 0
#define STATESCOPE_OS_POSIX (!STATESCOPE_PLAIN_OS)
#endif

#ifdef __linux__
#define STATESCOPE_OS_HAS_SYMBOLS STATESCOPE_OS_POSIX
#else
#define STATESCOPE_OS_HAS_SYMBOLS 0
#endif

// A phone lets no app start another program.
#if defined(__ANDROID__) || (defined(TARGET_OS_IPHONE) && TARGET_OS_IPHONE)
#define STATESCOPE_OS_CAN_LAUNCH 0
#else
#define STATESCOPE_OS_CAN_LAUNCH (!STATESCOPE_PLAIN_OS)
#endif
