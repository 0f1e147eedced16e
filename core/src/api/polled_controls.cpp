// Freeze and force for machines that the game runs itself. The game has to poll for them.
#include <statescope/frame.hpp>

#include "api/session.hpp"
#include "base/strings.hpp"
#include "recording/site_cache.hpp"

namespace statescope::detail {

namespace {

thread_local char t_forced_name[kMaxTextBytes];

// Whether a control may be in force for this machine. The first call for a type also records that the game polls it,
// which enables the control in the windows.
bool MustAsk(Stamp stamp, std::uint64_t kind, Trait trait) {
  if (IsUnrecorded()) return false;
  const std::uint64_t fingerprint = FingerprintOf(Question::TypeThatPolls, kind, static_cast<std::uint64_t>(trait));
  if (FindSite(fingerprint) == 0) {
    const LockedSession session;
    const MachineLog* const machine = FlagsOf(stamp) != kMovedFrom ? session->replica.copies.MachineOf(stamp) : nullptr;
    if (machine == nullptr) return false;
    session->resolver.AddTrait(trait, machine->type);
    CacheSite(fingerprint, machine->type);
  }
  return NeedsAttention(stamp);
}

}  // namespace

bool PollFreeze(Stamp stamp, std::uint64_t kind) noexcept {
  if (!MustAsk(stamp, kind, Trait::PollsFreeze)) return false;
  const LockedSession session;
  const MachineLog* const machine = session->controls.Controlled(stamp);
  return machine != nullptr && session->controls.interventions.PollFreeze(*machine);
}

ForcedState PollForce(Stamp stamp, std::uint64_t kind) noexcept {
  if (!MustAsk(stamp, kind, Trait::PollsForce)) return {};
  const LockedSession session;
  const MachineLog* const machine = session->controls.pacer.IsHeld() ? nullptr : session->controls.Controlled(stamp);
  const StateId state = machine != nullptr ? session->controls.interventions.TakeForce(*machine) : StateId{0};
  const Entrance* const entrance = state != 0 ? session->resolver.EntranceFor(*machine, state) : nullptr;
  if (entrance == nullptr) return {};
  return {session->replica.definer.SiteFor(state, {}, 0),
          entrance->number,
          {t_forced_name, entrance->name.copy(t_forced_name, kMaxTextBytes)}};
}

}  // namespace statescope::detail
