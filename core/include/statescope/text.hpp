// Text is the type of Statescope's string parameters. You do not need to name it: just pass the string that you have.
#pragma once

#include <cstddef>
#include <statescope/detail/module.hpp>
#include <type_traits>
#include <utility>

namespace statescope {

/// It accepts a literal, a char pointer, null, or any class with data() and size(), such as std::string. A call copies
/// the text before it returns, and cuts a name, reason, note or value between characters at 1,000 bytes. The text
/// should be UTF-8. Any other bytes are shown as escapes, with one warning. The tools also write control characters as
/// escapes, such as \x1B.
class Text {
 public:
  constexpr Text() = default;
  STATESCOPE_INLINE constexpr Text(const char* text) : m_data(text), m_size(text ? __builtin_strlen(text) : 0) {}
  constexpr Text(const char* text, std::size_t size) : m_data(text), m_size(size) {}
#ifdef __cpp_char8_t
  STATESCOPE_INLINE Text(const char8_t* text) : Text(reinterpret_cast<const char*>(text)) {}
#endif
  template <
      class String,
      std::enable_if_t<std::is_convertible_v<decltype(std::declval<const String&>().data()), const char*>, int> = 0>
  constexpr Text(const String& text) : m_data(text.data()), m_size(static_cast<std::size_t>(text.size())) {}

  constexpr const char* data() const { return m_data; }
  constexpr std::size_t size() const { return m_size; }

 private:
  const char* m_data = nullptr;
  std::size_t m_size = 0;
};

}  // namespace statescope
