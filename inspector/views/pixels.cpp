#include "views/pixels.hpp"

#include <algorithm>
#include <array>
#include <cstring>

namespace statescope::detail {
namespace {

template <class Number>
bool TakeFrom(std::string_view& bytes, Number& number) {
  if (bytes.size() < sizeof number) return false;
  std::memcpy(&number, bytes.data(), sizeof number);
  bytes.remove_prefix(sizeof number);
  return true;
}

// Returns four evenly spaced colours from one RGB565 colour to the other.
std::array<std::uint32_t, 4> StepsBetween(std::uint32_t from, std::uint32_t to) {
  std::array<std::uint32_t, 4> steps{};
  for (std::uint32_t step = 0; step < steps.size(); ++step) {
    const auto channel = [&](int shift, std::uint32_t most) {
      return (((from >> shift & most) * (3 - step) + (to >> shift & most) * step) * 85 + most / 2) / most;
    };
    steps[step] = channel(11, 31) | channel(5, 63) << 8 | channel(0, 31) << 16;
  }
  return steps;
}

}  // namespace

std::optional<Pixels> PixelsOf(const Picture& picture) {
  constexpr std::size_t kSide = Picture::kTileSide;
  std::string_view bytes = picture.bytes;
  std::uint16_t width = 0;
  std::uint16_t height = 0;
  if (!TakeFrom(bytes, width) || !TakeFrom(bytes, height) || std::min(width, height) == 0 ||
      std::max(width, height) > Picture::kLongSide || std::min(width, height) > Picture::kShortSide)
    return std::nullopt;

  Pixels pixels{width, height, std::vector<std::uint32_t>(std::size_t{width} * height)};
  std::array<std::uint32_t, 4> steps{};
  std::uint32_t choices = 0;
  std::uint8_t repeats = 0;
  const auto next_tile = [&] {
    if (repeats != 0) {
      --repeats;
      return true;
    }
    std::uint16_t from = 0;
    std::uint16_t to = 0;
    if (!TakeFrom(bytes, from) || !TakeFrom(bytes, to)) return false;
    steps = StepsBetween(from, to);
    return from == to ? TakeFrom(bytes, repeats) : TakeFrom(bytes, choices);
  };
  for (std::size_t top = 0; top < height; top += kSide) {
    for (std::size_t left = 0; left < width; left += kSide) {
      if (!next_tile()) return std::nullopt;
      for (std::size_t y = 0; y < std::min(kSide, height - top); ++y) {
        for (std::size_t x = 0; x < std::min(kSide, width - left); ++x)
          pixels.colours[(top + y) * width + left + x] = steps[choices >> (8 * x + 2 * y) & 3];
      }
    }
  }
  if (repeats != 0 || !bytes.empty()) return std::nullopt;
  return pixels;
}

}  // namespace statescope::detail
