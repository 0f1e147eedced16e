// The machines that the user has pinned. They are kept by label, since a machine has another id in each run.
#pragma once

#include <algorithm>
#include <charconv>
#include <set>
#include <string>
#include <vector>

#include "history/history.hpp"
#include "history/labels.hpp"

namespace statescope::detail {

class Pins {
 public:
  void Toggle(const History& history, const MachineLog& machine) {
    constexpr std::size_t kMost = 256;
    const auto pin =
        std::find_if(m_pins.begin(), m_pins.end(), [&](const Pin& each) { return each.machine == machine.id; });
    if (pin != m_pins.end()) {
      m_pins.erase(pin);
      return;
    }
    // Nobody can unpin a machine that never comes back, so the oldest pin makes room.
    if (m_pins.size() >= kMost) m_pins.erase(m_pins.begin());
    m_pins.push_back({LabelOf(history, machine), machine.id});
  }

  // Returns the ids of the pinned machines. A pin waits for a machine with its label, and then stays with that machine
  // even if it is renamed.
  std::set<MachineId> Find(const History& history) {
    std::set<MachineId> found;
    std::vector<Pin*> waiting;
    for (Pin& pin : m_pins) {
      if (const MachineLog* const machine = history.machines.ById(pin.machine)) {
        pin.label = LabelOf(history, *machine);
        found.insert(pin.machine);
      } else {
        waiting.push_back(&pin);
      }
    }
    if (waiting.empty()) return found;
    history.machines.All().ForEach([&](const MachineLog& machine) {
      const std::string_view name = history.NameOf(machine);
      for (Pin* pin : waiting) {
        if (pin->label.compare(0, name.size(), name) == 0 && pin->label == LabelOf(history, machine) &&
            found.insert(machine.id).second)
          pin->machine = machine.id;
      }
    });
    return found;
  }

  // Encodes the pins for ImGui's settings, as in " pin:Bat%20%237" for "Bat #7". Everything but letters and digits is
  // escaped, since some characters have a meaning there.
  std::string ToWords() const {
    constexpr std::string_view kDigits = "0123456789ABCDEF";
    std::string words;
    for (const Pin& pin : m_pins) {
      words += kWordStart;
      for (const char sign : pin.label) {
        const auto byte = static_cast<unsigned char>(sign);
        if ((sign >= '0' && sign <= '9') || (sign >= 'A' && sign <= 'Z') || (sign >= 'a' && sign <= 'z')) {
          words += sign;
        } else {
          words += {'%', kDigits[byte / 16], kDigits[byte % 16]};
        }
      }
    }
    return words;
  }

  // Decodes what ToWords wrote, and ignores any other words.
  static Pins FromWords(std::string_view words) {
    Pins pins;
    for (std::size_t at = words.find(kWordStart); at != std::string_view::npos; at = words.find(kWordStart, at)) {
      std::string label;
      for (at += kWordStart.size(); at < words.size() && words[at] != ' '; ++at) {
        unsigned char byte = 0;
        const char* const digits = words.data() + at + 1;
        const bool is_escaped = words[at] == '%' && at + 2 < words.size() &&
                                std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
        label += is_escaped ? static_cast<char>(byte) : words[at];
        if (is_escaped) at += 2;
      }
      pins.m_pins.push_back({std::move(label), 0});
    }
    return pins;
  }

 private:
  static constexpr std::string_view kWordStart = " pin:";

  struct Pin {
    std::string label;
    MachineId machine = 0;  // 0 until it is found in this run.
  };

  std::vector<Pin> m_pins;
};

}  // namespace statescope::detail
