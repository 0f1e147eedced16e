// The file behind RecordTo. Ring and journal are mapped memory, so the OS keeps them whatever happens to the game.
#pragma once

#include <algorithm>
#include <optional>

#include "captures/event_encoder.hpp"
#include "captures/replacement.hpp"
#include "history/journal_sink.hpp"

namespace statescope::detail {

class RecordingFile final : public JournalSink {
 public:
  RecordingFile(std::string_view path, const History& history)
      : m_path(path), m_replacement(path), m_history(history) {}
  RecordingFile(const RecordingFile&) = delete;
  RecordingFile& operator=(const RecordingFile&) = delete;
  ~RecordingFile();

  Result Start(std::size_t chunk_count, std::size_t journal_bytes);
  std::shared_ptr<Chunk> RingMemory() const;

  void Append(const Record* begin, const Record* end) override;
  // Writes a little of the next checkpoint, so that it is done before the journal is full and no frame waits long.
  void FrameStarted();

  // Tells readers that the game runs, and keeps other games from taking the file.
  void Claim(bool claimed) { m_replacement.NewFile()->Claim(claimed); }
  void MarkEnding(Ending ending);
  bool HasFailed() const { return m_failed; }
  std::string Fault();

 private:
  // A checkpoint that is not yet in force: History as it was when this began, and the records since.
  struct Draft {
    EventEncoder events;
    std::uint64_t offset;
    std::uint64_t records_from;  // The first slot of the journal that it lacks.
    std::uint64_t bytes = 0;
  };

  // Saves History at once, and empties the journal.
  void Checkpoint();
  // Begins a draft if there is none, and writes that share of it.
  void WriteDraft(double share, bool may_go_in_front = true);
  void CommitDraft();

  std::string m_path;
  Replacement m_replacement;
  const History& m_history;
  std::shared_ptr<void> m_memory;
  std::size_t m_mapped_bytes = 0;
  RecordingHeader* m_header = nullptr;
  RecordingHeader::Generation* m_current = nullptr;
  Record* m_journal = nullptr;
  std::uint64_t m_used = 0;
  std::uint64_t m_used_by_last_frame = 0;
  std::optional<Draft> m_draft;
  bool m_failed = false;
  std::uint64_t m_process = os::ProcessId();
};

}  // namespace statescope::detail
