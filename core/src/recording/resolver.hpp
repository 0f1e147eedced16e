// A game knows its states as pointers, enum values or strings, and History knows them as ids with names. The Resolver
// translates the first into the second, the first time that each is seen. It also remembers the way back, so that a
// state can be forced.
//
// When any plug-in is unloaded, its addresses may be reused, so ForgetAddresses drops what was learnt by address.
#pragma once

#include <array>
#include <optional>
#include <set>
#include <unordered_map>

#include "commands/control_state.hpp"
#include "recording/live_replica.hpp"

namespace statescope::detail {

// What the game needs in order to enter a state: its pointer, its number or its name.
struct Entrance {
  StateBytes pointer;
  std::int64_t number = 0;
  std::string name;
};

class Resolver {
 public:
  explicit Resolver(LiveReplica& replica) : m_replica(replica) {}

  TypeId TypeFor(const TypeQuery& type, std::string_view machine_name);
  // The type that SetName gives a machine of type `from`.
  TypeId TypeGiven(TypeId from, std::string_view name);
  // Says that the game polls machines of this type, and so of every type that shares its code.
  void AddTrait(Trait trait, TypeId type);
  // If the type came from SetName, this returns the state of its base type, which History translates for the machine.
  StateId StateFor(TypeId type, const StateQuery& state);

  // A virtual state that is asked for in a base's constructor has no name until the object is whole.
  bool AwaitsName(StateId state) const { return !m_awaiting_name.empty() && m_awaiting_name.count(InBase(state)) != 0; }
  void RetryName(StateId state, const StateQuery& query);

  // Notes what the game needs in order to enter the site's state.
  void NoteEntrance(SiteId site, const StateQuery& state);
  // Returns null unless the state suits the machine, and has been seen since a plug-in was last unloaded.
  const Entrance* EntranceFor(const MachineLog& machine, StateId state) const;
  const Forcible& ForcibleStates() const;

  void ForgetAddresses();

 private:
  struct Pointer {
    // The state for a request that gives this pointer with no name.
    StateId bare = 0;
    std::vector<StateId> named;  // There are several if the linker has merged identical states.
  };

  // A "given" type is one that SetName gave. Its base is the type that its first machine was made with. Any other type
  // is its own base.
  TypeId BaseOf(TypeId type) const;
  StateId InBase(StateId state) const;
  // Lets each given type be forced as its base can be.
  void ShareEntrances() const;

  StateId ObservedStateFor(TypeId type, const StateQuery& state);
  StateId NameFromCallSite(TypeId type, Pointer& pointer, std::string_view name);
  StateId NameFromSymbols(TypeId type, const Pointer& pointer, const StateQuery& state);
  void Rename(StateId state, std::string_view name);

  LiveReplica& m_replica;
  std::unordered_map<const void*, TypeId> m_types;
  std::map<std::array<std::uint64_t, 4>, Pointer> m_pointers;
  std::set<std::pair<TypeId, TypeId>> m_given;  // Each given type, with each base that its machines had.
  std::unordered_map<TypeId, TypeId> m_bases;
  // The entrances of given types are filled in only when they are asked for, which is why these are mutable.
  mutable std::unordered_map<StateId, Entrance> m_state_entrances;
  mutable std::unordered_map<SiteId, Entrance> m_site_entrances;
  mutable Forcible m_forcible;
  mutable std::size_t m_sites_shared = 0;
  std::set<StateId> m_awaiting_name;
};

}  // namespace statescope::detail
