// Gives ids to the game's types, states, sites and conditions.
//
// Each function finds the id that a name already has, or defines a new one. A definition is a record like any other, so
// a file or a tool learns the same ids. When the table of names is full, the result is Names::kOverflow.
#pragma once

#include <map>

#include "history/history.hpp"
#include "indexing/record.hpp"

namespace statescope::detail {

class LiveReplica;

class Definer {
 public:
  explicit Definer(LiveReplica& replica);

  // `identity` tells apart types of one name.
  TypeId TypeFor(Form form, const std::string& identity, std::string_view name);
  // For machines with no owner class, whose type is their name without its number.
  TypeId TypeForName(Form form, std::string_view machine_name, std::string_view fallback);
  const std::string& IdentityOf(TypeId type) const { return *m_identities[type]; }
  StateId StateFor(TypeId type, std::string_view name, bool numbered = false, StateId parent = 0);
  // For "Ground/Run", defines that state and its parent. A slash that is escaped, or lacks a name on one side, is text.
  StateId StateForPath(TypeId type, std::string_view path);
  SiteId SiteFor(StateId state, std::string_view file, int line);
  // Returns 0 if there is no room for it.
  ConditionId ConditionFor(const ConditionInfo& info);
  void AddTrait(Trait trait, std::uint16_t id);

  // Two kinds of record need sites that the game never named: an entry that serves a request for another state, and a
  // change of type. Those sites are defined before the record is indexed.
  bool LacksAskingSite(const MachineLog& machine, const Record& entry) const;
  void DefineAskingSite(const MachineLog& machine, const Record& entry);
  void DefineSitesInNewType(MachineLog& machine, TypeId type);

 private:
  StateId TwinFor(StateId state, TypeId type);
  bool HasRoomFor(std::size_t count);
  template <class Id>
  Id Define(RecordKind kind, std::size_t id, const ByteWriter& definition);

  LiveReplica& m_replica;
  History& m_history;
  std::map<std::pair<Form, std::string>, TypeId> m_types;
  std::vector<const std::string*> m_identities;
  std::size_t m_types_by_name = 0;
};

}  // namespace statescope::detail
