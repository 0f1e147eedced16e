// Implements scene.hpp and Describe, for C++ and for C.
#include <statescope/statescope.h>

#include <statescope/scene.hpp>

#include "api/session.hpp"
#include "base/strings.hpp"
#include "recording/picture_encoder.hpp"

namespace statescope {
namespace detail {
namespace {

// False while the screen shows a past frame, a frame that is being run again, or a world that is not recorded.
// It is also false if pictures have no budget.
bool ShowsThePresent(const Session& session) {
  return !IsUnrecorded() && !session.controls.pacer.IsResimulating() && !session.controls.rewinder.Shown() &&
         !session.replica.history.rollbacks.current && session.replica.history.pictures.budget != 0;
}

std::uint64_t CountProblems(const History& history) {
  return history.problems.Entries().size() + (history.problems.unlisted != 0 ? 1 : 0);
}

struct PictureFault {
  std::uint8_t bit = 0;  // 0 if the picture can be recorded.
  std::string text{};
};

PictureFault FaultOfPicture(const void* pixels, int width, int height, int stride) {
  constexpr int kLongestSide = 16384;
  if (pixels == nullptr) return {1, "the pixels are a null pointer"};
  if (std::min(width, height) < 1 || std::max(width, height) > kLongestSide) {
    return {2, "the size is " + std::to_string(width) + " by " + std::to_string(height) +
                   ", and each side must be from 1 to 16,384"};
  }
  if (stride != 0 && stride < 4 * width) {
    return {4, "a stride of " + std::to_string(stride) + " bytes is less than a row of " + std::to_string(width) +
                   " pixels; for rows that go upwards, use bottom_up"};
  }
  return {};
}

}  // namespace
}  // namespace detail

bool WantsPicture() {
  constexpr double kSecondsApart = 0.099;          // Just under a tenth, so that six sixtieths are enough.
  constexpr std::uint64_t kMostFramesApart = 120;  // For frames that take no time, as in a menu.
  detail::LockedSession session;
  if (!detail::ShowsThePresent(*session)) return false;
  const detail::History& history = session.DrainedHistory();
  const std::uint64_t last = session->picture_offered_in.value_or(detail::kNever);
  // No picture has been offered yet, or the game has gone back to a frame before the last one.
  if (last > history.Frame()) return true;
  if (last == history.Frame()) return false;
  return session->controls.pacer.IsPaused() || detail::CountProblems(history) > session->problems_pictured ||
         history.Frame() - last >= kMostFramesApart ||
         history.times.At(history.Frame()) - history.times.At(last) >= kSecondsApart;
}

void RecordPicture(const void* pixels, int width, int height, const PictureOptions& options) {
  const detail::PictureFault fault = detail::FaultOfPicture(pixels, width, height, options.stride);
  // The picture is encoded before the lock is taken, so that other threads can go on recording.
  const std::string bytes =
      fault.bit != 0
          ? ""
          : detail::EncodePicture(pixels, width, height,
                                  {options.stride != 0 ? options.stride : 4 * width, options.bgra, options.bottom_up});
  detail::LockedSession session;
  // Each kind of fault is reported once, since a game that passes a bad picture does so in every frame.
  if ((fault.bit & ~session->picture_faults_told) != 0)
    detail::Warn("RecordPicture: " + fault.text + "; such pictures are not kept");
  session->picture_faults_told |= fault.bit;
  if (!detail::ShowsThePresent(*session)) return;
  const detail::History& history = session.DrainedHistory();
  session->problems_pictured = detail::CountProblems(history);
  session->picture_offered_in = history.Frame();
  if (fault.bit == 0) session->replica.AddPicture(bytes);
}

void SetYUp(bool up) { detail::LockedSession()->replica.SetYUp(up); }

void Describe(Text key, Text value) {
  detail::LockedSession()->replica.Describe(
      {std::string(detail::Trimmed(detail::View(key))), std::string(detail::View(value))});
}

}  // namespace statescope

extern "C" {

void statescope_describe(const char* key, const char* value) { statescope::Describe(key, value); }
void statescope_set_y_up(int up) { statescope::SetYUp(up != 0); }
int statescope_wants_picture(void) { return statescope::WantsPicture() ? 1 : 0; }
void statescope_record_picture(const void* pixels, int width, int height) {
  statescope::RecordPicture(pixels, width, height);
}
void statescope_record_picture_with_options(const void* pixels, int width, int height,
                                            const statescope_picture_options* options) {
  if (options == nullptr) return statescope::RecordPicture(pixels, width, height);
  statescope::RecordPicture(pixels, width, height, {options->stride, options->bgra != 0, options->bottom_up != 0});
}
}
