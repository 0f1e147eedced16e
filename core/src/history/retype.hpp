// Gives a machine another type. Each type has states of its own, but the game's code, which a base class shares with
// its derived classes, names a state by one site for all of them. So the site is translated into the machine's type.
#pragma once

#include <set>

#include "history/history.hpp"

namespace statescope::detail {

STATESCOPE_INLINE bool IsForeign(const Names& names, SiteId site, TypeId type) {
  const TypeId owner = names.Sites()[site].type;
  return owner != type && owner > Names::kOverflow;
}

// Returns the site on the same line for the state of the same name in `type`, and defines both if they are new. Call it
// only for a site that every Replica has, as in a record or a live machine's status, so that their ids agree.
SiteId TranslateSite(History& history, SiteId site, TypeId type);
// Returns the site for `state` on the line of `place`, and defines it if it is new. The same caution applies.
SiteId SiteOnLineOf(History& history, SiteId place, StateId state);

// As TranslateSite, but it defines nothing, and gives `site` back if that type has no such site.
SiteId DefinedTwin(const Names& names, SiteId site, TypeId type);

// The sites in the machine's visits and marks. Replicas with different budgets may give different answers.
std::set<SiteId> SitesInEvents(const MachineLog& machine);

// Changes the type, and translates each event whose site has been defined in that type. It defines nothing.
void Retype(History& history, MachineLog& machine, TypeId type);
// Translates a live machine's current and next state into its type.
void TranslateStatus(History& history, MachineLog& machine);

}  // namespace statescope::detail
