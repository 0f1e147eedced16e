#include "history/bookmark.hpp"

#include <algorithm>

namespace statescope::detail {

Bookmark::Bookmark(const History& history)
    : m_at(history.Now()),
      m_loaded_at(history.loaded_at),
      m_stats(history.stats),
      m_problems(history.problems.Entries()),
      m_unlisted_problems(history.problems.unlisted) {
  m_machines.reserve(history.machines.Live().size());
  history.machines.Live().ForEach([&](const MachineLog& machine) {
    m_machines.push_back({machine.id, machine.parent, machine.born, machine.type, machine.ordinal, machine.number,
                          machine.status, std::string(history.NameOf(machine)),
                          std::string(history.TextOf(machine.status.next.reason))});
  });
}

std::size_t Bookmark::Bytes() const {
  return m_machines.size() * sizeof(Memo) + m_stats.size() * sizeof(StateStats) +
         m_problems.size() * sizeof(ProblemEntry);
}

void Bookmark::Restore(History& history) const {
  MachineTable& machines = history.machines;
  const std::uint64_t abandoned_frame = history.Frame();
  history.Tick();
  for (const MachineLog* found : machines.InOrder()) {
    MachineLog& machine = *machines.ById(found->id);
    if (machine.IsLive()) history.Stop(machine);
    machines.DropEventsFrom(machine, m_at + 2);
  }

  const std::size_t states = history.stats.size();
  history.stats = m_stats;
  history.stats.resize(states);
  for (StateStats& stats : history.stats) stats.live = 0;
  history.problems.Replace(m_problems);
  history.problems.unlisted = m_unlisted_problems;
  history.loaded_at = m_loaded_at;
  history.times.DropAfter(FrameOf(m_at));
  history.SetNow(m_at);
  for (const Memo& memo : m_machines) Revive(history, memo);

  // What was not alive at the bookmark, yet ended after it, was made later.
  for (const MachineLog* found : machines.InOrder()) {
    history.store.texts.Namesakes(found->name) = 0;
    if (!found->IsLive() && found->ended > m_at) machines.Erase(*machines.ById(found->id));
  }
  machines.All().ForEach([&](const MachineLog& machine) {
    std::uint32_t& namesakes = history.store.texts.Namesakes(machine.name);
    namesakes = std::max(namesakes, machine.ordinal);
  });
  machines.RetireAllStopped();

  // Stepping back frame by frame is one rewind.
  std::uint64_t rewound_from = abandoned_frame;
  for (; !history.landmarks.empty() && history.landmarks.back().at > m_at; history.landmarks.pop_back()) {
    rewound_from = std::max(rewound_from, history.landmarks.back().rewound_from);
  }
  history.AddLandmark({history.Tick(), rewound_from});
}

void Bookmark::Revive(History& history, const Memo& memo) {
  MachineLog* machine = history.machines.ById(memo.id);
  if (machine == nullptr) machine = &history.machines.Add(memo.id, memo.type, memo.name, memo.born);
  machine->parent = memo.parent;
  machine->ordinal = memo.ordinal;
  machine->number = memo.number;
  Status status = memo.status;
  status.frozen = false;
  status.next.reason = history.store.texts.Intern(memo.reason);
  history.Start(*machine, status);
  history.store.texts.Release(status.next.reason);
  history.PlaceInCurrentState(*machine);
}

}  // namespace statescope::detail
