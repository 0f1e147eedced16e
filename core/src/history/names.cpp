#include "history/names.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "base/strings.hpp"

namespace statescope::detail {
namespace {

// An estimate of the memory for one name: its entry, its node in a map, and what is kept about it elsewhere.
constexpr std::size_t kEntryBytes = 256;
constexpr std::size_t kSiteBytes = 80;

// "RUN" for "POSS_RUN1", so that every type's running tends to have one colour.
std::string_view LastWord(std::string_view name) {
  const std::string_view stem = Stem(name);
  return stem.substr(stem.find_last_of("_ /") + 1);
}

}  // namespace

Names::Names() : m_types(1), m_states(1), m_sites(1), m_files(1), m_file_ids{{"", 0}} {
  AddType(Form::Observed, "(too many types)");
  AddState(kOverflow, "(too many names)", false);
  AddSite(kOverflow, "", 0);
}

std::string Names::PlaceOf(SiteId site) const {
  if (FileAt(site).empty()) return {};
  return std::string(BaseName(FileAt(site))) + ":" + std::to_string(m_sites[site].line);
}

StateId Names::FindState(TypeId type, std::string_view name) const {
  const auto found = m_state_ids.find({type, std::string(name)});
  return found != m_state_ids.end() ? found->second : StateId{0};
}

SiteId Names::FindSite(StateId state, std::string_view file, int line) const {
  const auto known_file = m_file_ids.find(file);
  if (known_file == m_file_ids.end()) return 0;
  const auto found = m_site_ids.find({state, known_file->second, line});
  return found != m_site_ids.end() ? found->second : SiteId{0};
}

void Names::ReadType(ByteReader& in) {
  const Form form = in.Choice(Form::Keyed);
  const std::string_view name = in.String(kMaxTextBytes);
  if (m_types.size() == kCapacity) in.Fail();
  if (!in.Failed()) AddType(form, name);
}

void Names::ReadState(ByteReader& in) {
  const auto type = in.Number<TypeId>(m_types.size() - 1);
  const std::string_view name = in.String(kMaxTextBytes);
  const auto origin = in.Number<std::uint32_t>(m_states.size());
  const auto parent = static_cast<StateId>(origin > 1 ? origin - 1 : 0);
  const StateInfo& outer = m_states[parent];
  if (parent != 0 && (outer.type != type || outer.depth == kDeepest)) in.Fail();
  if (m_states.size() == kCapacity) in.Fail();
  if (!in.Failed()) AddState(type, name, origin == 1, parent);
}

void Names::ReadTrait(ByteReader& in) {
  const Trait trait = in.Choice(Trait::Pushed);
  const auto id = in.Number<std::uint16_t>((trait == Trait::Pushed ? m_states.size() : m_types.size()) - 1);
  if (in.Failed()) return;
  if (trait == Trait::Pushed) {
    m_states[id].is_pushed = true;
  } else if (trait == Trait::PollsForce) {
    m_types[id].polls_force = true;
  } else {
    m_types[id].polls_freeze = true;
  }
}

void Names::ReadSite(ByteReader& in) {
  const auto state = in.Number<StateId>(m_states.size() - 1);
  const std::string_view file = in.String(kMaxTextBytes);
  const int line = in.Number<int>();
  if (m_sites.size() == kCapacity) in.Fail();
  if (!in.Failed()) AddSite(state, file, line);
}

void Names::AddType(Form form, std::string_view name) {
  m_types.push_back({std::string(name), form, {}});
  m_bytes += kEntryBytes + 2 * name.size();
}

void Names::AddState(TypeId type, std::string_view name, bool numbered, StateId parent) {
  const auto id = static_cast<StateId>(m_states.size());
  m_states.push_back({std::string(name), type, numbered, 0, parent,
                      static_cast<std::uint8_t>(parent != 0 ? m_states[parent].depth + 1 : 0)});
  m_types[type].states.push_back(id);
  JoinRun(id);
  PickColour(id);
  m_types[type].depth = std::max<int>(m_types[type].depth, m_states.back().depth);
  m_state_ids.emplace(std::pair(type, std::string(name)), id);
  m_numbered += numbered ? 1 : 0;
  m_bytes += kEntryBytes + 2 * name.size();
}

void Names::JoinRun(StateId state) {
  StateInfo& info = m_states[state];
  const std::string run = RunName(info.name);
  const std::string_view numbered = std::string_view(info.name).substr(0, info.name.find_last_of(kDecimalDigits) + 1);
  const std::string_view digits = numbered.substr(numbered.find_last_not_of(kDecimalDigits) + 1);
  if (run != info.name) std::from_chars(digits.data(), digits.data() + digits.size(), info.step);
  const StateId bare = FindState(info.type, run);
  // Most states are in no run, and need no entry.
  const auto known = m_runs.find({info.type, run});
  info.run = info.numbered ? state : known != m_runs.end() ? known->second : bare != 0 ? bare : state;
  if (!info.numbered && run != info.name) m_runs.emplace(std::pair(info.type, run), info.run);
}

void Names::AddSite(StateId state, std::string_view file, int line) {
  const auto [entry, is_new] = m_file_ids.emplace(file, static_cast<std::uint16_t>(m_files.size()));
  if (is_new) m_files.emplace_back(file);
  m_site_ids.emplace(std::tuple(state, entry->second, line), static_cast<SiteId>(m_sites.size()));
  m_sites.push_back({state, m_states[state].type, entry->second, line});
  m_bytes += kSiteBytes + (is_new ? kEntryBytes + 2 * file.size() : 0);
}

void Names::Rename(StateId state, std::string_view name) {
  StateInfo& info = m_states[state];
  m_state_ids.erase({info.type, info.name});
  m_numbered -= info.numbered ? 1 : 0;
  ++m_renames;
  info.name = name;
  info.numbered = false;
  JoinRun(state);
  m_state_ids.emplace(std::pair(info.type, info.name), state);
}

// A state gets its colour once, when it is first seen. Within a type, colours differ for as long as the palette lasts.
// Where that leaves a choice, a name gets the colour that it has in other types, and a new name the rarest colour.
void Names::PickColour(StateId state) {
  constexpr std::size_t kMostCompared = 96;
  constexpr std::size_t kStride = 5;  // It shares no factor with kColours, so the search tries every colour.
  StateInfo& info = m_states[state];
  const std::vector<StateId>& peers = m_types[info.type].states;
  // The later steps of a numbered run are mostly hidden in a fold. So unless this state is such a step too, all of them
  // together count for less than one ordinary use of a colour.
  std::array<std::size_t, kColours> uses{};
  for (std::size_t i = peers.size() - std::min(peers.size(), kMostCompared); i < peers.size(); ++i) {
    if (peers[i] == state) continue;
    const StateInfo& peer = m_states[peers[i]];
    uses[peer.colour] = peer.step > 1 && info.step <= 1 ? uses[peer.colour] | 1 : uses[peer.colour] + 2;
  }

  const std::string_view word = LastWord(info.name);
  const auto known = m_word_colours.find(word);
  const auto cost = [&](std::size_t colour) {
    return std::tuple(uses[colour], known == m_word_colours.end() || known->second != colour,
                      m_words_with_colour[colour]);
  };
  std::size_t hash = 0;
  for (const char letter : word) hash = (hash * 31 + static_cast<unsigned char>(letter)) % 65521;
  std::size_t best = hash % kColours;
  for (std::size_t i = 1; i < kColours; ++i) {
    const std::size_t colour = (hash + i * kStride) % kColours;
    if (cost(colour) < cost(best)) best = colour;
  }
  info.colour = static_cast<std::uint8_t>(best);
  if (known != m_word_colours.end() || info.numbered || info.type <= kOverflow) return;
  m_word_colours.emplace(word, info.colour);
  ++m_words_with_colour[best];
}

}  // namespace statescope::detail
