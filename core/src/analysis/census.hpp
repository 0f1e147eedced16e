// Sorts a crowd into the machines that are worth a row or a sentence each, and the rest.
#pragma once

#include "analysis/folds.hpp"

namespace statescope::detail {

// A Census keeps no pointer to a machine, so History may change between calls to Count().
class Census {
  struct ShortLife;
  using Places = std::vector<std::size_t>;

 public:
  enum class Role : std::uint8_t { Notable, Unchanged, Alike };

  // Short-lived machines of one type that all lived through the same states.
  struct AlikeGroup {
    std::vector<StateId> life;
    std::vector<std::size_t> places;
  };

  Census() = default;
  Census(Census&&) = default;
  Census& operator=(Census&&) = default;
  ~Census() = default;

  // What the census needs to know of one machine. It stays valid for as long as every count includes it.
  class Member {
    friend class Census;
    std::pair<const ShortLife, Places>* m_life = nullptr;
    Role m_role = Role::Notable;
  };
  // A machine with a problem is always notable, and needs only an empty Member.
  Member Read(const History& history, const Folds& folds, const MachineLog& machine);

  // Begins a count of that many machines. They are known by their place, which starts at 0.
  void Restart(std::size_t machines);
  // Counting an empty Member changes nothing. Any other must be counted only once.
  void Count(std::size_t place, const Member& member) {
    if (member.m_role != Role::Notable) m_roles[place] = member.m_role;
    if (member.m_life != nullptr) member.m_life->second.push_back(place);
  }
  // Gives each machine its role. If there are few machines, all are notable.
  void Conclude();

  // A machine that was never counted is notable.
  Role RoleAt(std::size_t place) const { return place < m_roles.size() ? m_roles[place] : Role::Notable; }
  bool SetsAnyAside() const { return m_has_unchanged || !alike_groups.empty(); }

  std::map<TypeId, std::vector<AlikeGroup>> alike_groups;

 private:
  struct ShortLife {
    bool operator<(const ShortLife& other) const {
      return std::tie(goes_on, type, states, reasons) <
             std::tie(other.goes_on, other.type, other.states, other.reasons);
    }

    bool goes_on;
    TypeId type;
    std::vector<StateId> states;
    std::set<TextId> reasons;
  };

  // Returns null if the machines with that life are in no group.
  AlikeGroup* GroupFor(const ShortLife& life, std::size_t machines);

  std::map<ShortLife, Places> m_lives;
  std::vector<Role> m_roles;
  bool m_has_unchanged = false;
};

// The last visit in the frame of the machine's birth, or else 0. Those before it only set the machine up.
std::size_t FirstRealVisit(const MachineLog& machine);
// Whether the machine has stayed in one state or fold, with no marks, dropped visits or waiting request.
bool IsUnchanged(const History& history, const Folds& folds, const MachineLog& machine);

// "Troop (35), Clip (21), ...", most first.
std::string CountByType(const History& history, const std::map<TypeId, std::size_t>& counts);

// "PUFF", or "TBALL -> TBALLX".
std::string LifeText(const History& history, const Folds& folds, const Census::AlikeGroup& group);

}  // namespace statescope::detail
