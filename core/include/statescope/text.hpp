#pragma once

#include <cstddef>
#include <statescope/detail/module.hpp>
#include <type_traits>
#include <utility>

namespace statescope {

/// A parameter that takes any UTF-8 string: a literal, a buffer, null, or a class with data() and size().
/// The text is copied before the call returns, up to 1,000 bytes.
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
