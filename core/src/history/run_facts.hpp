// What a capture says about itself, so that someone who did not see the run knows what they are looking at.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "base/bytes.hpp"
#include "base/strings.hpp"
#include "storage/event.hpp"

namespace statescope::detail {

// One call of Describe, such as "build" and a commit.
struct Description {
  void Write(ByteWriter& out) const { out.String(key).String(value); }
  static Description Read(ByteReader& in) {
    return {std::string(in.String(kMaxTextBytes)), std::string(in.String(kMaxTextBytes))};
  }

  std::string key;
  std::string value;
};

// What the person who saved a capture wrote, and where they were looking. The viewer opens there.
struct Bookmark {
  bool IsEmpty() const { return note.empty() && machine == 0 && cursor == kNever; }
  void Write(ByteWriter& out) const { out.String(Cut(note)).Number(machine).Number(cursor); }
  static Bookmark Read(ByteReader& in) { return {std::string(in.String(kMaxTextBytes)), in.Number(), in.Number()}; }

  std::string note{};
  MachineId machine = 0;
  Moment cursor = kNever;
};

class RunFacts {
 public:
  static constexpr std::size_t kMostDescriptions = 256;

  // In the order in which their keys were first given.
  const std::vector<Description>& Descriptions() const { return m_descriptions; }
  // Null if the game has not described that key.
  const Description* Find(std::string_view key) const {
    const auto found = std::find_if(m_descriptions.begin(), m_descriptions.end(),
                                    [&](const Description& each) { return each.key == key; });
    return found != m_descriptions.end() ? &*found : nullptr;
  }
  // It replaces the value that the key had. A new key past the limit is left out.
  void Describe(Description description) {
    if (const Description* const known = Find(description.key)) {
      m_descriptions[static_cast<std::size_t>(known - m_descriptions.data())] = std::move(description);
    } else if (m_descriptions.size() < kMostDescriptions) {
      m_descriptions.push_back(std::move(description));
    }
  }

  std::uint64_t started = 0;  // When the run began, in seconds since 1970. The first two releases did not record it.
  bool is_y_up = false;
  Bookmark bookmark;  // Only a History that was read from a file has one.

 private:
  std::vector<Description> m_descriptions;
};

}  // namespace statescope::detail
