#include "captures/recording_file.hpp"

#include "captures/encode.hpp"

namespace statescope::detail {

RecordingFile::~RecordingFile() {
  if (m_header == nullptr || m_process != os::ProcessId()) return;
  MarkEnding(Ending::Clean);
  // A thread may keep its chunk, and with it the mapping, long after this.
  Claim(false);
}

Result RecordingFile::Start(std::size_t chunk_count, std::size_t journal_bytes) {
  const std::size_t journal_offset = RecordingHeader::kBytes + chunk_count * sizeof(Chunk);
  m_mapped_bytes = journal_offset + journal_bytes;
  if (os::File* const file = m_replacement.NewFile()) m_memory = file->MapNew(m_mapped_bytes);
  if (m_memory) {
    Claim(true);
    m_header = static_cast<RecordingHeader*>(m_memory.get());
    FileHeader(Layout::Recording).copy(m_header->file_header, kFileHeaderBytes);
    m_header->chunk_count = chunk_count;
    m_header->journal_slots = journal_bytes / sizeof(Record);
    m_current = &m_header->generations[0];
    m_current->checkpoint_offset = m_mapped_bytes;
    m_journal = static_cast<Record*>(m_memory.get()) + journal_offset / sizeof(Record);
    Checkpoint();
  }
  return m_replacement.Commit(Replacement::Old::KeepAsPrevious);
}

std::shared_ptr<Chunk> RecordingFile::RingMemory() const {
  return {m_memory, reinterpret_cast<Chunk*>(static_cast<char*>(m_memory.get()) + RecordingHeader::kBytes)};
}

void RecordingFile::Append(const Record* begin, const Record* end) {
  const auto count = static_cast<std::size_t>(end - begin);
  if (m_used + count > m_header->journal_slots) return Checkpoint();
  std::copy(begin, end, m_journal + m_used);
  m_used += count;
  m_current->journal_used.store(m_used, std::memory_order_release);
}

void RecordingFile::FrameStarted() {
  constexpr double kSmallestShare = 1.0 / 32;
  const std::uint64_t last_frame = m_used - std::exchange(m_used_by_last_frame, m_used);
  // It begins when six eighths of the journal are used, and is done by seven.
  const std::uint64_t eighth = m_header->journal_slots / 8;
  if (m_used < 6 * eighth) return;
  WriteDraft(std::clamp(static_cast<double>(last_frame) / static_cast<double>(eighth), kSmallestShare, 1.0));
}

void RecordingFile::Checkpoint() {
  m_draft.reset();
  WriteDraft(1);
}

// A draft never overlaps the checkpoint in force, so a crash at any point leaves a whole one.
void RecordingFile::WriteDraft(double share, bool may_go_in_front) {
  const std::uint64_t in_force = m_current->checkpoint_offset;
  SectionWriter out;
  out.Reserve(static_cast<std::size_t>(share * static_cast<double>(m_history.store.Bytes()) / 2));
  if (!m_draft || m_draft->events.IsStale()) {
    const std::uint64_t likely_bytes = m_current->checkpoint_bytes + m_used * sizeof(Record);
    const bool goes_in_front = may_go_in_front && m_mapped_bytes + likely_bytes <= in_force;
    m_draft.emplace(Draft{EncodeTables(m_history, out),
                          goes_in_front ? m_mapped_bytes : in_force + m_current->checkpoint_bytes, m_used});
  }
  Draft& draft = *m_draft;
  if (draft.records_from != m_used) {
    out.Item(tag::kRecords).Raw(BytesOf(m_journal + draft.records_from, m_journal + m_used));
    draft.records_from = m_used;
  }
  const bool is_whole = draft.events.Encode(share, out);
  if (is_whole) out.Item(tag::kEnd);

  const std::string bytes = out.Take();
  if (draft.offset < in_force && draft.offset + draft.bytes + bytes.size() > in_force) {
    m_draft.reset();
    return WriteDraft(share, false);
  }
  os::File& file = *m_replacement.NewFile();
  file.Write(draft.offset + draft.bytes, bytes);
  if (file.Error()) {
    m_failed = true;
    return MarkEnding(Ending::WriteFailed);
  }
  draft.bytes += bytes.size();
  if (is_whole) CommitDraft();
}

void RecordingFile::CommitDraft() {
  const std::uint64_t generation = m_header->generation.load() + 1;
  m_current = &m_header->generations[generation % 2];
  m_current->checkpoint_offset = m_draft->offset;
  m_current->checkpoint_bytes = m_draft->bytes;
  m_current->journal_used.store(0);
  m_header->generation.store(generation);
  m_used = 0;
  m_used_by_last_frame = 0;
  m_draft.reset();
}

void RecordingFile::MarkEnding(Ending ending) {
  // A forked child shares the mapping, but its exit is not the game's.
  if (m_process == os::ProcessId() && m_header->ending.load() == 0)
    m_header->ending.store(static_cast<std::uint64_t>(ending));
}

std::string RecordingFile::Fault() {
  return m_path + ": " + m_replacement.NewFile()->Error().message() + "; recording to it has stopped";
}

}  // namespace statescope::detail
