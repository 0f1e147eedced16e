// History is all that is known of one run. A live game, a capture and an attached tool each fill one, and every view
// reads it.
//
// It holds facts only: the names, each machine's events and status, and the problems. Whatever interprets them, such as
// a fold or a hint, is worked out by the reader, so a better guess applies to old captures too. Events are kept by
// machine, so a timeline is a binary search, and dropping one machine's oldest events rewrites nothing.
//
// Only the indexer and the readers of captures change a History, and everyone else takes it as const. Its clock only
// goes forward, except in a rewind. Each series of events is in order of time, and no machine's id is ever reused.
// FindBrokenInvariant, in the tests, checks the ids, the order of events and the running counts.
#pragma once

#include <string>
#include <unordered_map>

#include "history/design.hpp"
#include "history/frame_times.hpp"
#include "history/machine_table.hpp"
#include "history/names.hpp"
#include "history/pictures.hpp"
#include "history/problem_log.hpp"
#include "history/rollback.hpp"
#include "history/rules.hpp"
#include "history/run_facts.hpp"
#include "history/state_stats.hpp"

namespace statescope::detail {

struct TimeJump {
  static constexpr std::size_t kMost = 256;

  Moment at = 0;
  std::uint64_t rewound_from = 0;  // The frame that the user rewound from, or 0 if the jump was the loading of a save.
};

class History {
 public:
  static constexpr std::size_t kUnlimited = ~std::size_t{0} / 2;

  explicit History(std::size_t budget = kUnlimited);

  Moment Now() const { return m_now; }
  std::uint64_t Frame() const { return FrameOf(m_now); }
  // Whether a PastClock is in force, so that Now() is the time of a rollback and not the present.
  bool IsInThePast() const { return m_is_in_the_past; }
  void SetNow(Moment now) {
    m_now = now;
    ++revision;
  }
  // Advances the clock within the frame, and returns the moment for a new event.
  STATESCOPE_INLINE Moment Tick() {
    ++revision;
    if ((m_now & kLastOrder) != kLastOrder) m_now += 2;
    return m_now;
  }
  // `is_still` says that the frame has a dt of 0.
  void StartFrame(std::uint64_t frame, double seconds, bool is_still);
  // Whether the seconds are the game's own. With no dt they are real time, which says little in a fast test run.
  bool HasGameTime() const { return !is_in_real_time && Frame() != 0; }
  // The longest stay, in frames, that counts towards flapping if it ends now. It is shorter when frames are slow.
  std::uint64_t LongestQuickStay() const;

  std::string_view TextOf(TextId id) const { return store.texts[id]; }
  std::string_view NameOf(const MachineLog& machine) const { return TextOf(machine.name); }

  // Resets the status for a stay that began with no recorded transition, as after a load or a copy.
  void RestartStay(Status& status, Moment at) const;

  // These three also keep each state's count of live machines right.
  void Start(MachineLog& machine, const Status& status);
  void Stop(MachineLog& machine);
  STATESCOPE_INLINE void SetCurrent(MachineLog& machine, SiteId site, StateId state) {
    --stats[machine.status.current].live;
    ++stats[state].live;
    machine.status.site = site;
    machine.status.current = state;
  }
  void AddVisit(MachineLog& machine, Event visit) {
    if (!visit.IsTransition()) machine.placed = machine.visits.empty() ? Placed::AtStart : Placed::Anywhere;
    store.Push(machine.visits, visit);
  }
  // Call in place of AddVisit for a muted machine. It notes where the visits that were kept stop being the whole truth.
  void HideVisit(MachineLog& machine, Moment at);
  // Adds a Placed visit if the last visit is not in the current state, because visits were dropped or not recorded.
  void PlaceInCurrentState(MachineLog& machine);
  // The same where its latest visits may be missing. If it left its state and came back, it must not seem to have
  // stayed.
  void PlaceAfterGap(MachineLog& machine);

  // Erases a stopped machine, and gives its ordinal back.
  void Forget(MachineLog& machine);

  void AssignOrdinal(MachineLog& machine) { machine.ordinal = ++store.texts.Namesakes(machine.name); }
  // Makes sure that no later machine of that name is given the machine's ordinal.
  void ReserveOrdinal(const MachineLog& machine);
  // If the machine is the latest of its name, the next one gets its ordinal.
  void GiveBackOrdinal(const MachineLog& machine);

  // Call after adding to `names`.
  void NamesGrew();
  void SetRule(const Rule& rule);

  bool IsMuted(const MachineLog& machine) const;
  // The frames in which the machine was muted. It may also have run unmuted for a part of the first and the last.
  std::vector<FrameRange> MutedFrames(const MachineLog& machine) const { return MutedFrames(machine, rules); }
  // The same, if the machine had been under another run's rules.
  std::vector<FrameRange> MutedFrames(const MachineLog& machine, const RuleBook& under) const;
  // Whether machines may have been dropped whole from frames that the game then took back. Those are still counted,
  // and their ordinals are still taken.
  bool MayHaveDroppedUnborn() const;

  void AddTimeJump(TimeJump jump);

  Names names;
  Store store;
  MachineTable machines{store};
  std::vector<StateStats> stats;
  RuleBook rules;
  ProblemLog problems;
  FrameTimes times;
  std::vector<TimeJump> time_jumps;

  RollbackBook rollbacks;
  Moment loaded_at = kNever;
  std::uint32_t still_frames = 0;  // How many frames had a dt of 0.
  bool is_in_real_time = false;    // The latest frame had no dt. The first two releases did not record that.
  bool has_pulse = false;          // Whether machines send pulses. They did not in a version 1 capture.
  MachineId scanned_to = 0;        // The periodic search for stuck machines goes on after this one.
  std::uint64_t rewinds = 0;
  MachineId over_watched = 0;  // The last machine to push more watches than are kept.
  bool is_partial = false;     // Part of the run is missing, for a reason other than the budget or a mute.
  std::uint64_t revision = 0;  // Changes with every event, but not with the frame.
  // Where the game ran, as absolute UTF-8 paths. A source file with a relative name is sought from there.
  std::string start_folder;
  std::string program_path;
  Design design;
  RunFacts facts;
  PictureBook pictures;

 private:
  friend class PastClock;

  void Place(MachineLog& machine, Moment at);

  Moment m_now = 0;
  bool m_is_in_the_past = false;

  std::size_t m_charged_names = 0;
};

}  // namespace statescope::detail
