// Types, states and sites. Each is copied once, by content, and stays for the whole run.
#pragma once

#include <array>
#include <map>
#include <statescope/detail/record.hpp>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "base/bytes.hpp"
#include "storage/event.hpp"

namespace statescope::detail {

struct TypeInfo {
  std::string name;
  Form form = Form::Observed;
  std::vector<StateId> states;
  int depth = 0;  // The depth of its most deeply nested state.
  bool polls_freeze = false;
  bool polls_force = false;

  // Statescope runs these machines itself, and so can freeze and force them.
  bool IsManaged() const { return form == Form::Members || form == Form::Callables; }
};

struct StateInfo {
  std::string name;
  TypeId type = 0;
  bool numbered = false;  // No name could be found for it, so it is shown by a number.
  std::uint8_t colour = 0;
  StateId parent = 0;  // If it has a parent, its name is a path that starts with the parent's name.
  std::uint8_t depth = 0;
  bool is_pushed = false;  // It was pushed on a stack, on top of its parent.
  StateId run = 0;  // The first state of its run: those whose names differ only in a number, as RUN1 and RUN2 do.
  std::uint32_t step = 0;  // The last number in its name, such as 2 for RUN2.
};

// What is learned of a type or a state after it is defined. These numbers are part of the capture format.
enum class Trait : std::uint8_t { PollsFreeze = 0, PollsForce = 1, Pushed = 2 };

struct SiteInfo {
  StateId state = 0;
  TypeId type = 0;  // The state's type, copied here to save a look-up.
  std::uint16_t file = 0;
  int line = 0;
};

class Names {
 public:
  static constexpr int kColours = 12;
  // Once a table is full, this id stands for every further type, state or site.
  static constexpr std::uint16_t kOverflow = 1;
  static constexpr std::size_t kCapacity = 65536;
  static constexpr int kDeepest = 32;

  Names();

  const std::vector<TypeInfo>& Types() const { return m_types; }
  const std::vector<StateInfo>& States() const { return m_states; }
  const std::vector<SiteInfo>& Sites() const { return m_sites; }

  StateId StateAt(SiteId site) const { return m_sites[site].state; }
  const std::string& NameOf(StateId state) const { return m_states[state].name; }
  const std::string& FileAt(SiteId site) const { return m_files[m_sites[site].file]; }
  // "guard.cpp:62", or empty.
  std::string PlaceOf(SiteId site) const;
  // The same to end a sentence with, as in " (guard.cpp:62)".
  std::string PlaceInBrackets(SiteId site) const { return FileAt(site).empty() ? "" : " (" + PlaceOf(site) + ")"; }

  // "Run" for "Ground/Run".
  std::string_view LeafOf(StateId state) const;
  // The path as a game writes it, with each slash inside a name escaped.
  std::string SpellingOf(StateId state) const;
  // The state's ancestor at that depth, or the state itself if it is no deeper.
  StateId AncestorAt(StateId state, int depth) const {
    while (m_states[state].depth > depth) state = m_states[state].parent;
    return state;
  }
  STATESCOPE_INLINE bool IsWithin(StateId state, StateId outer) const {
    if (STATESCOPE_RARELY(m_states[state].parent != 0)) state = AncestorAt(state, m_states[outer].depth);
    return outer != 0 && state == outer;
  }
  // Whether `name` is the state's path or the end of it, as "Run" is for "Ground/Run".
  bool IsCalled(StateId state, std::string_view name) const;
  // The innermost of the state and its ancestors that is called so, or 0.
  StateId Enclosing(StateId state, std::string_view name) const;
  // Whether that move goes into, or out of, a state that is called so. A move among its children does neither.
  bool Enters(StateId from, StateId to, std::string_view name) const;
  bool Leaves(StateId from, StateId to, std::string_view name) const;

  StateId FindState(TypeId type, std::string_view name) const;
  SiteId FindSite(StateId state, std::string_view file, int line) const;

  // A definition is encoded alike in records and in captures. Reading one gives it the next id, or fails the reader.
  static void WriteType(ByteWriter& out, Form form, std::string_view name) { out.Number(form).String(name); }
  static void WriteState(ByteWriter& out, TypeId type, std::string_view name, bool numbered, StateId parent) {
    out.Number(type).String(name).Number(parent != 0 ? parent + 1 : numbered ? 1 : 0);
  }
  static void WriteSite(ByteWriter& out, StateId state, std::string_view file, int line) {
    out.Number(state).String(file).Number(line > 0 ? line : 0);
  }
  void ReadType(ByteReader& in);
  void ReadState(ByteReader& in);
  void ReadSite(ByteReader& in);
  void ReadTrait(ByteReader& in);
  void Rename(StateId state, std::string_view name);
  std::uint64_t Renames() const { return m_renames; }

  bool HasNumberedStates() const { return m_numbered != 0; }
  std::size_t Bytes() const { return m_bytes; }

 private:
  void AddType(Form form, std::string_view name);
  void AddState(TypeId type, std::string_view name, bool numbered, StateId parent = 0);
  void AddSite(StateId state, std::string_view file, int line);
  void JoinRun(StateId state);
  void PickColour(StateId state);

  std::vector<TypeInfo> m_types;
  std::vector<StateInfo> m_states;
  std::vector<SiteInfo> m_sites;
  std::vector<std::string> m_files;
  std::map<std::string, std::uint16_t, std::less<>> m_file_ids;
  std::map<std::pair<TypeId, std::string>, StateId> m_state_ids;
  std::map<std::pair<TypeId, std::string>, StateId> m_runs;
  std::map<std::tuple<StateId, std::uint16_t, int>, SiteId> m_site_ids;
  std::map<std::string, std::uint8_t, std::less<>> m_word_colours;  // The colour first given to each LastWord().
  std::array<std::uint32_t, kColours> m_words_with_colour{};
  std::size_t m_numbered = 0;
  std::uint64_t m_renames = 0;
  std::size_t m_bytes = 0;
};

}  // namespace statescope::detail
