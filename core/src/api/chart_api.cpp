// Implements chart.hpp, and declares the states of enums and variants without the game's help.
#include <statescope/chart.hpp>
#include <statescope/detail/keyed.hpp>

#include "api/session.hpp"
#include "base/strings.hpp"
#include "recording/listed_states.hpp"
#include "recording/site_cache.hpp"

namespace statescope {
namespace detail {
namespace {

void DeclareEach(LiveReplica& replica, const std::string& type, const StateFamily& family) {
  for (std::string& state : NamesIn(family)) replica.Declare({Declaration::Kind::State, type, std::move(state)});
}

STATESCOPE_COLD std::uint32_t LearnKindWithFamily(Text name, StateFamily (*family)(), std::uint64_t fingerprint) {
  const std::uint32_t kind = KindCalled(name);
  if (kind == 0) return kind;
  const StateFamily states = family();
  const LockedSession session;
  DeclareEach(session->replica, std::string(name.size() != 0 ? View(name) : "Machine"), states);
  CacheSite(fingerprint, static_cast<SiteId>(kind));
  return kind;
}

}  // namespace

void DeclareFamily(Stamp machine, const StateFamily& family) noexcept {
  if (IsUnrecorded()) return;
  const LockedSession session;
  const MachineLog* const log = session->replica.Find(machine);
  if (log == nullptr) return;
  const std::uint64_t fingerprint = FingerprintOf(Question::DeclaredType, AddressOf(family.enumerators), log->type);
  if (FindSite(fingerprint) != 0) return;
  DeclareEach(session->replica, std::string(session->replica.history.names.Types()[log->type].name), family);
  CacheSite(fingerprint, log->type);
}

std::uint32_t KindWithFamily(Text name, StateFamily (*family)()) noexcept {
  const std::uint64_t fingerprint =
      FingerprintOf(Question::DeclaredKind, HashText(name), StateBytes::Of(family).words[0]);
  const std::uint32_t known = FindSite(fingerprint);
  if (known != 0) return known;
  return IsUnrecorded() ? KindCalled(name) : LearnKindWithFamily(name, family, fingerprint);
}

}  // namespace detail

Result UseChart(Text mermaid) { return detail::LockedSession()->replica.UseChart(detail::Whole(mermaid)); }

void DeclareStates(Text type, std::initializer_list<Text> states) {
  using detail::View;
  const detail::LockedSession session;
  for (const Text state : states) {
    if (type.size() == 0 || state.size() == 0) {
      detail::Warn("DeclareStates: a type or a state has an empty name, and is ignored");
    } else {
      session->replica.Declare({detail::Declaration::Kind::State, std::string(View(type)), std::string(View(state))});
    }
  }
}

}  // namespace statescope
