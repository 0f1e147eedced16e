// A note that names another machine, as it is kept in a mark's text.
#pragma once

#include <charconv>
#include <string>

#include "base/strings.hpp"
#include "storage/series.hpp"

namespace statescope::detail {

struct LinkedNote {
  // The mark's Extra() has this value until the machine's next Update.
  static constexpr std::uint16_t kUntilUpdate = 0xFFFF;
  static constexpr std::size_t kMostAwaiting = 32;
  static constexpr std::size_t kLongestLabel = 200;
  static constexpr char kSeparator = '\x1F';

  static bool AwaitsUpdate(const Event& mark) {
    return mark.Kind() == EventKind::LinkedNote && mark.Extra() == kUntilUpdate;
  }
  // The index of the first recent mark that awaits an Update, or the number of marks if none does.
  static std::size_t FirstAwaiting(const Series& marks, Moment entered) {
    std::size_t first = marks.size();
    for (std::size_t i = first; i > 0 && marks.size() - i < kMostAwaiting && marks[i - 1].at > entered; --i) {
      if (AwaitsUpdate(marks[i - 1])) first = i - 1;
    }
    return first;
  }

  std::string Packed() const {
    constexpr std::size_t kLongestId = 40;
    return std::string(Cut(text, kMaxTextBytes - kLongestLabel - kLongestId)) + kSeparator +
           std::string(Cut(Printable(label), kLongestLabel)) + kSeparator + std::to_string(machine);
  }
  static LinkedNote Unpack(std::string_view packed) {
    const std::size_t id = packed.rfind(kSeparator);
    const std::size_t label = id != 0 && id != packed.npos ? packed.rfind(kSeparator, id - 1) : packed.npos;
    if (label == packed.npos) return {packed};
    LinkedNote note{packed.substr(0, label), packed.substr(label + 1, id - label - 1)};
    std::from_chars(packed.data() + id + 1, packed.data() + packed.size(), note.machine);
    return note;
  }

  std::string_view text;
  std::string_view label{};  // The other machine's label, to show if History has dropped that machine.
  MachineId machine = 0;
};

}  // namespace statescope::detail
