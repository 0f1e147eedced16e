// Free text: reasons, notes, values and machines' names. Equal texts are stored once, and go with their last use.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "history/event.hpp"

namespace statescope::detail {

class Texts {
 public:
  Texts();

  // The caller owns one use.
  TextId Intern(std::string_view text);
  TextId Find(std::string_view text) const;
  TextId Retain(TextId id) {
    if (id != 0) ++m_entries[id]->uses;
    return id;
  }
  void Release(TextId id) {
    if (id != 0 && --m_entries[id]->uses == 0) Remove(id);
  }

  std::string_view operator[](TextId id) const { return m_entries[id] ? m_entries[id]->text : std::string_view(); }
  // How many machines have been given this name.
  std::uint32_t& Namesakes(TextId id) { return m_entries[id]->namesakes; }
  std::uint32_t Namesakes(TextId id) const { return m_entries[id]->namesakes; }

  std::size_t IdCount() const { return m_entries.size(); }
  std::size_t Bytes() const { return m_bytes; }

 private:
  struct Entry {
    std::string text;
    std::uint32_t uses = 0;
    std::uint32_t namesakes = 0;
  };

  void Remove(TextId id);

  std::vector<std::unique_ptr<Entry>> m_entries;
  std::vector<TextId> m_free;
  std::unordered_map<std::string_view, TextId> m_ids;
  std::size_t m_bytes = 0;
};

}  // namespace statescope::detail
