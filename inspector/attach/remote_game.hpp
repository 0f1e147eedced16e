// One run of an attached game, as a tool knows it. Every message from the game is checked before use.
#pragma once

#include <memory>

#include "attach/child.hpp"
#include "captures/sections.hpp"
#include "reading/decode.hpp"
#include "remote/protocol.hpp"

namespace statescope::detail {

class RemoteGame {
 public:
  // Lost means that the connection closed with no goodbye. If the tool started the game, its exit status may turn that
  // into Exited or Crashed.
  enum class Standing { Attached, Exited, Disconnected, Replaced, Lost, Faulty, Crashed };

  explicit RemoteGame(RunInfo run) : info(std::move(run)) {}

  // Starts loading a new checkpoint. The current History stays until the checkpoint is complete.
  void Begin();
  // Handles one message: a section of the checkpoint, records or the controls. Returns what is wrong with it, if
  // anything.
  std::string Take(const Section& message);
  void End(Standing standing, std::string fault = {});
  // Learns how the run ended from the process that the tool started, if that is this game and it has ended.
  void LearnEndFrom(Child& child);

  bool IsAttached() const { return m_standing == Standing::Attached; }
  Standing CurrentStanding() const { return m_standing; }
  // Null until the first checkpoint is whole. A later checkpoint makes a new one.
  std::shared_ptr<History> CurrentHistory() const;
  const ControlState& Controls() const { return m_report.state; }
  std::uint64_t CommandsDone() const { return m_report.commands_done; }
  // Whether the History and the controls describe the same moment in the game.
  bool IsInStep() const { return m_replica && !m_loading && m_report.is_in_step; }
  // "exited in frame 812", for a run that is no longer attached.
  std::string DescribeEnd() const;
  // Returns the ending to write in a capture that the tool saves.
  Ending EndingToSave() const;
  bool MayHaveCrashed() const { return m_standing == Standing::Crashed || m_standing == Standing::Lost; }

  RunInfo info;
  // The breakpoints that the user set in this tool. They are set again when this game or its next run attaches.
  std::vector<Breakpoint> breakpoints;
  // The run that this one follows, if the game was restarted.
  std::weak_ptr<RemoteGame> earlier_run;
  bool has_later_run = false;
  int number_in_process = 1;  // A process has a new run for each Context.

 private:
  struct Loading {
    explicit Loading(std::size_t budget) : replica(std::make_shared<ReadReplica>(budget)), decoder(*replica) {}

    std::shared_ptr<ReadReplica> replica;
    Decoder decoder;
    std::uint64_t bytes = 0;
  };

  std::string Load(const Section& message);
  void FinishLoading();
  void DropUnknownStates();
  void MarkWhetherPartial();

  Standing m_standing = Standing::Attached;
  std::string m_fault;
  bool m_is_checkpoint_cut = false;
  bool m_came_partial = false;  // The checkpoint was cut, or the game's own History lacks records.
  bool m_said_goodbye = false;
  std::shared_ptr<ReadReplica> m_replica;
  std::optional<Loading> m_loading;
  ControlsReport m_report;
};

}  // namespace statescope::detail
