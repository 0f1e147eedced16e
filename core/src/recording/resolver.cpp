#include "recording/resolver.hpp"

#include "base/erase_if.hpp"
#include "base/os.hpp"
#include "base/strings.hpp"
#include "recording/cpp_names.hpp"
#include "recording/member_pointer.hpp"

namespace statescope::detail {
namespace {

bool IsVirtual(const StateQuery& state) {
  return os::kHasSymbols && state.owner != nullptr && MemberPointer::Of(state.pointer).IsVirtual();
}

std::uintptr_t CodeAddress(const StateQuery& state) {
  const MemberPointer pointer = MemberPointer::Of(state.pointer);
  return IsVirtual(state) ? pointer.OverriderIn(state.owner) : pointer.function;
}

std::set<std::string> SymbolNames(const StateQuery& state) {
  std::set<std::string> names;
  for (const std::string& symbol : os::SymbolsAt(CodeAddress(state))) {
    // The linker may have merged a member function with a C function. The name of that one cannot be the state's.
    if (state.owner == nullptr || symbol.find('(') != std::string::npos) names.insert(StateInSymbol(symbol));
  }
  names.erase("");
  return names;
}

std::string Ambiguous(const std::set<std::string>& names) {
  constexpr int kMostShown = 3;
  std::string text;
  int shown = 0;
  for (auto name = names.begin(); name != names.end() && shown <= kMostShown; ++name, ++shown) {
    text += (shown == 0 ? "" : " or ") + (shown < kMostShown ? *name : "others");
  }
  return text + " (ambiguous)";
}

}  // namespace

TypeId Resolver::TypeFor(const TypeQuery& type, std::string_view machine_name) {
  if (type.form != Form::Members) return m_replica.definer.TypeForName(type.form, machine_name, "Other");
  TypeId& id = m_types[type.tag];
  if (id != 0) return id;
  const std::string_view name = TypeInSignature(type.signature);
  const std::string place = IsLocalType(name) ? std::to_string(AddressOf(type.tag)) : "";
  // One manager's state must never be forced on another whose states take other arguments.
  const std::string_view arguments = type.arguments != nullptr ? TypeInSignature(type.arguments) : "";
  id = m_replica.definer.TypeFor(type.form, std::string(name).append(place).append(arguments), Unqualified(name));
  return id;
}

StateId Resolver::StateFor(TypeId type, const StateQuery& state) {
  type = BaseOf(type);
  const std::uint64_t* const words = state.pointer.words;
  if (state.pointer == StateBytes{}) {
    if (!m_replica.history.names.Types()[type].IsManaged()) return ObservedStateFor(type, state);
    return state.name.size() != 0 ? m_replica.definer.StateFor(type, View(state.name)) : StateId{0};
  }
  Pointer& pointer = m_pointers[{type, words[0], words[1], words[2]}];
  for (const StateId named : pointer.named) {
    if (state.tag != 0 && TagOfName(m_replica.history.names.NameOf(named).c_str()) == state.tag) return named;
  }
  if (state.name.size() == 0 && pointer.bare == 0) pointer.bare = NameFromSymbols(type, pointer, state);
  return state.name.size() != 0 ? NameFromCallSite(type, pointer, View(state.name)) : pointer.bare;
}

StateId Resolver::ObservedStateFor(TypeId type, const StateQuery& state) {
  if (state.is_none) return 0;
  if (state.name.size() == 0) return m_replica.definer.StateFor(type, std::to_string(state.number));
  const Names& names = m_replica.history.names;
  const StateId id = m_replica.definer.StateForPath(type, View(state.name));
  if (state.covered_bytes == 0) return id;
  const StateId covered = m_replica.definer.StateForPath(type, View(state.name).substr(0, state.covered_bytes));
  const StateId pushed = names.AncestorAt(id, names.States()[covered].depth + 1);
  if (pushed != covered && !names.States()[pushed].is_pushed) m_replica.definer.AddTrait(Trait::Pushed, pushed);
  return id;
}

StateId Resolver::NameFromCallSite(TypeId type, Pointer& pointer, std::string_view name) {
  const Names& names = m_replica.history.names;
  if (pointer.bare != 0 && names.States()[pointer.bare].numbered) Rename(pointer.bare, name);
  const StateId id = m_replica.definer.StateFor(type, name);
  if (std::count(pointer.named.begin(), pointer.named.end(), id) == 0) pointer.named.push_back(id);
  return id;
}

StateId Resolver::NameFromSymbols(TypeId type, const Pointer& pointer, const StateQuery& state) {
  const Names& known = m_replica.history.names;
  std::set<std::string> names = SymbolNames(state);
  if (names.size() <= 1 && !pointer.named.empty()) {
    names.clear();
    for (const StateId named : pointer.named) names.insert(known.NameOf(named));
  }
  if (!names.empty()) return m_replica.definer.StateFor(type, names.size() == 1 ? *names.begin() : Ambiguous(names));

  // A state with no name is numbered by order of first use, which is the same in every run of a deterministic game.
  const StateId numbered =
      m_replica.definer.StateFor(type, "State " + std::to_string(known.Types()[type].states.size() + 1), true);
  if (IsVirtual(state)) m_awaiting_name.insert(numbered);
  return numbered;
}

void Resolver::RetryName(StateId state, const StateQuery& query) {
  state = InBase(state);
  m_awaiting_name.erase(state);
  const std::set<std::string> names = SymbolNames(query);
  if (names.size() == 1 && m_replica.history.names.States()[state].numbered) Rename(state, *names.begin());
}

void Resolver::Rename(StateId state, std::string_view name) {
  const Names& names = m_replica.history.names;
  if (names.FindState(names.States()[state].type, Cut(name)) != 0) return;
  for (const auto& [type, base] : m_given) {
    const StateId twin = base == names.States()[state].type ? names.FindState(type, names.NameOf(state)) : StateId{0};
    if (twin != 0) Rename(twin, name);
  }
  m_replica.Commit(Record::Of(RecordKind::RenameState, 0, state, Cut(name)));
}

void Resolver::NoteEntrance(SiteId site, const StateQuery& state) {
  const Names& names = m_replica.history.names;
  const StateId id = names.StateAt(site);
  if (id <= Names::kOverflow || (names.Types()[names.States()[id].type].IsManaged() && state.pointer == StateBytes{}))
    return;
  m_sites_shared = 0;
  const Entrance entrance{state.pointer, state.number, std::string(View(state.name))};
  if (state.suits_whole_type) {
    m_state_entrances[id] = entrance;
    m_forcible.states.Set(id, true);
  }
  if (names.Types()[names.States()[id].type].form != Form::Members) return;
  // One line may ask for states of the same name in two classes. It is then not known which one a machine took, so the
  // site cannot be forced.
  const auto [known, is_new] = m_site_entrances.emplace(site, entrance);
  if (is_new || !(known->second.pointer == state.pointer)) m_forcible.sites.Set(site, is_new);
}

const Entrance* Resolver::EntranceFor(const MachineLog& machine, StateId state) const {
  const std::map<StateId, SiteId> suitable = ForcibleStates().For(m_replica.history, machine);
  const auto found = suitable.find(state);
  if (found == suitable.end()) return nullptr;
  return found->second != 0 ? &m_site_entrances.at(found->second) : &m_state_entrances.at(state);
}

void Resolver::ForgetAddresses() {
  m_types.clear();
  m_state_entrances.clear();
  m_site_entrances.clear();
  m_forcible = {};
  // Numbered states are kept. They are known only by their address, and would get a new number if that were forgotten.
  EraseIf(m_pointers, [&](const auto& entry) { return !m_replica.history.names.States()[entry.second.bare].numbered; });
}

}  // namespace statescope::detail
