// What was on the screen. Pictures have a budget of their own, on top of History's, so they never push out a
// transition. When it is full they are thinned, not cut off: the last few seconds and the frames around each problem
// keep most of theirs, and the rest of the run keeps them evenly spread. A picture never changes, so a checkpoint that
// is being written, or a panel, can hold on to it.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "history/problem_log.hpp"

namespace statescope::detail {

struct Picture {
  static constexpr int kLongSide = 320;
  static constexpr int kShortSide = 200;
  static constexpr int kTileSide = 4;
  static constexpr std::size_t kMostBytes = 4 + std::size_t{8} * (kLongSide / kTileSide) * (kShortSide / kTileSide);

  std::uint64_t frame = 0;
  std::string bytes;  // Its size and its tiles, as docs/capture-format.md describes them.
};

class PictureBook {
 public:
  static constexpr std::size_t kLargestBudget = std::size_t{512} << 20;

  // Any pictures of the same frame or a later one are dropped first.
  void Add(Picture picture, const ProblemLog& problems);
  void DropAfter(std::uint64_t frame) { Keep(CountUntil(frame)); }

  // In order of frames.
  const std::vector<std::shared_ptr<const Picture>>& All() const { return m_pictures; }
  // The latest picture that is not after that frame, or null if there is none.
  std::shared_ptr<const Picture> At(std::uint64_t frame) const;
  std::size_t Bytes() const { return m_bytes; }

  std::size_t budget = 0;
  std::uint64_t damaged = 0;  // How many pictures in the file had a wrong checksum.

 private:
  std::size_t CountUntil(std::uint64_t frame) const;
  void Keep(std::size_t count);
  void Thin(const ProblemLog& problems);

  std::vector<std::shared_ptr<const Picture>> m_pictures;
  std::size_t m_bytes = 0;
};

}  // namespace statescope::detail
