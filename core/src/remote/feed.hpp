// Keeps a tool's Replica in step: a checkpoint, and then the log. A tool that falls behind gets a fresh checkpoint.
#pragma once

#include "captures/checkpoint.hpp"
#include "captures/log_writer.hpp"
#include "indexing/log_sink.hpp"
#include "recording/live_replica.hpp"
#include "remote/channel.hpp"
#include "remote/protocol.hpp"

namespace statescope::detail {

class Feed final : public LogSink {
 public:
  Feed(LiveReplica& replica, Channel& channel, RunInfo run);
  Feed(const Feed&) = delete;
  Feed& operator=(const Feed&) = delete;
  ~Feed() { m_replica.sinks.Remove(*this); }

  void Append(const RingSlot* begin, const RingSlot* end) override;
  // Queues the records so far, and a little more of a checkpoint; more of it while the game stands still.
  void Advance(bool is_still);
  // Queues all that the tool lacks, unless it has stopped reading.
  void Finish();

  bool IsInStep() const { return m_follows && !m_checkpoint; }
  bool HasRoom() const { return m_channel.Queued() <= m_room; }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::size_t kMostFrames = 128;

  void QueueRecords();
  void BeginCheckpoint();
  void WriteCheckpoint(std::size_t bytes);

  LiveReplica& m_replica;
  Channel& m_channel;
  RunInfo m_run;
  std::size_t m_room;  // For what the tool has not yet read.
  std::vector<char> m_open_block = std::vector<char>(LogWriter::kLargestBlock + LogWriter::kSpareBytes);
  LogWriter m_log{m_open_block.data(), LogWriter::kLargestBlock};
  std::optional<Checkpoint> m_checkpoint;
  std::size_t m_frames_to_take = kMostFrames;  // How many a checkpoint is spread over.
  bool m_follows = false;                      // No record since the last checkpoint began was left out.
  Clock::time_point m_next_checkpoint;
};

}  // namespace statescope::detail
