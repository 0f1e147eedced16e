// The types that SetName gives. A machine of such a type still runs the code of the type that it was made with, which
// is called its base here.
#include "base/strings.hpp"
#include "recording/resolver.hpp"

namespace statescope::detail {

TypeId Resolver::BaseOf(TypeId type) const {
  for (auto found = m_bases.find(type); found != m_bases.end(); found = m_bases.find(type)) type = found->second;
  return type;
}

StateId Resolver::InBase(StateId state) const {
  const Names& names = m_replica.history.names;
  const TypeId type = names.States()[state].type;
  return BaseOf(type) != type ? names.FindState(BaseOf(type), names.NameOf(state)) : state;
}

TypeId Resolver::TypeGiven(TypeId from, std::string_view name) {
  const Names& names = m_replica.history.names;
  const TypeId base = BaseOf(from);
  if (base == Names::kOverflow || names.Types()[base].name == name) return base;
  const Form form = names.Types()[base].form;
  // Two classes that are given one name stay two types, since a member of one must never be forced on the other.
  const std::string prefix = form == Form::Members ? m_replica.definer.IdentityOf(base) + "\n" : "";
  const TypeId type = m_replica.definer.TypeFor(form, prefix + std::string(name), name);
  if (type == Names::kOverflow || !m_given.emplace(type, base).second) return type;
  m_bases.emplace(type, base);
  m_replica.Declare({Declaration::Kind::Source, names.Types()[type].name, names.Types()[base].name});
  m_sites_shared = 0;
  if (names.Types()[base].polls_freeze) m_replica.definer.AddTrait(Trait::PollsFreeze, type);
  if (names.Types()[base].polls_force) m_replica.definer.AddTrait(Trait::PollsForce, type);
  return type;
}

void Resolver::AddTrait(Trait trait, TypeId type) {
  m_replica.definer.AddTrait(trait, BaseOf(type));
  for (const auto& [given, base] : m_given) {
    if (BaseOf(base) == BaseOf(type)) m_replica.definer.AddTrait(trait, given);
  }
}

const Forcible& Resolver::ForcibleStates() const {
  const std::size_t sites = m_replica.history.names.Sites().size();
  if (!m_given.empty() && std::exchange(m_sites_shared, sites) != sites) ShareEntrances();
  return m_forcible;
}

void Resolver::ShareEntrances() const {
  const Names& names = m_replica.history.names;
  for (std::size_t id = Names::kOverflow + 1; id < names.Sites().size(); ++id) {
    const auto site = static_cast<SiteId>(id);
    const StateId state = names.StateAt(site);
    const TypeId type = names.States()[state].type;
    for (auto pair = m_given.lower_bound({type, TypeId{0}}); pair != m_given.end() && pair->first == type; ++pair) {
      const StateId in_base = names.FindState(BaseOf(pair->second), names.NameOf(state));
      if (in_base == 0) continue;
      if (m_forcible.states.Has(in_base)) {
        m_state_entrances.emplace(state, Entrance(m_state_entrances.at(in_base)));
        m_forcible.states.Set(state, true);
      }
      const SiteId base_site = names.FindSite(in_base, names.FileAt(site), names.Sites()[site].line);
      m_forcible.sites.Set(site, m_forcible.sites.Has(base_site));
      if (m_forcible.sites.Has(site)) m_site_entrances.emplace(site, Entrance(m_site_entrances.at(base_site)));
    }
  }
}

}  // namespace statescope::detail
