// One run of an attached game, as a tool knows it. It trusts none of the game's messages.
#pragma once

#include <memory>

#include "captures/decode.hpp"
#include "captures/sections.hpp"
#include "remote/protocol.hpp"

namespace statescope::detail {

class RemoteGame {
 public:
  enum class Standing { Attached, Exited, Disconnected, Replaced, Lost, Faulty };

  explicit RemoteGame(RunInfo run) : info(std::move(run)) {}

  // A checkpoint follows. The History so far stays until that is whole.
  void Begin();
  // A section of the checkpoint, records or controls. Returns what is wrong with it, if anything.
  std::string Take(const Section& message);
  void End(Standing standing, std::string fault = {});

  bool IsAttached() const { return m_standing == Standing::Attached; }
  Standing CurrentStanding() const { return m_standing; }
  // Null until the first checkpoint is whole. A later checkpoint makes a new one.
  std::shared_ptr<History> CurrentHistory() const;
  const ControlState& Controls() const { return m_report.state; }
  std::uint64_t CommandsDone() const { return m_report.commands_done; }
  // The History and the controls are those of one moment.
  bool IsInStep() const { return m_replica && !m_loading && m_report.is_in_step; }
  // "exited in frame 812", for a run that is no longer attached.
  std::string DescribeEnd() const;

  RunInfo info;
  // The user's own, which are set again when this game or its next run attaches.
  std::vector<Breakpoint> breakpoints;
  // The run that this one follows, if the game was restarted.
  std::weak_ptr<RemoteGame> earlier_run;
  bool has_later_run = false;
  int number_in_process = 1;  // Each Context is a run.

 private:
  struct Loading {
    explicit Loading(std::size_t budget) : replica(std::make_shared<Replica>(budget)), decoder(*replica) {}

    std::shared_ptr<Replica> replica;
    Decoder decoder;
    std::uint64_t bytes = 0;
  };

  std::string Load(const Section& message);
  void FinishLoading();
  void DropUnknownStates();

  Standing m_standing = Standing::Attached;
  std::string m_fault;
  std::shared_ptr<Replica> m_replica;
  std::optional<Loading> m_loading;
  ControlsReport m_report;
};

}  // namespace statescope::detail
