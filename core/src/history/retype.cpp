#include "history/retype.hpp"

#include <map>

namespace statescope::detail {
namespace {

StateId TranslateState(Names& names, StateId state, TypeId type) {
  const StateInfo info = names.States()[state];
  StateId twin = names.FindState(type, info.name);
  if (twin == 0) {
    const StateId parent = info.parent != 0 ? TranslateState(names, info.parent, type) : StateId{0};
    ByteWriter definition;
    Names::WriteState(definition, type, info.name, info.numbered, parent);
    ByteReader in(definition.Bytes());
    names.ReadState(in);
    if (in.Failed()) return Names::kOverflow;
    twin = static_cast<StateId>(names.States().size() - 1);
  }
  if (info.is_pushed) {
    ByteWriter trait;
    ByteReader in(trait.Number(Trait::Pushed).Number(twin).Bytes());
    names.ReadTrait(in);
  }
  return twin;
}

SiteId FindOrAddSite(Names& names, StateId state, const std::string& file, int line) {
  if (const SiteId known = names.FindSite(state, file, line)) return known;
  ByteWriter definition;
  Names::WriteSite(definition, state, file, line);
  ByteReader in(definition.Bytes());
  names.ReadSite(in);
  return in.Failed() ? Names::kOverflow : static_cast<SiteId>(names.Sites().size() - 1);
}

bool HasTwoSites(const Event& event) { return event.Kind() == EventKind::Lost || event.Kind() == EventKind::Cancelled; }

void ReplaceSites(Store& store, Series& series, std::map<SiteId, SiteId>& twins) {
  Store::SetLost(series, series.Lost(), twins[series.SiteBefore(0)]);
  store.Change(series, 0, [&](Event event) {
    return Event::Of(event.at, event.Kind(), twins[event.Where()], event.Text(),
                     HasTwoSites(event) ? twins[event.Extra()] : event.Extra());
  });
}

}  // namespace

SiteId TranslateSite(History& history, SiteId site, TypeId type) {
  Names& names = history.names;
  if (!IsForeign(names, site, type)) return site;
  const StateId state = TranslateState(names, names.StateAt(site), type);
  // A problem with a parent state points at a site with no line.
  for (StateId outer = names.States()[state].parent; outer != 0; outer = names.States()[outer].parent)
    FindOrAddSite(names, outer, {}, 0);
  return SiteOnLineOf(history, site, state);
}

SiteId SiteOnLineOf(History& history, SiteId place, StateId state) {
  Names& names = history.names;
  const SiteId site = FindOrAddSite(names, state, names.FileAt(place), names.Sites()[place].line);
  history.NamesGrew();
  return site;
}

std::set<SiteId> SitesInEvents(const MachineLog& machine) {
  std::set<SiteId> sites;
  for (const Series* series : {&machine.visits, &machine.Marks()}) {
    sites.insert(series->SiteBefore(0));
    for (std::size_t i = 0; i < series->size(); ++i) {
      const Event event = (*series)[i];
      sites.insert(event.Where());
      if (HasTwoSites(event)) sites.insert(event.Extra());
    }
  }
  return sites;
}

void TranslateStatus(History& history, MachineLog& machine) {
  machine.status.next.site = TranslateSite(history, machine.status.next.site, machine.type);
  const SiteId site = TranslateSite(history, machine.status.site, machine.type);
  history.SetCurrent(machine, site, history.names.StateAt(site));
}

SiteId DefinedTwin(const Names& names, SiteId site, TypeId type) {
  const StateId state =
      IsForeign(names, site, type) ? names.FindState(type, names.NameOf(names.StateAt(site))) : StateId{0};
  const SiteId twin = state != 0 ? names.FindSite(state, names.FileAt(site), names.Sites()[site].line) : SiteId{0};
  return twin != 0 ? twin : site;
}

void Retype(History& history, MachineLog& machine, TypeId type) {
  std::map<SiteId, SiteId> twins;
  for (const SiteId site : SitesInEvents(machine)) twins[site] = DefinedTwin(history.names, site, type);
  ReplaceSites(history.store, machine.visits, twins);
  if (machine.extras != nullptr) ReplaceSites(history.store, machine.extras->marks, twins);
  machine.type = type;
  ++history.machines.revision;
  ++history.revision;
  // Events of earlier frames have changed, so any reader that is part of the way through them must start again.
  if (FrameOf(machine.born) != history.Frame()) ++history.rewinds;
}

}  // namespace statescope::detail
