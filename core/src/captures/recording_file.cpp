#include "captures/recording_file.hpp"

#include "captures/encode.hpp"

namespace statescope::detail {

RecordingFile::~RecordingFile() {
  if (m_header == nullptr || m_process != os::ProcessId()) return;
  MarkEnding(Ending::Clean);
  // A thread may keep its chunk, and with it the mapping, long after this.
  Claim(false);
}

Result RecordingFile::Start(const History& history, std::size_t chunk_count, std::size_t journal_bytes) {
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
    m_journal = static_cast<Record*>(m_memory.get()) + journal_offset / sizeof(Record);
    Checkpoint(history);
  }
  return m_replacement.Commit(Replacement::Old::KeepAsPrevious);
}

std::shared_ptr<Chunk> RecordingFile::RingMemory() const {
  return {m_memory, reinterpret_cast<Chunk*>(static_cast<char*>(m_memory.get()) + RecordingHeader::kBytes)};
}

// The new checkpoint never overlaps the one in force, so a crash at any point leaves a whole one.
bool RecordingFile::Checkpoint(const History& history) {
  const std::string bytes = EncodeHistory(history);
  const bool fits_in_front =
      m_current->checkpoint_bytes == 0 || m_mapped_bytes + bytes.size() <= m_current->checkpoint_offset;
  const std::uint64_t offset =
      fits_in_front ? m_mapped_bytes : m_current->checkpoint_offset + m_current->checkpoint_bytes;
  os::File& file = *m_replacement.NewFile();
  file.Write(offset, bytes);
  if (file.Error()) {
    MarkEnding(Ending::WriteFailed);
    return false;
  }
  const std::uint64_t generation = m_header->generation.load() + 1;
  m_current = &m_header->generations[generation % 2];
  m_current->checkpoint_offset = offset;
  m_current->checkpoint_bytes = bytes.size();
  m_current->journal_used.store(0);
  m_header->generation.store(generation);
  m_used = 0;
  return true;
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
