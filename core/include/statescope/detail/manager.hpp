// The manager's logic, written once for member functions and for callables.
#pragma once

#include <cstdint>
#include <statescope/frame.hpp>
#include <statescope/machine.hpp>

namespace statescope::detail {

constexpr int kMaxGotoNowDepth = 100;

// Counts nested GotoNow calls on this thread. Once cut, a chain stays cut until it has unwound, so one that branches
// ends too.
class STATESCOPE_API GotoNowChain {
 public:
  explicit GotoNowChain(const void* manager) noexcept;
  GotoNowChain(const GotoNowChain&) = delete;
  GotoNowChain& operator=(const GotoNowChain&) = delete;
  ~GotoNowChain();

  bool IsCut() const { return m_cut; }

 private:
  std::uint64_t m_place;
  bool m_cut;
};

// A Style says what a state is (State, Target), how to call one, and how to describe one to the live replica.
// `Args` are what a state takes after `first`.
template <class Style, class... Args>
class Manager : public Machine {
 public:
  using State = typename Style::State;

  /// Asks for `state` at the next Update(). The last call wins, and Goto(nullptr) cancels.
  STATESCOPE_INLINE void Goto(const State& state, [[maybe_unused]] Text reason = {}, [[maybe_unused]] Site site = {}) {
#if STATESCOPE_ENABLED
    // Each of these is a tail call, so a state function saves no registers for a Goto that it does not reach.
    if (STATESCOPE_RARELY(!state)) return Cancel(reason, site);
    if (STATESCOPE_RARELY(!HandleOf(*this).IsReady())) return WakeAndAsk(state, reason, site);
    Ask(state, reason, site);
#else
    m_next = Style::TargetOf(state);
    m_next_tag = Style::TagOf(state);
#endif
  }
  template <class Derived, typename Style::template IfDerived<Derived> = 0>
  STATESCOPE_INLINE void Goto(const Derived& state, Text reason = {}, Site site = {}) {
    Goto(State(state), reason, site);
  }
  STATESCOPE_INLINE void Goto(const State& state, Site site) { Goto(state, {}, site); }
  template <class Derived, typename Style::template IfDerived<Derived> = 0>
  STATESCOPE_INLINE void Goto(const Derived& state, Site site) {
    Goto(State(state), {}, site);
  }

  /// Enters `state` at once. It acts as Goto on a started machine that is paused or frozen, and past 100 nested calls,
  /// which is reported as a problem.
  STATESCOPE_INLINE void GotoNow(const State& state, Args... args, Text reason = {}, Site site = {}) {
    Goto(state, reason, site);
    if (state) EnterNow(std::forward<Args>(args)...);
  }
  template <class Derived, typename Style::template IfDerived<Derived> = 0>
  STATESCOPE_INLINE void GotoNow(const Derived& state, Args... args, Text reason = {}, Site site = {}) {
    GotoNow(State(state), std::forward<Args>(args)..., reason, site);
  }
  STATESCOPE_INLINE void GotoNow(const State& state, Args... args, Site site) {
    GotoNow(state, std::forward<Args>(args)..., {}, site);
  }
  template <class Derived, typename Style::template IfDerived<Derived> = 0>
  STATESCOPE_INLINE void GotoNow(const Derived& state, Args... args, Site site) {
    GotoNow(State(state), std::forward<Args>(args)..., {}, site);
  }

  /// Enters the requested state with `first` true, or else calls the current state with `first` false.
  STATESCOPE_INLINE void Update(Args... args) {
    if (STATESCOPE_RARELY(g_signals.attention.load(std::memory_order_relaxed) != 0))
      return UpdateUnderControls(std::forward<Args>(args)...);
    Run(std::forward<Args>(args)...);
  }

  /// Whether `state` is the current state.
  STATESCOPE_INLINE bool Is(const State& state) const {
    return m_current == Style::TargetOf(state) && TagsAgree(m_tag, Style::TagOf(state));
  }
  template <class Derived, typename Style::template IfDerived<Derived> = 0>
  STATESCOPE_INLINE bool Is(const Derived& state) const {
    return Is(State(state));
  }
  /// Whether a request waits for Update().
  bool HasNext() const { return static_cast<bool>(m_next); }
  /// 0 on entry, and one more with each later Update().
  int FramesInState() const { return static_cast<int>(m_count / kOneFrame); }
  /// Seconds of Time() since entry, less any time spent frozen from the overlay. It is never negative.
  double TimeInState() const {
    const double seconds = Time() - m_entered_at;
    return m_current && seconds > 0 ? seconds : 0.0;
  }

#if STATESCOPE_ENABLED
  using Machine::Note;
  void Note(Text text, const ::statescope::Link& other) {
    HandleOf(*this).NoteLink(text, WatchedValue::OfLink(other), true);
    ReportNextUpdate();
  }
#endif

 protected:
#if STATESCOPE_ENABLED
  template <class Argument>
  Manager(Argument style, Text name) : Machine(Style::Type(), name), m_style(style) {}
#else
  template <class Argument>
  STATESCOPE_INLINE Manager(Argument style, Text /*name*/) : m_style(style) {}
#endif

  struct KeepsOwner {};
  Manager(const Manager& other, KeepsOwner /*unused*/) noexcept
      : Machine(other), m_style(other.m_style), m_current(other.m_current), m_next(other.m_next) {
    TakeClocks(other);
    StandIfPutBack(other);
  }
  Manager(const Manager& other) noexcept : Manager(other, KeepsOwner{}) { FollowOwner(other); }
  Manager(Manager&& other) noexcept
      : Machine(static_cast<Machine&&>(other)),
        m_style(other.m_style),
        m_current(std::move(other.m_current)),
        m_next(std::move(other.m_next)) {
    TakeClocks(other);
    FollowOwner(other);
  }
  Manager& operator=(const Manager& other) noexcept {
    if (this == &other) return *this;
    Machine::operator=(other);
    m_current = other.m_current;
    m_next = other.m_next;
    TakeOwnerAndClocks(other);
    StandIfPutBack(other);
    return *this;
  }

  Manager& operator=(Manager&& other) noexcept {
    if (this == &other) return *this;
    Machine::operator=(static_cast<Machine&&>(other));
    m_current = std::move(other.m_current);
    m_next = std::move(other.m_next);
    TakeOwnerAndClocks(other);
    StandIfPutBack(other);
    return *this;
  }

  ~Manager() = default;

  // Notes whether the manager lies within the whole owner, which may be of a class derived from the one that it knows.
  void NoteWholeOwner(const void* owner, std::size_t size) {
    if (AddressOf(this) - AddressOf(owner) < size) m_count |= kIsPartOfOwner;
  }

 private:
  using Target = typename Style::Target;
  // The manager has no byte to spare, so these flags take the lowest bits of `m_count`.
  static constexpr std::uint32_t kIsPartOfOwner = 1;
  static constexpr std::uint32_t kCameFromOwner = 2;  // The manager is a copy of one that is part of its owner.
  static constexpr std::uint32_t kOneFrame = 4;

  STATESCOPE_INLINE std::uint32_t UpdatesToReport() const { return m_count / kOneFrame % kByGotoNow; }

  bool IsPartOfOwner() const { return (m_count & kIsPartOfOwner) != 0 || m_style.LiesInOwner(); }

  void TakeClocks(const Manager& other) {
    m_count = (other.m_count & ~kIsPartOfOwner) | (other.IsPartOfOwner() ? kCameFromOwner : 0);
    m_tag = other.m_tag;
    m_next_tag = other.m_next_tag;
    m_entered_at = other.m_entered_at;
#if STATESCOPE_ENABLED
    if (!HandleOf(*this).IsReady()) ReportNextUpdate();  // A copy that never changes state then claims a machine too.
#endif
  }

  void StandIfPutBack([[maybe_unused]] const Manager& source) {
#if STATESCOPE_ENABLED
    if (HandleOf(*this).IsPutBack()) Stand(StampOf(source));
#endif
  }

  void FollowOwner(const Manager& other) {
    if (!other.IsPartOfOwner()) return;
    m_style.FollowOwner(other.m_style);
    m_count |= other.m_count & kIsPartOfOwner;
  }

  void TakeOwnerAndClocks(const Manager& other) {
    const bool was_part_of_owner = IsPartOfOwner();
    const std::uint32_t place = m_count & kIsPartOfOwner;
    TakeClocks(other);
    const bool keeps_owner = m_style.Owner() != nullptr && (m_style.Owner() == other.m_style.Owner() ||
                                                            (was_part_of_owner && (m_count & kCameFromOwner) != 0));
    if (keeps_owner) {
      m_count |= place;
    } else if (std::exchange(m_style, other.m_style).Owner() == nullptr) {
      FollowOwner(other);
    }
  }

  // Nothing may touch the manager after this: a state can destroy its owner.
  STATESCOPE_INLINE void CallState(bool first, Args... args) {
#if STATESCOPE_ENABLED
    const std::uint64_t handle = AddressOf(&HandleOf(*this));
    m_style.Call(m_current, first, std::forward<Args>(args)...);
    EndStateCall(handle);
#else
    m_style.Call(m_current, first, std::forward<Args>(args)...);
#endif
  }

  STATESCOPE_INLINE void Run(Args... args) {
    // The hint keeps the recording code out of the game's update loop.
    if (STATESCOPE_ENABLED ? STATESCOPE_RARELY(m_next) : static_cast<bool>(m_next))
      return Enter(0, std::forward<Args>(args)...);
    if (STATESCOPE_RARELY(!m_current)) return;
    m_count += kOneFrame;
    if (STATESCOPE_RARELY(m_count < kOneFrame)) m_count -= kOneFrame;  // The count stops at its largest value.
#if STATESCOPE_ENABLED
    if (STATESCOPE_RARELY(Handle::IsOver(m_next_tag))) return ReportAndRun(std::forward<Args>(args)...);
#endif
    CallState(false, std::forward<Args>(args)...);
  }

  STATESCOPE_INLINE void BeginStay() {
    m_current = std::move(m_next);
    m_next = Target{};
    m_tag = m_next_tag;
    m_count %= kOneFrame;
    m_entered_at = Time();
  }

  STATESCOPE_INLINE void Enter([[maybe_unused]] std::uint32_t how, Args... args) {
#if STATESCOPE_ENABLED
    if (STATESCOPE_RARELY(!HandleOf(*this).IsReady())) return WakeAndEnter(how, std::forward<Args>(args)...);
    BeginRecordedStay(how);
#else
    BeginStay();
#endif
    CallState(true, std::forward<Args>(args)...);
  }

  void EnterNow(Args... args) {
    if (STATESCOPE_RARELY(g_signals.attention.load(std::memory_order_relaxed) != 0) && m_current && Defers()) return;
    const GotoNowChain chain(this);
    if (!chain.IsCut()) return Enter(kByGotoNow, std::forward<Args>(args)...);
#if STATESCOPE_ENABLED
    HandleOf(*this).Annotate(RecordKind::ChainCut);
#endif
  }

#if STATESCOPE_ENABLED
  STATESCOPE_INLINE void Ask(const State& state, Text reason, Site site) {
    const std::uint64_t fingerprint = m_style.Fingerprint(state, site);
    const StateLabel label = Style::LabelOf(state);
    m_next = Style::TargetOf(state);
    m_next_tag = Style::TagOf(state);
    if (HandleOf(*this).AddFromKnownSite(RecordKind::Request, fingerprint, reason)) return;
    if (reason.size() == 0) {
      RecordFromNewSite(fingerprint, label, site);
    } else {
      RecordFromNewSite(fingerprint, label, site, reason);
    }
  }

  STATESCOPE_INLINE void BeginRecordedStay(std::uint32_t how) {
    const std::uint32_t updates = UpdatesToReport();
    BeginStay();
    m_next_tag = HandleOf(*this).BeatOfEntry();
    HandleOf(*this).Add(RecordKind::Enter, updates + how);
  }

  std::uint32_t SiteOf(const Target& target, StateTag tag) const {
    if (!target) return 0;
    return HandleOf(*this).LearnSite(m_style.FingerprintOfHeld(target, tag), kNoLine,
                                     [&] { return m_style.DescribeHeld(target, tag); });
  }

  STATESCOPE_COLD void Stand(Stamp source) const {
    HandleOf(*this).Stand({SiteOf(m_current, m_tag), SiteOf(m_next, m_next_tag), UpdatesToReport()}, source);
  }

  // Claims a machine for a copy that is about to act. Returns false if the copy is not recorded.
  bool Wake() {
    const Lineage lineage = m_style.GetLineage();
    if (!HandleOf(*this).IsReady() && HandleOf(*this).Claim(&lineage)) Stand(0);
    return HandleOf(*this).IsReady();
  }

  STATESCOPE_COLD void WakeAndAsk(const State& state, Text reason, Site site) {
    if (HandleOf(*this).ClaimForChange(m_style.GetLineage())) Stand(0);
    if (HandleOf(*this).IsReady()) return Ask(state, reason, site);
    m_next = Style::TargetOf(state);
    m_next_tag = Style::TagOf(state);
  }

  STATESCOPE_COLD void WakeAndEnter(std::uint32_t how, Args... args) {
    if (Wake()) {
      BeginRecordedStay(how);
    } else {
      BeginStay();
      ReportNextUpdate();
    }
    CallState(true, std::forward<Args>(args)...);
  }

  void ReportNextUpdate() const {
    if (!m_next) m_next_tag = static_cast<StateTag>(HandleOf(*this).Beat() ^ 0x8000);
  }
  // A condition that held outside any state must not become the reason for the next Update's request, so that Update is
  // made to write a record first.
  friend void AddCondition(const Manager& manager, const ConditionQuery& condition) {
    RecordCondition(HandleOf(manager), condition);
    if (condition.holds) manager.ReportNextUpdate();
  }

  STATESCOPE_COLD void UpdateUnderControls(Args... args) {
    Wake();
    const ControlDecision decision = AskControls(StampOf(*this), m_style.Describe(m_next, {}));
    m_entered_at += decision.seconds_held;
    if (decision.forced_site != 0) {
      m_next = Style::FromBytes(decision.forced_state);
      m_next_tag = decision.forced_tag;
      HandleOf(*this).Annotate(RecordKind::Force, decision.forced_site);
    }
    if (decision.run) Run(std::forward<Args>(args)...);
  }

  STATESCOPE_COLD void ReportAndRun(Args... args) {
    if (Wake()) {
      m_next_tag = HandleOf(*this).Beat();
      HandleOf(*this).Add(RecordKind::Ran, UpdatesToReport());
    }
    CallState(false, std::forward<Args>(args)...);
  }

  STATESCOPE_COLD bool Defers() {
    if (!MustWait(StampOf(*this))) return false;
    HandleOf(*this).Annotate(RecordKind::Deferred);
    return true;
  }

  std::uint32_t LearnSiteOfNext(std::uint64_t fingerprint, StateLabel label, Site site) {
    return HandleOf(*this).LearnSite(fingerprint, site, [&] { return m_style.Describe(m_next, label); });
  }
  STATESCOPE_COLD void RecordFromNewSite(std::uint64_t fingerprint, StateLabel label, Site site, Text reason) {
    HandleOf(*this).Add(RecordKind::Request, LearnSiteOfNext(fingerprint, label, site), reason);
  }
  // This overload has no reason, so its arguments all fit in registers.
  STATESCOPE_COLD void RecordFromNewSite(std::uint64_t fingerprint, StateLabel label, Site site) {
    RecordFromNewSite(fingerprint, label, site, {});
  }

  STATESCOPE_COLD void Cancel(Text reason, Site site) {
    if (!m_next) return;
    const bool is_recorded = Wake();
    m_next = Target{};
    if (!is_recorded) return ReportNextUpdate();
    HandleOf(*this).Add(RecordKind::Cancel, LearnSiteOfNext(m_style.Fingerprint(nullptr, site), {}, site), reason);
  }
#else
  // In the shipping build, only a pause brings an Update here.
  STATESCOPE_COLD void UpdateUnderControls(Args... args) {
    if (IsUnrecorded()) Run(std::forward<Args>(args)...);
  }
  static bool Defers() { return !IsUnrecorded(); }
#endif

  Style m_style;
  Target m_current{};
  Target m_next{};
  std::uint32_t m_count = 0;
  StateTag m_tag = 0;
  mutable StateTag m_next_tag = 0;  // While there is no next state, this holds the Beat() of the last pulse instead.
  double m_entered_at = 0;
};

}  // namespace statescope::detail
