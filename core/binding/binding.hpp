// The native side of the C# binding. C# calls the public C API where it can. The files in this folder add the rest:
// machines that hold their own stamp, results with several fields, and support for an engine that has its own pause.
// These functions are private. core/csharp/Runtime/Detail/Native.cs declares them again, and the two sides must agree
// on kBindingVersion.
#pragma once

#include <cstdint>
#include <statescope/text.hpp>
#include <string>

#include "base/bytes.hpp"
#include "base/strings.hpp"

#ifdef _WIN32
#define STATESCOPE_BINDING extern "C" __declspec(dllexport)
#else
#define STATESCOPE_BINDING extern "C" __attribute__((visibility("default")))
#endif

namespace statescope::detail::binding {

// Raise this after any change to the functions that C# calls, to Signals, or to the enum values that both sides use.
constexpr std::int32_t kBindingVersion = 6;

// A C# string comes as its characters and their count.
using Chars = const char16_t*;

// A C# string converted to UTF-8, and cut to the length that History keeps. Half of a surrogate pair becomes U+FFFD.
class ShortText {
 public:
  ShortText(Chars chars, std::int32_t count);

  const char* data() const { return m_bytes; }
  std::size_t size() const { return m_size; }

 private:
  std::size_t m_size;
  char m_bytes[kMaxTextBytes + 1];  // Ends in a zero.
};

// Converts a C# string as ShortText does, but does not cut it.
std::string WholeText(Chars chars, std::int32_t count);

// A result for C#: a four-byte size, followed by that many bytes. C# frees it with statescope_detail_free.
using Reply = void*;
Reply ReplyWith(const ByteWriter& writer);

}  // namespace statescope::detail::binding
