#include "attach/remote_game.hpp"

namespace statescope::detail {

void RemoteGame::Begin() {
  // The budget is larger than the game's, so that all of its History fits.
  const std::uint64_t budget = 2 * std::clamp<std::uint64_t>(info.budget, 32 << 20, kMaxFileBytes / 2);
  m_loading.emplace(static_cast<std::size_t>(budget));
  m_standing = Standing::Attached;
  m_report.is_in_step = false;
  MarkWhetherPartial();
}

std::string RemoteGame::Take(const Section& message) {
  if (message.tag == tag::kControls) {
    std::optional<ControlsReport> report = ControlsReport::Decode(message.body);
    if (!report) return "bad CTRL section";
    m_report = std::move(*report);
    DropUnknownStates();
    MarkWhetherPartial();
  } else if (m_loading) {
    return Load(message);
  } else if ((message.tag == tag::kLog || message.tag == tag::kRecords) && m_replica) {
    if (!m_replica->ApplyRecords(message.tag, message.body)) return "bad LOG section";
  }
  return {};
}

std::string RemoteGame::Load(const Section& message) {
  m_loading->bytes += message.Bytes();
  if (m_loading->bytes > kMaxFileBytes) return "its history is past the limit of 1 GiB; lower the budget";
  std::string fault = m_loading->decoder.Take(message.tag, message.body);
  if (fault.empty() && m_loading->decoder.IsWhole()) FinishLoading();
  return fault;
}

void RemoteGame::FinishLoading() {
  m_loading->decoder.Finish();
  m_replica = m_loading->replica;
  m_is_checkpoint_cut = !m_loading->decoder.IsWhole();
  m_came_partial = m_replica->history.is_partial;
  m_loading.reset();
  DropUnknownStates();
  MarkWhetherPartial();
}

void RemoteGame::MarkWhetherPartial() {
  if (m_replica) m_replica->history.is_partial = m_came_partial || !IsInStep();
}

// A report of the controls may name states that our History does not have yet. Forces to those are dropped.
void RemoteGame::DropUnknownStates() {
  const std::size_t known = m_replica ? m_replica->history.names.States().size() : 0;
  auto& forces = m_report.state.pending_forces;
  for (auto force = forces.begin(); force != forces.end();)
    force = force->second < known ? std::next(force) : forces.erase(force);
}

void RemoteGame::End(Standing standing, std::string fault) {
  if (!IsAttached()) return;
  m_standing = standing;
  m_fault = std::move(fault);
  m_said_goodbye = standing != Standing::Lost && standing != Standing::Faulty;
  if (!m_replica && m_loading && m_loading->decoder.IsUsable()) FinishLoading();
  m_loading.reset();
  if (!m_replica) return;
  // Unless the run ended in an orderly way, the game may have run on or lost its last records, so the History is
  // partial.
  m_replica->history.is_partial |= standing != Standing::Exited && standing != Standing::Replaced;
  m_replica->Conclude();
}

void RemoteGame::LearnEndFrom(Child& child) {
  if (m_standing != Standing::Lost && m_standing != Standing::Exited) return;
  if (child.ProcessId() != info.process || !child.Outcome()) return;
  if (child.Crashed()) m_standing = Standing::Crashed;
  if (child.Succeeded()) m_standing = Standing::Exited;
}

Ending RemoteGame::EndingToSave() const {
  switch (m_standing) {
    case Standing::Exited:
      return Ending::Clean;
    case Standing::Crashed:
      return Ending::Abrupt;
    case Standing::Lost:
      return Ending::Lost;
    case Standing::Disconnected:
    case Standing::Faulty:
      return Ending::Detached;
    default:
      return Ending::Saved;
  }
}

std::shared_ptr<History> RemoteGame::CurrentHistory() const {
  return m_replica ? std::shared_ptr<History>(m_replica, &m_replica->history) : nullptr;
}

std::string RemoteGame::DescribeEnd() const {
  const std::string frame = "frame " + std::to_string(m_replica ? m_replica->history.Frame() : 0);
  const std::string extent = !m_replica            ? "none of its history arrived"
                             : m_is_checkpoint_cut ? "only a part of its history arrived"
                             : m_report.state.held && IsInStep()
                                 ? "its history goes up to the end of " + frame
                                 : "its history goes up to the start of " + frame + ", and it may have run further";
  const auto orderly = [&](const std::string& verb) {
    return IsInStep() && m_said_goodbye ? verb + " in " + frame : verb + "; " + extent;
  };
  switch (m_standing) {
    case Standing::Exited:
      return orderly("exited");
    case Standing::Disconnected:
      return orderly("called Disconnect()");
    case Standing::Replaced:
      return orderly("moved on to another Context");
    case Standing::Crashed:
      return orderly("crashed");
    case Standing::Faulty:
      return "was dropped for sending bad data (" + m_fault + "); " + extent;
    default:
      return "crashed or lost its connection; " + extent;
  }
}

}  // namespace statescope::detail
