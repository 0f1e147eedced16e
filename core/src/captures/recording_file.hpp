// The file behind RecordTo. Ring and journal are mapped memory, so the OS keeps them whatever happens to the game.
#pragma once

#include <algorithm>

#include "captures/format.hpp"
#include "captures/replacement.hpp"
#include "history/history.hpp"
#include "history/record_view.hpp"

namespace statescope::detail {

class RecordingFile {
 public:
  explicit RecordingFile(std::string_view path) : m_path(path), m_replacement(path) {}
  RecordingFile(const RecordingFile&) = delete;
  RecordingFile& operator=(const RecordingFile&) = delete;
  ~RecordingFile();

  Result Start(const History& history, std::size_t chunk_count, std::size_t journal_bytes);
  std::shared_ptr<Chunk> RingMemory() const;

  // Call before indexing the record: a full journal is emptied by saving `history`. False once writing has failed.
  bool Append(const RecordView& record, const History& history) {
    if (m_used + record.Slots() > m_header->journal_slots && !Checkpoint(history)) return false;
    record.WriteAt(m_journal + m_used);
    m_used += record.Slots();
    m_current->journal_used.store(m_used, std::memory_order_release);
    return true;
  }
  // The same for records with no tail that `history` already has.
  bool AppendIndexed(const Record* begin, const Record* end, const History& history) {
    const auto count = static_cast<std::uint64_t>(end - begin);
    if (m_used + count > m_header->journal_slots) return Checkpoint(history);
    std::copy(begin, end, m_journal + m_used);
    m_used += count;
    m_current->journal_used.store(m_used, std::memory_order_release);
    return true;
  }
  bool IsNearlyFull() const { return m_used > m_header->journal_slots / 8 * 7; }
  bool Checkpoint(const History& history);

  // Tells readers that the game runs, and keeps other games from taking the file.
  void Claim(bool claimed) { m_replacement.NewFile()->Claim(claimed); }
  void MarkEnding(Ending ending);
  std::string Fault();

 private:
  std::string m_path;
  Replacement m_replacement;
  std::shared_ptr<void> m_memory;
  std::size_t m_mapped_bytes = 0;
  RecordingHeader* m_header = nullptr;
  RecordingHeader::Generation* m_current = nullptr;
  Record* m_journal = nullptr;
  std::uint64_t m_used = 0;
  std::uint64_t m_process = os::ProcessId();
};

}  // namespace statescope::detail
