// Statistics of one state, over all the machines of its type.
#pragma once

#include <statescope/detail/config.h>

#include <algorithm>

#include "storage/event.hpp"

namespace statescope::detail {

struct StateStats {
  static constexpr std::uint64_t kLongStay = 300;
  static constexpr std::uint64_t kFewestExits = 3;

  // Whether a stay is over 300 frames and ten times the longest usual one.
  bool IsFarPastUsual(std::uint64_t stay) const {
    return exits >= kFewestExits && stay > std::max(kLongStay, 10 * longest);
  }
  // A state is timed if its usual stays are all about equally long. It must have been left in three different frames,
  // since one alarm may move many machines at once.
  bool IsTimed() const {
    return exit_frames == kFewestExits && shortest != 0 && longest <= std::uint64_t{shortest} + shortest / 2;
  }
  bool IsStuckAfter(std::uint64_t stay) const { return IsTimed() && IsFarPastUsual(stay); }

  void CountExitFrame(std::uint64_t frame) {
    const auto low_bits = static_cast<std::uint32_t>(frame);
    if (exit_frames == kFewestExits || (exit_frames != 0 && last_exit_frame == low_bits)) return;
    ++exit_frames;
    last_exit_frame = low_bits;
  }
  STATESCOPE_COLD void LearnFrom(std::uint64_t stay, std::uint64_t frame) {
    CountExitFrame(frame);
    if (stay < shortest || exits == 0) shortest = static_cast<std::uint32_t>(std::min<std::uint64_t>(stay, UINT32_MAX));
    // A stay that is far too long may be a bug, so it must not raise the longest usual stay.
    if (stay > longest && !IsFarPastUsual(stay)) longest = stay;
  }
  STATESCOPE_INLINE void AddExit(SiteId site, std::uint64_t stay, std::uint64_t frame) {
    if (STATESCOPE_RARELY(exit_frames != kFewestExits || stay < shortest || stay > longest)) LearnFrom(stay, frame);
    ++exits;
    if (usual_exit_lead == 0) usual_exit = site;
    if (usual_exit != site) {
      --usual_exit_lead;
    } else if (usual_exit_lead != 0xFFFF) {
      ++usual_exit_lead;
    }
  }

  void RemoveExit(SiteId site) {
    if (usual_exit == site && usual_exit_lead != 0) --usual_exit_lead;
    if (--exits != 0) return;
    longest = shortest = exit_frames = 0;
    usual_exit = usual_exit_lead = 0;
  }

  std::uint64_t exits = 0;
  std::uint64_t longest = 0;
  std::uint32_t live = 0;
  SiteId usual_exit = 0;
  std::uint16_t usual_exit_lead = 0;  // The lead of `usual_exit` in a running majority vote among the exits.
  std::uint32_t reentries = 0;        // How many visits were repeats, which only machines with no manager make.
  std::uint32_t shortest = 0;
  std::uint32_t exit_frames = 0;  // In how many different frames the state was left, up to three.
  std::uint32_t last_exit_frame = 0;
};

}  // namespace statescope::detail
