#include "remote/feed.hpp"

namespace statescope::detail {
namespace {

constexpr std::size_t kBatchBytes = 256 << 10;

std::size_t RoomFor(const History& history) { return std::max(history.store.Budget() / 8, 4 * kBatchBytes); }

}  // namespace

Feed::Feed(LiveReplica& replica, Channel& channel, RunInfo run)
    : m_replica(replica), m_channel(channel), m_run(std::move(run)), m_room(RoomFor(replica.history)) {
  replica.sinks.Add(*this);
}

void Feed::Append(const RingSlot* begin, const RingSlot* end) {
  while (m_follows && begin < end) {
    begin = m_log.Add(begin, end);
    if (!m_log.IsFull()) return;
    QueueRecords();
    m_channel.Flush();
  }
}

void Feed::QueueRecords() {
  if (m_log.Bytes().empty()) return;
  if (HasRoom()) {
    m_channel.Queue(tag::kLog, m_log.Bytes());
  } else {
    // A checkpoint under way goes on, so that even a tool that never keeps up has something to show.
    m_follows = false;
  }
  m_log.BeginBlock();
}

void Feed::Advance(bool is_still) {
  QueueRecords();
  if (m_checkpoint && m_checkpoint->IsStale()) {
    // The game drops its history faster than this was being sent, so the next try must be quicker.
    m_frames_to_take = std::max<std::size_t>(m_frames_to_take / 4, 1);
    m_checkpoint.reset();
    m_follows = false;
  }
  if (IsInStep() || m_channel.Queued() > kBatchBytes) return;
  if (!m_checkpoint) {
    if (!is_still && Clock::now() < m_next_checkpoint) return;
    BeginCheckpoint();
    if (!is_still && m_channel.Queued() > kBatchBytes) return;
  }
  const std::size_t frames = is_still ? std::min(m_frames_to_take, kMostFrames / 16) : m_frames_to_take;
  WriteCheckpoint(std::max(LogWriter::kLargestBlock, m_checkpoint->Bytes() / frames));
}

void Feed::Finish() {
  QueueRecords();
  if (IsInStep() || m_channel.Queued() > 2 * m_room) return;
  if (!m_follows || m_checkpoint->IsStale()) BeginCheckpoint();
  WriteCheckpoint(SIZE_MAX);
}

void Feed::BeginCheckpoint() {
  m_channel.Queue(tag::kBegin, m_run.Encode());
  m_room = RoomFor(m_replica.history);
  SectionWriter out([this](const std::string& section) {
    m_room += section.size();
    m_channel.QueueSections(section);
  });
  m_checkpoint.emplace(m_replica.history, out);
  out.Close();
  m_follows = true;
}

void Feed::WriteCheckpoint(std::size_t bytes) {
  SectionWriter out;
  if (m_checkpoint->Write(bytes, out)) {
    out.Item(tag::kEnd);
    m_checkpoint.reset();
    m_frames_to_take = kMostFrames;
    m_next_checkpoint = Clock::now() + std::chrono::milliseconds(500);
  }
  std::string sections = out.Take();
  // A large piece must not crowd out the records that follow it.
  m_room = std::max(m_room, RoomFor(m_replica.history) + sections.size());
  m_channel.QueueSections(std::move(sections));
}

}  // namespace statescope::detail
