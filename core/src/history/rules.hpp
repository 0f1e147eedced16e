// What the game or the user has ruled: which machines are muted, which problems are silenced, and how long a stay may
// be.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "base/bytes.hpp"
#include "history/state_stats.hpp"
#include "storage/event.hpp"

namespace statescope::detail {

enum class RuleKind : std::uint8_t { Mute = 0, Silence = 1, LimitStay = 2, DismissHints = 3 };

// What the game or the user has said about machines of some name or type.
struct Rule {
  static constexpr std::uint64_t kRemove = 0;
  static constexpr std::uint64_t kIdle = ~std::uint64_t{0};
  static constexpr std::size_t kMost = 1024;

  void Write(ByteWriter& out) const { out.Number(kind).String(machine).String(subject).Number(value); }
  static Rule Read(ByteReader& in);

  RuleKind kind = RuleKind::Mute;
  std::string machine;
  std::string subject;      // The state, or the problem kind's number.
  std::uint64_t value = 1;  // For a limit, the shortest stay that is too long, in frames.
};

// The frames in which machines of some name or type were muted. A bullet that is made and ends within them is
// forgotten, so only this tells a reader that something may be missing.
struct MutedStretch {
  static constexpr std::size_t kMost = 2 * Rule::kMost;

  std::string machine;
  FrameRange frames;  // It ends at kLastFrame while the mute lasts.
};

class RuleBook {
 public:
  static constexpr std::uint64_t kShortestPulse = 4;
  static constexpr std::uint64_t kLongestPulse = 256;

  // It replaces any rule of that kind for the same machine and subject.
  void Set(const Rule& rule, std::uint64_t frame);
  const std::vector<Rule>& All() const { return m_rules; }
  // Cuts the muted stretches at that frame. A mute that is still on stays on, and so begins by that frame at the
  // latest.
  void RewindTo(std::uint64_t frame);

  // No stay up to this long is ever stuck, under any limit that has been set.
  std::uint64_t SafeStay() const { return m_safe_stay; }
  void LowerSafeStay(std::uint64_t frames) { m_safe_stay = std::min(m_safe_stay, frames); }
  // The most frames between two pulses of a running machine. A short limit on a stay makes pulses more frequent.
  STATESCOPE_INLINE std::uint64_t PulseFrames() const {
    std::uint64_t frames = kLongestPulse;
    while (m_safe_stay < StateStats::kLongStay && frames > kShortestPulse && frames > m_safe_stay / 4) frames /= 2;
    return frames;
  }

  std::vector<MutedStretch> muted;  // In the order in which they began.

 private:
  void NoteMute(const std::string& machine, bool is_muted, std::uint64_t frame);

  std::vector<Rule> m_rules;
  std::uint64_t m_safe_stay = StateStats::kLongStay;
};

}  // namespace statescope::detail
