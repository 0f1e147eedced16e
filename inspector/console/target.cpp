#include "console/target.hpp"

#include <iostream>

#include "analysis/phrases.hpp"
#include "attach/signals.hpp"
#include "base/strings.hpp"
#include "history/labels.hpp"
#include "history/reason.hpp"

namespace statescope::detail {
namespace {

using namespace std::chrono_literals;

void SayAtOnce(const std::string& text) { std::cout << Printable(text) << std::endl; }

// ": saw the player (guard.cpp:62)", for the request or the entry that a breakpoint saw.
std::string CauseOf(const History& history, const Stop& stop) {
  const MachineLog* const machine = history.machines.ById(stop.machine);
  if (machine == nullptr) return {};
  const auto cause = [&](const char* verb, SiteId site, TextId reason) {
    if (stop.what != LabelOf(history, *machine) + verb + history.names.NameOf(history.names.StateAt(site)))
      return std::string();
    return Because(history, reason) + history.names.PlaceInBrackets(site);
  };
  std::string text = cause(" requested ", machine->status.next.site, machine->status.next.reason);
  const Series& visits = machine->visits;
  for (std::size_t i = visits.size(); text.empty() && i > 0 && visits[i - 1].Frame() == history.Frame(); --i)
    text = cause(" entered ", visits[i - 1].Where(), visits[i - 1].Text());
  return text;
}

}  // namespace

Target::Target(const std::optional<std::string>& address, const std::vector<std::string>& command)
    : m_listening(address, !command.empty()), m_hub(std::move(m_listening.socket), m_listening.token, 1) {
  if (command.empty() || address)
    SayAtOnce("Listening on " + m_listening.endpoint.Text() + ". Start a game with " + m_listening.SettingsToType());
  if (command.empty()) return;
  m_command = command[0];
  m_child.emplace(command, m_listening.Environment(true), Child::Terminal::Apart);
}

Target::~Target() {
  if (m_child) m_child->AskToEnd();
}

bool Target::Serve() {
  m_hub.Wait(10ms);
  m_hub.Pump();
  bool told = false;
  for (const std::string& notice : m_hub.TakeNotices()) {
    Warn(notice);
    told = true;
  }
  // Only the latest run is kept.
  for (const std::shared_ptr<RemoteGame>& game : Hub::Games(m_hub.AllGames())) {
    if (game == m_game || (!game->CurrentHistory() && game->IsAttached())) continue;
    if (m_game) {
      Tell(Phase::Ended);
      m_has_earlier_run_crashed |= m_game->MayHaveCrashed();
      m_hub.Forget(*m_game);
    }
    m_game = game;
    m_phase = Phase::None;
    m_ended_at.reset();
    SayAtOnce("Attached to " + game->info.name + " (process " + std::to_string(game->info.process) + ")." +
              (game->Controls().record_only ? " It has called RecordOnly(), and runs on." : ""));
    told = true;
  }
  told |= Tell(PhaseNow());
  if (m_phase == Phase::Ended && m_child && m_child->Outcome() && !std::exchange(m_has_told_outcome, true)) {
    SayAtOnce(m_command + " " + m_child->Outcome().value_or("") + ".");
    told = true;
  }
  return told;
}

Target::Phase Target::PhaseNow() {
  if (!m_game) return Phase::None;
  if (!m_game->IsAttached()) return AwaitsExitStatus() ? m_phase : Phase::Ended;
  m_ended_at.reset();
  if (!m_hub.IsAnswering(*m_game)) return Phase::Silent;
  const ControlState& controls = m_game->Controls();
  if (!m_game->IsInStep() || !m_hub.HasObeyed(*m_game)) return m_phase;
  if (!controls.stopped) {
    m_stopped_since.reset();
    return Phase::Running;
  }
  // A paused game has finished its last frame once BeginFrame has refused to start another, or once it has only polled
  // for a second.
  if (!m_stopped_since) m_stopped_since = Clock::now();
  return controls.held || m_hub.LastHeard(*m_game) > *m_stopped_since + 1s ? Phase::Stopped : Phase::Running;
}

// Whether to keep waiting for the exit status. It comes a moment after the connection closes, and nothing else tells an
// exit from a crash.
bool Target::AwaitsExitStatus() {
  if (!m_child || m_game->CurrentStanding() == RemoteGame::Standing::Replaced) return false;
  if (!m_ended_at) m_ended_at = Clock::now();
  const bool has_status = m_child->Outcome().has_value();
  m_game->LearnEndFrom(*m_child);
  return !has_status && Clock::now() < *m_ended_at + 1s;
}

bool Target::AwaitWhetherCrashed() {
  do {
    Serve();
  } while (m_game && !m_game->IsAttached() && m_phase != Phase::Ended);
  // A crash of the started process counts even if another process attached, as with a launcher.
  return m_has_earlier_run_crashed || (m_game && m_game->MayHaveCrashed()) ||
         (m_child && m_child->Outcome() && m_child->Crashed());
}

bool Target::Tell(Phase phase) {
  const Phase before = std::exchange(m_phase, phase);
  const std::shared_ptr<History> history = m_game ? m_game->CurrentHistory() : nullptr;
  const bool has_moved =
      phase == Phase::Stopped && history && std::exchange(m_told_frame, history->Frame()) != history->Frame();
  if ((phase == before && !has_moved) || phase == Phase::None || (phase == Phase::Running && before != Phase::Silent))
    return false;
  SayAtOnce(Describe());
  return true;
}

std::string Target::Describe() const {
  if (!m_game->IsAttached()) return m_game->info.name + " " + m_game->DescribeEnd() + ".";
  const History& history = *m_game->CurrentHistory();
  const ControlState& controls = m_game->Controls();
  const std::string frame = "frame " + std::to_string(history.Frame());
  if (!m_hub.IsAnswering(*m_game))
    return "Not answering since " + frame + ". It may be loading, or stand in a native debugger.";
  if (!controls.stopped) return "Running, at " + frame + ".";
  if (history.Frame() == 0) return "Paused before the first frame.";
  if (controls.stop) {
    return "Paused at " + frame + (controls.stop->condition.empty() ? ": " : " by a breakpoint: ") +
           controls.stop->what + CauseOf(history, *controls.stop);
  }
  if (controls.rewind.missed_frame) return "Paused at " + frame + ". " + controls.WhyPaused() + ".";
  return "Paused at " + frame + (controls.paused_by_code ? " by the game's own code." : ".");
}

void Target::AwaitStart(bool is_patient) {
  if (!m_child) return;
  const Clock::time_point start = Clock::now();
  std::optional<Clock::time_point> give_up_at;
  bool has_hinted = false;
  Await([&] {
    if (m_game) return true;
    const Clock::time_point now = Clock::now();
    const std::optional<std::string> outcome = m_child->Outcome();
    // A process that has exited may be a launcher whose game is about to call, so wait a little longer.
    if (outcome && !give_up_at) give_up_at = now + (m_child->Succeeded() ? 1000ms : 100ms);
    if (outcome && now > give_up_at)
      throw std::runtime_error(m_command + " " + *outcome + " without attaching. " + kWhyNoCall);
    if (!is_patient && !m_hub.HasHeardAGame() && now - start > 15s)
      throw std::runtime_error(m_command + " has not attached in 15 seconds. " + kWhyNoCall);
    if (now - start > 3s && !std::exchange(has_hinted, true)) {
      Warn(m_hub.HasHeardAGame() ? m_command + " has started, and has not yet called BeginFrame()."
                                 : m_command + " has not attached yet. " + kWhyNoCall);
    }
    return false;
  });
  AwaitObedience();
}

void Target::Await(const std::function<bool()>& is_done) {
  while (!is_done()) {
    if (signals::g_must_end || signals::g_interrupted.exchange(false)) throw std::runtime_error("interrupted");
    Serve();
  }
}

RemoteGame& Target::Game() {
  Await([this] {
    if (!m_game || m_game->CurrentStanding() == RemoteGame::Standing::Replaced) return false;
    return m_game->IsAttached() || m_phase == Phase::Ended;
  });
  if (!m_game->CurrentHistory()) throw std::runtime_error(Describe());
  return *m_game;
}

RemoteGame& Target::LiveGame() {
  if (!Game().IsAttached())
    throw std::runtime_error("the game is gone; info, story, why, problems and save still work");
  return *m_game;
}

void Target::AwaitObedience() {
  Await([this] {
    // Only a paused game is required to be in step, since a running one may stay ahead of the console for ever.
    return !m_game->IsAttached() || (m_hub.HasObeyed(*m_game) && (m_game->IsInStep() || !m_game->Controls().paused));
  });
}

void Target::AwaitStop() {
  m_phase = Phase::Running;
  m_stopped_since.reset();
  bool has_interrupted = false;
  Await([&] {
    // A second Ctrl-C gives up the wait, for a game that does not answer.
    if (!has_interrupted && signals::g_interrupted.exchange(false)) {
      has_interrupted = true;
      Interrupt();
    }
    if (m_phase != Phase::Ended) return m_phase == Phase::Stopped;
    return m_game->CurrentStanding() != RemoteGame::Standing::Replaced;
  });
}

void Target::Interrupt() {
  if (!m_game || !m_game->IsAttached() || m_game->Controls().record_only) throw std::runtime_error("interrupted");
  Ask(Command::Of(CommandKind::Pause));
}

}  // namespace statescope::detail
