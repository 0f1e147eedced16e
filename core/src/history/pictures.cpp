#include "history/pictures.hpp"

#include <algorithm>

namespace statescope::detail {
namespace {

// A blank screen takes only a few bytes. The least cost keeps the list short enough to thin within a frame.
std::size_t CostOf(const Picture& picture) { return std::max<std::size_t>(picture.bytes.size() + 128, 2048); }

std::vector<std::uint64_t> FramesOfProblems(const ProblemLog& problems) {
  std::vector<std::uint64_t> frames;
  for (const ProblemEntry& problem : problems.Entries()) {
    if (problem.count != 0) frames.insert(frames.end(), {FrameOf(problem.first), FrameOf(problem.last)});
  }
  std::sort(frames.begin(), frames.end());
  return frames;
}

std::uint64_t FramesToNearest(const std::vector<std::uint64_t>& frames, std::uint64_t frame) {
  const auto later = std::lower_bound(frames.begin(), frames.end(), frame);
  return std::min(later != frames.end() ? *later - frame : kLastFrame,
                  later != frames.begin() ? frame - later[-1] : kLastFrame);
}

}  // namespace

void PictureBook::Add(Picture picture, const ProblemLog& problems) {
  Keep(picture.frame == 0 ? 0 : CountUntil(picture.frame - 1));
  m_bytes += CostOf(picture);
  m_pictures.push_back(std::make_shared<const Picture>(std::move(picture)));
  while (m_bytes > budget && m_pictures.size() > 2) Thin(problems);
}

std::size_t PictureBook::CountUntil(std::uint64_t frame) const {
  const auto after = std::partition_point(m_pictures.begin(), m_pictures.end(),
                                          [&](const auto& picture) { return picture->frame <= frame; });
  return static_cast<std::size_t>(after - m_pictures.begin());
}

std::shared_ptr<const Picture> PictureBook::At(std::uint64_t frame) const {
  const std::size_t count = CountUntil(frame);
  return count != 0 ? m_pictures[count - 1] : nullptr;
}

void PictureBook::Keep(std::size_t count) {
  for (; m_pictures.size() > count; m_pictures.pop_back()) m_bytes -= CostOf(*m_pictures.back());
}

// Drops the pictures that are worth least. A picture's worth is the gap that it would leave, divided by its distance
// from the present or from a problem, up to a quarter of the run. Only every second picture is a candidate, so that two
// neighbours never go at once.
void PictureBook::Thin(const ProblemLog& problems) {
  constexpr std::uint64_t kWeightOfPresent = 4;
  const std::vector<std::uint64_t> problem_frames = FramesOfProblems(problems);
  const std::uint64_t newest = m_pictures.back()->frame;
  const std::uint64_t furthest = (newest - m_pictures.front()->frame) / 4;
  std::vector<std::pair<double, std::size_t>> candidates;
  for (std::size_t i = 1; i + 1 < m_pictures.size(); i += 2) {
    const std::uint64_t frame = m_pictures[i]->frame;
    const std::uint64_t distance =
        std::min({newest - frame, kWeightOfPresent * FramesToNearest(problem_frames, frame), furthest});
    const std::uint64_t gap = m_pictures[i + 1]->frame - m_pictures[i - 1]->frame;
    candidates.emplace_back(static_cast<double>(gap) / static_cast<double>(distance + 1), i);
  }
  const auto last_to_go = candidates.begin() + static_cast<std::ptrdiff_t>(candidates.size() / 16);
  std::nth_element(candidates.begin(), last_to_go, candidates.end());
  for (auto each = candidates.begin(); each <= last_to_go; ++each)
    m_bytes -= CostOf(*std::exchange(m_pictures[each->second], nullptr));
  m_pictures.erase(std::remove(m_pictures.begin(), m_pictures.end(), nullptr), m_pictures.end());
}

}  // namespace statescope::detail
