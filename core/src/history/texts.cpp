#include "history/texts.hpp"

namespace statescope::detail {
namespace {

// The entry, its node and bucket in the map, and the allocator's headers.
std::size_t Cost(std::string_view text) { return 136 + (text.size() > 15 ? text.size() + 24 : 0); }

}  // namespace

Texts::Texts() { m_entries.push_back(std::make_unique<Entry>()); }

TextId Texts::Find(std::string_view text) const {
  const auto found = m_ids.find(text);
  return found != m_ids.end() ? found->second : 0;
}

TextId Texts::Intern(std::string_view text) {
  if (text.empty()) return 0;
  if (const TextId known = Find(text)) return Retain(known);
  if (m_free.empty()) {
    if (m_entries.size() > Event::kLastText) return 0;
    m_free.push_back(static_cast<TextId>(m_entries.size()));
    m_entries.emplace_back();
  }
  const TextId id = m_free.back();
  m_free.pop_back();
  m_entries[id] = std::make_unique<Entry>(Entry{std::string(text), 1, 0});
  m_ids.emplace(m_entries[id]->text, id);
  m_bytes += Cost(text);
  return id;
}

void Texts::Remove(TextId id) {
  m_bytes -= Cost(m_entries[id]->text);
  m_ids.erase(m_entries[id]->text);
  m_entries[id].reset();
  m_free.push_back(id);
}

}  // namespace statescope::detail
