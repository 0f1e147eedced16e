// The game waits for this, so it is built for speed and not for size. Each small pixel is the mean of four of the
// screen's, and each tile of sixteen small pixels is two colours and a choice of four steps between them.
#include "recording/picture_encoder.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include "history/pictures.hpp"

namespace statescope::detail {
namespace {

constexpr std::size_t kSide = Picture::kTileSide;

// Red, green and blue from the lowest byte up, or blue, green and red.
using Pixel = std::uint32_t;
using Tile = std::array<Pixel, kSide * kSide>;

STATESCOPE_INLINE Pixel PixelAt(const unsigned char* bytes) {
  Pixel pixel = 0;
  std::memcpy(&pixel, bytes, sizeof pixel);
  return pixel;
}

// Averages each of the four bytes separately.
STATESCOPE_INLINE Pixel MeanOf(Pixel a, Pixel b) { return (a & b) + ((a ^ b) >> 1 & 0x7F7F7F7F); }

// Returns the two columns (or rows) of the screen that are sampled for one column of the small picture. They lie a
// quarter and three quarters of the way across it. A tile that reaches past the picture's edge repeats the last column.
std::array<std::size_t, 2> SourcesOf(std::size_t index, std::size_t count, std::size_t screen_count) {
  const std::size_t quarters = 4 * std::min(index, count - 1);
  return {(quarters + 1) * screen_count / (4 * count), (quarters + 3) * screen_count / (4 * count)};
}

// Five bits of red, six of green and five of blue, from the top.
STATESCOPE_INLINE std::uint16_t Packed(Pixel pixel, bool is_bgra) {
  const Pixel first = ((pixel & 0xFF) * 249 + 1014) >> 11;
  const Pixel green = ((pixel >> 8 & 0xFF) * 253 + 505) >> 10;
  const Pixel third = ((pixel >> 16 & 0xFF) * 249 + 1014) >> 11;
  return static_cast<std::uint16_t>((is_bgra ? third : first) << 11 | green << 5 | (is_bgra ? first : third));
}

class TileWriter {
 public:
  TileWriter(char* out, bool is_bgra) : m_out(out), m_is_bgra(is_bgra) {}

  // The two colours are the pixels at the ends of the channel that varies most. Going by brightness would lose a red
  // enemy on green grass.
  STATESCOPE_INLINE void Write(const Tile& tile) {
    // Plain loops over the bytes of whole rows, which compilers turn into vector instructions.
    std::array<std::uint8_t, sizeof(Tile)> bytes;
    std::memcpy(bytes.data(), tile.data(), sizeof tile);
    std::array<std::uint8_t, 16> lows;
    std::array<std::uint8_t, 16> highs;
    for (std::size_t i = 0; i < 16; ++i) {
      lows[i] = Least(Least(bytes[i], bytes[i + 16]), Least(bytes[i + 32], bytes[i + 48]));
      highs[i] = Most(Most(bytes[i], bytes[i + 16]), Most(bytes[i + 32], bytes[i + 48]));
    }
    std::size_t channel = 0;
    unsigned low = 0;
    unsigned range = 0;
    for (std::size_t i = 0; i < 3; ++i) {
      const unsigned least = Least(Least(lows[i], lows[i + 4]), Least(lows[i + 8], lows[i + 12]));
      const unsigned spread = Most(Most(highs[i], highs[i + 4]), Most(highs[i + 8], highs[i + 12])) - least;
      channel = spread > range ? i : channel;
      low = spread > range ? least : low;
      range = std::max(spread, range);
    }
    constexpr unsigned kFaintest = 4;
    if (range < kFaintest) return WritePlain(Packed(tile[0], m_is_bgra));

    // Each key has a pixel's value in its high bits and its index in the low four, so the least and the greatest key
    // identify the pixels at both ends.
    const auto shift = static_cast<unsigned>(8 * channel);
    std::array<std::int16_t, 16> keys;
    for (std::size_t i = 0; i < 16; ++i)
      keys[i] = static_cast<std::int16_t>((tile[i] >> shift & 0xFF) << 4 | kPlaces[i]);
    // Halving first lets Clang use vector instructions too.
    std::array<std::int16_t, 8> lesser;
    std::array<std::int16_t, 8> greater;
    for (std::size_t i = 0; i < 8; ++i) {
      lesser[i] = std::min(keys[i], keys[i + 8]);
      greater[i] = std::max(keys[i], keys[i + 8]);
    }
    std::int16_t least = INT16_MAX;
    std::int16_t most = 0;
    for (const std::int16_t key : lesser) least = key < least ? key : least;
    for (const std::int16_t key : greater) most = key > most ? key : most;
    const std::uint16_t from = Packed(tile[static_cast<std::size_t>(least & 15)], m_is_bgra);
    const std::uint16_t to = Packed(tile[static_cast<std::size_t>(most & 15)], m_is_bgra);
    if (from == to) return WritePlain(from);

    const auto border = [&](unsigned sixths) {
      return static_cast<std::int16_t>((low + range * sixths / 6) << 4 | 15);
    };
    const std::int16_t borders[] = {border(1), border(3), border(5)};
    std::array<std::uint8_t, 16> steps;
    for (std::size_t i = 0; i < 16; ++i)
      steps[i] = static_cast<std::uint8_t>((keys[i] > borders[0]) + (keys[i] > borders[1]) + (keys[i] > borders[2]));
    // Each row of the tile takes two bits of every byte.
    const std::uint32_t choices =
        PixelAt(&steps[0]) | PixelAt(&steps[4]) << 2 | PixelAt(&steps[8]) << 4 | PixelAt(&steps[12]) << 6;
    Put(from);
    Put(to);
    Put(choices);
    m_repeats = nullptr;
  }

  char* End() const { return m_out; }

 private:
  static constexpr std::array<Pixel, 16> kPlaces{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

  STATESCOPE_INLINE static std::uint8_t Least(std::uint8_t a, std::uint8_t b) { return a < b ? a : b; }
  STATESCOPE_INLINE static std::uint8_t Most(std::uint8_t a, std::uint8_t b) { return a > b ? a : b; }

  template <class Number>
  void Put(Number number) {
    std::memcpy(m_out, &number, sizeof number);
    m_out += sizeof number;
  }

  // A tile of one colour has that colour twice, and then how many more such tiles follow.
  STATESCOPE_INLINE void WritePlain(std::uint16_t colour) {
    if (m_repeats != nullptr && colour == m_plain && *m_repeats != UINT8_MAX) {
      ++*m_repeats;
      return;
    }
    Put(m_plain = colour);
    Put(colour);
    m_repeats = reinterpret_cast<unsigned char*>(m_out);
    Put(std::uint8_t{0});
  }

  char* m_out;
  bool m_is_bgra;
  std::uint16_t m_plain = 0;
  unsigned char* m_repeats = nullptr;
};

}  // namespace

std::string EncodePicture(const void* pixels, int screen_width, int screen_height, const PictureOptions& options) {
  const double scale = std::max({1.0, std::max(screen_width, screen_height) / double{Picture::kLongSide},
                                 std::min(screen_width, screen_height) / double{Picture::kShortSide}});
  const auto shrunk = [&](int side) { return static_cast<std::size_t>(std::max(1.0, side / scale + 0.25)); };
  const std::size_t width = shrunk(screen_width);
  const std::size_t height = shrunk(screen_height);
  std::array<std::array<std::uint32_t, 2>, Picture::kLongSide> columns{};
  for (std::size_t x = 0; x < columns.size(); ++x) {
    const auto [left, right] = SourcesOf(x, width, static_cast<std::size_t>(screen_width));
    columns[x] = {static_cast<std::uint32_t>(left * sizeof(Pixel)), static_cast<std::uint32_t>(right * sizeof(Pixel))};
  }
  const auto row_at = [&](std::size_t y) {
    const std::size_t row = options.bottom_up ? static_cast<std::size_t>(screen_height) - 1 - y : y;
    return static_cast<const unsigned char*>(pixels) + row * static_cast<std::size_t>(options.stride);
  };

  std::string bytes(Picture::kMostBytes, '\0');
  const std::uint16_t size[] = {static_cast<std::uint16_t>(width), static_cast<std::uint16_t>(height)};
  std::memcpy(bytes.data(), size, sizeof size);
  TileWriter writer(bytes.data() + sizeof size, options.bgra);
  std::array<Tile, Picture::kLongSide / kSide> tiles;
  const std::size_t tiles_across = (width + kSide - 1) / kSide;
  for (std::size_t top = 0; top < height; top += kSide) {
    for (std::size_t y = 0; y < kSide; ++y) {
      const auto [upper_y, lower_y] = SourcesOf(top + y, height, static_cast<std::size_t>(screen_height));
      const unsigned char* const upper = row_at(upper_y);
      const unsigned char* const lower = row_at(lower_y);
      for (std::size_t tile = 0; tile < tiles_across; ++tile) {
        const std::array<std::uint32_t, 2>* const column = &columns[tile * kSide];
        const auto gather = [&](const unsigned char* row, std::size_t side) {
          return std::array<Pixel, kSide>{PixelAt(row + column[0][side]), PixelAt(row + column[1][side]),
                                          PixelAt(row + column[2][side]), PixelAt(row + column[3][side])};
        };
        const std::array<Pixel, kSide> corners[] = {gather(upper, 0), gather(upper, 1), gather(lower, 0),
                                                    gather(lower, 1)};
        for (std::size_t x = 0; x < kSide; ++x)
          tiles[tile][y * kSide + x] =
              MeanOf(MeanOf(corners[0][x], corners[1][x]), MeanOf(corners[2][x], corners[3][x]));
      }
    }
    for (std::size_t tile = 0; tile < tiles_across; ++tile) writer.Write(tiles[tile]);
  }
  bytes.resize(static_cast<std::size_t>(writer.End() - bytes.data()));
  return bytes;
}

}  // namespace statescope::detail
