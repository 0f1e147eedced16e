#include "recording/definer.hpp"

#include "base/strings.hpp"
#include "history/retype.hpp"
#include "recording/live_replica.hpp"

namespace statescope::detail {

Definer::Definer(LiveReplica& replica) : m_replica(replica), m_history(replica.history) {
  m_identities.assign(Names::kOverflow + 1,
                      &m_types.emplace(std::pair(Form::Observed, ""), Names::kOverflow).first->first.second);
}

bool Definer::HasRoomFor(std::size_t count) {
  if (count < Names::kCapacity && m_history.names.Bytes() < m_history.store.Budget() / 4) return true;
  m_replica.warnings.Give(Warning::Names,
                          "the table of names is full, so new states show as \"(too many names)\"; raise the budget");
  return false;
}

template <class Id>
Id Definer::Define(RecordKind kind, std::size_t id, const ByteWriter& definition) {
  m_replica.Commit(Record::Of(kind, 0, static_cast<std::uint32_t>(id), definition.Bytes()));
  return static_cast<Id>(id);
}

TypeId Definer::TypeFor(Form form, const std::string& identity, std::string_view name) {
  if (const auto known = m_types.find({form, identity}); known != m_types.end()) return known->second;
  if (!HasRoomFor(m_history.names.Types().size())) return Names::kOverflow;
  m_replica.warnings.CheckEncoding(name);
  ByteWriter definition;
  Names::WriteType(definition, form, Cut(name));
  const auto type = Define<TypeId>(RecordKind::DefineType, m_history.names.Types().size(), definition);
  m_identities.push_back(&m_types.emplace(std::pair(form, identity), type).first->first.second);
  return type;
}

TypeId Definer::TypeForName(Form form, std::string_view machine_name, std::string_view fallback) {
  // A game that gives each machine a name of its own must not fill the table with types.
  constexpr std::size_t kMostTypesByName = 16384;
  const std::string stem(Stem(machine_name));
  if (const auto known = m_types.find({form, stem}); known != m_types.end()) return known->second;
  if (m_types_by_name == kMostTypesByName || m_history.names.Bytes() > m_history.store.Budget() / 8) {
    m_replica.warnings.Give(Warning::Types, "there are too many types of machine, so new ones are listed under \"" +
                                                std::string(fallback) +
                                                "\"; names that differ only in a trailing number make one type");
    return TypeFor(form, std::string(fallback), fallback);
  }
  ++m_types_by_name;
  return TypeFor(form, stem, stem);
}

StateId Definer::StateFor(TypeId type, std::string_view name, bool numbered, StateId parent) {
  name = Cut(name);
  if (const StateId known = m_history.names.FindState(type, name)) return known;
  if (!HasRoomFor(m_history.names.States().size())) return Names::kOverflow;
  m_replica.warnings.CheckEncoding(name);
  ByteWriter definition;
  Names::WriteState(definition, type, name, numbered, parent);
  return Define<StateId>(RecordKind::DefineState, m_history.names.States().size(), definition);
}

StateId Definer::StateForPath(TypeId type, std::string_view path) {
  std::string name;
  StateId parent = 0;
  for (std::size_t i = 0; i < path.size(); ++i) {
    if (path.substr(i, 2) == "\\/") {
      ++i;
    } else if (path[i] == '/' && i > 0 && i + 1 < path.size() && path[i - 1] != '/' && path[i + 1] != '/' &&
               m_history.names.States()[parent].depth + 1 < Names::kDeepest) {
      parent = StateFor(type, name, false, parent);
      if (parent == Names::kOverflow) return parent;
      SiteFor(parent, {}, 0);  // A problem with the parent state needs a site to point at.
    }
    name += path[i];
  }
  return StateFor(type, name, false, parent);
}

SiteId Definer::SiteFor(StateId state, std::string_view file, int line) {
  file = Cut(file);
  line = std::max(line, 0);
  if (const SiteId known = m_history.names.FindSite(state, file, line)) return known;
  // Room is kept for one site with no line for each state, so a full table loses lines before it loses states.
  const std::size_t count = m_history.names.Sites().size();
  const bool has_place = !file.empty() || line != 0;
  if (has_place && !HasRoomFor(count + m_history.names.States().size())) return SiteFor(state, {}, 0);
  if (count == Names::kCapacity) return Names::kOverflow;
  ByteWriter definition;
  Names::WriteSite(definition, state, file, line);
  return Define<SiteId>(RecordKind::DefineSite, count, definition);
}

ConditionId Definer::ConditionFor(const ConditionInfo& info) {
  ConditionBook& book = m_history.machines.conditions;
  if (const ConditionId known = book.Find(info)) return known;
  book.has_refused |= !book.HasRoomForInfo();
  if (!book.HasRoomForInfo()) return 0;
  m_replica.warnings.CheckEncoding(info.text);
  ByteWriter definition;
  info.Write(definition);
  return Define<ConditionId>(RecordKind::DefineCondition, book.Infos().size(), definition);
}

// A request for a parent, or for a state that is then pushed, is served by entering a state of another name. That state
// then needs a site on the line that asked.
bool Definer::LacksAskingSite(const MachineLog& machine, const Record& entry) const {
  const Names& names = m_history.names;
  const StateId state = names.StateAt(m_replica.indexer.SiteIn(entry));
  // The indexer defines translated sites itself and may already have done so, so a logged id could clash with them.
  if (IsForeign(names, m_replica.indexer.SiteIn(entry), machine.type)) return false;
  return names.States()[state].parent != 0 && state != names.StateAt(machine.status.next.site);
}

void Definer::DefineAskingSite(const MachineLog& machine, const Record& entry) {
  const Names& names = m_history.names;
  const SiteId asked = machine.status.next.site;
  SiteFor(names.StateAt(m_replica.indexer.SiteIn(entry)), std::string(names.FileAt(asked)), names.Sites()[asked].line);
}

// The machine's past events are translated into the new type. Other Replicas may have kept more or fewer of those
// events, so the sites are defined by records, which keeps the ids the same everywhere.
void Definer::DefineSitesInNewType(MachineLog& machine, TypeId type) {
  const Names& names = m_history.names;
  for (const SiteId site : SitesInEvents(machine)) {
    if (IsForeign(names, site, type))
      SiteFor(TwinFor(names.StateAt(site), type), std::string(names.FileAt(site)), names.Sites()[site].line);
  }
}

StateId Definer::TwinFor(StateId state, TypeId type) {
  const StateInfo info = m_history.names.States()[state];
  const StateId parent = info.parent != 0 ? TwinFor(info.parent, type) : StateId{0};
  if (parent == Names::kOverflow) return parent;
  if (parent != 0) SiteFor(parent, {}, 0);  // A problem with the parent state needs a site to point at.
  const StateId twin = StateFor(type, info.name, info.numbered, parent);
  if (info.is_pushed && !m_history.names.States()[twin].is_pushed) AddTrait(Trait::Pushed, twin);
  return twin;
}

void Definer::AddTrait(Trait trait, std::uint16_t id) {
  m_replica.Commit(Record::Of(RecordKind::Trait, 0, 0, ByteWriter().Number(trait).Number(id).Bytes()));
}

}  // namespace statescope::detail
