// The manager's logic, written once for member functions and for callables.
#pragma once

#include <climits>
#include <statescope/frame.hpp>
#include <statescope/machine.hpp>

namespace statescope::detail {

constexpr int kMaxGotoNowDepth = 100;

// Counts nested GotoNow calls on this thread. Once cut, a chain stays cut until it has unwound, so one that branches
// ends too.
class STATESCOPE_API GotoNowChain {
 public:
  GotoNowChain() noexcept;
  GotoNowChain(const GotoNowChain&) = delete;
  GotoNowChain& operator=(const GotoNowChain&) = delete;
  ~GotoNowChain();

  bool IsCut() const { return m_cut; }

 private:
  bool m_cut;
};

// A Style says what a state is (State, Target), how to call one, and how to describe one to the recorder.
template <class Style>
class Manager : public Machine {
 public:
  using State = typename Style::State;

  /// Asks for `state` at the next Update(). The last call wins, and Goto(nullptr) cancels.
  STATESCOPE_INLINE void Goto(const State& state, [[maybe_unused]] Text reason = {}, [[maybe_unused]] Site site = {}) {
#if STATESCOPE_ENABLED
    // Every call here is the last thing done, so a state that does not reach its Goto saves no registers for it.
    if (STATESCOPE_RARELY(!state)) return Cancel(reason, site);
    const std::uint64_t fingerprint = m_style.Fingerprint(state, site);
    const char* const name = Style::NameOf(state);
    m_next = Style::TargetOf(state);
    if (Recording::AddFromKnownSite(*this, RecordKind::Request, fingerprint, reason)) return;
    reason.size() == 0 ? RecordFromNewSite(fingerprint, name, site)
                       : RecordFromNewSite(fingerprint, name, site, reason);
#else
    m_next = Style::TargetOf(state);
#endif
  }
  STATESCOPE_INLINE void Goto(const State& state, Site site) { Goto(state, {}, site); }

  /// Enters `state` at once. Past 100 nested calls it acts as Goto, and a problem is reported.
  STATESCOPE_INLINE void GotoNow(const State& state, Text reason = {}, Site site = {}) {
    Goto(state, reason, site);
    if (state) EnterNow();
  }
  STATESCOPE_INLINE void GotoNow(const State& state, Site site) { GotoNow(state, {}, site); }

  /// Enters the requested state with `first` true, or else calls the current state with `first` false.
  STATESCOPE_INLINE void Update() {
    if (STATESCOPE_RARELY(g_signals.attention.load(std::memory_order_relaxed) != 0)) return UpdateUnderControls();
    Run();
  }

  /// Whether `state` is the current state.
  STATESCOPE_INLINE bool Is(const State& state) const { return m_current == Style::TargetOf(state); }
  /// Whether a request waits for Update().
  bool HasNext() const { return static_cast<bool>(m_next); }
  /// 0 on entry, and one more with each later Update().
  int FramesInState() const { return m_frames < INT_MAX ? static_cast<int>(m_frames) : INT_MAX; }
  /// Seconds of Time() since entry, less any time spent frozen from the overlay.
  double TimeInState() const { return m_current ? Time() - m_entered_at : 0.0; }

 protected:
#if STATESCOPE_ENABLED
  template <class Argument>
  Manager(Argument style, Text name) : Machine(Style::Type(), name), m_style(style) {}
#else
  template <class Argument>
  STATESCOPE_INLINE Manager(Argument style, Text /*name*/) : m_style(style) {}
#endif

 private:
  using Target = typename Style::Target;

  // Nothing may follow a call to a state: it can destroy its owner, and this manager with it.
  STATESCOPE_INLINE void Run() {
    // The hint keeps the recording code out of the game's update loop.
    if (STATESCOPE_ENABLED ? STATESCOPE_RARELY(m_next) : static_cast<bool>(m_next)) return Enter();
    if (STATESCOPE_RARELY(!m_current)) return;
    ++m_frames;
    m_style.Call(m_current, false);
  }

  STATESCOPE_INLINE void Enter() {
    m_current = std::move(m_next);
    m_next = Target{};
    m_frames = 0;
    m_entered_at = Time();
#if STATESCOPE_ENABLED
    Recording::Add(*this, RecordKind::Enter);
#endif
    m_style.Call(m_current, true);
  }

  void EnterNow() {
    const GotoNowChain chain;
    if (!chain.IsCut()) return Enter();
#if STATESCOPE_ENABLED
    Recording::Add(*this, RecordKind::ChainCut);
#endif
  }

#if STATESCOPE_ENABLED
  STATESCOPE_COLD void UpdateUnderControls() {
    const Verdict verdict = AskControls(Recording::StampOf(*this), m_style.Describe(m_next, {}));
    m_entered_at += verdict.seconds_held;
    if (verdict.forced_site != 0) {
      m_next = Style::FromBytes(verdict.forced_state);
      Recording::Add(*this, RecordKind::Force, verdict.forced_site);
    }
    if (verdict.run) Run();
  }

  std::uint32_t LearnSiteOfNext(std::uint64_t fingerprint, const char* name, Site site) {
    return Recording::LearnSite(*this, Style::Type(), fingerprint, site,
                                [&] { return m_style.Describe(m_next, name); });
  }
  STATESCOPE_COLD void RecordFromNewSite(std::uint64_t fingerprint, const char* name, Site site, Text reason) {
    Recording::Add(*this, RecordKind::Request, LearnSiteOfNext(fingerprint, name, site), reason);
  }
  // Its arguments all fit in registers.
  STATESCOPE_COLD void RecordFromNewSite(std::uint64_t fingerprint, const char* name, Site site) {
    RecordFromNewSite(fingerprint, name, site, {});
  }

  STATESCOPE_COLD void Cancel(Text reason, Site site) {
    if (!m_next) return;
    m_next = Target{};
    Recording::Add(*this, RecordKind::Cancel, LearnSiteOfNext(m_style.Fingerprint(nullptr, site), nullptr, site),
                   reason);
  }
#else
  void UpdateUnderControls() {}  // Only a pause asks for attention here.
#endif

  Style m_style;
  Target m_current{};
  Target m_next{};
  std::uint64_t m_frames = 0;
  double m_entered_at = 0;
};

}  // namespace statescope::detail
