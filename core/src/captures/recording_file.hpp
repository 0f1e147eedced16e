// The file behind RecordTo. It holds a checkpoint, the log of the records since, and the ring.
//
// The ring and the log's open block are mapped memory, so the OS keeps them whatever happens to the game. A block that
// fills is appended to the file. Once the log has grown as large as the checkpoint, a new checkpoint is drafted in
// another part of the file, a little in each frame. One store to the header then puts it in force, so a crash at any
// point leaves a whole capture.
#pragma once

#include <algorithm>
#include <optional>

#include "captures/checkpoint.hpp"
#include "captures/log_writer.hpp"
#include "captures/replacement.hpp"
#include "indexing/log_sink.hpp"

namespace statescope::detail {

class RecordingFile final : public LogSink {
 public:
  RecordingFile(std::string_view path, const History& history)
      : m_path(path), m_replacement(path, MayReplace::CaptureOrItsRemains), m_history(history) {}
  RecordingFile(const RecordingFile&) = delete;
  RecordingFile& operator=(const RecordingFile&) = delete;
  ~RecordingFile() = default;

  Result Start(std::size_t chunk_count);
  std::shared_ptr<Chunk> RingMemory() const;

  void Append(const RingSlot* begin, const RingSlot* end) override;
  // Writes a little of the next checkpoint, if one is due.
  void FrameStarted();

  // Records how the run ended, and replaces the recording with a saved capture, which is smaller.
  static void Finish(std::unique_ptr<RecordingFile> file, Ending ending);
  // Deletes a recording that is not worth keeping, such as the start of a run which is about to begin again.
  static void Discard(std::unique_ptr<RecordingFile> file);
  // Detaches the ring's memory from the file. Call it in a forked child, or when another program has taken the file.
  void Disown() { os::UnshareMapping(m_memory.get(), m_mapped_bytes); }
  // Notices whether another program has truncated the file or written over it. The recording has then failed, and the
  // ring's memory is zeros. Call it before trusting anything in the ring.
  void CheckSeal();
  // Returns a warning the first time that it finds the file deleted or replaced, and otherwise an empty string.
  std::string CheckStillThere();

  // Absolute, and in UTF-8.
  std::string Path() const;
  bool IsAt(std::string_view path) const;
  // Whether the path still leads to this file.
  bool IsInPlace();
  // The mapped memory that it takes, apart from the ring.
  std::size_t OpenBlockBytes() const { return BlockBytes() + LogWriter::kSpareBytes; }
  bool HasFailed() const { return m_failed; }
  bool WasOverwritten() const { return m_was_overwritten; }
  std::string Fault();

 private:
  // A checkpoint that is not yet in force. The blocks of the log that close meanwhile are written here too.
  struct Draft {
    std::uint64_t offset;
    std::optional<Checkpoint> checkpoint{};  // Empty only while its tables are being written.
    std::uint64_t bytes = 0;
    std::uint64_t table_bytes = 0;
    std::uint64_t log_bytes = 0;
  };

  // Stops recording because another program has changed the file, and leaves the file alone.
  void GiveUp();
  void CheckSize();
  void MarkEnding(Ending ending);
  std::size_t BlockBytes() const;
  // How much log makes a new checkpoint due, and how much more may come while that is written.
  std::uint64_t LongestLog() const;
  std::uint64_t LogDuringDraft() const;
  void CloseBlock();
  // Begins a draft if there is none, and writes that many bytes of it, or more if it must catch up with the log.
  void WriteDraft(std::uint64_t least_bytes);
  // Leaves no draft if the tables did not fit where they were begun.
  void BeginDraft();
  // Abandons the draft if the bytes would run into the sections that are in force.
  void AppendToDraft(const std::string& bytes);
  void Write(std::uint64_t offset, const std::string& bytes);
  void PutInForce(std::uint64_t offset, std::uint64_t bytes);

  std::string m_path;
  Replacement m_replacement;
  const History& m_history;
  std::shared_ptr<void> m_memory;
  std::size_t m_mapped_bytes = 0;
  RecordingHeader* m_header = nullptr;
  RecordingHeader::Generation* m_current = nullptr;
  LogWriter m_log;
  std::uint64_t m_log_bytes = 0;  // The size of the log's closed blocks since the checkpoint in force began.
  std::atomic<std::uint64_t>* m_mapped_seal = nullptr;
  std::uint64_t m_seal = 0;
  std::optional<Draft> m_draft;
  bool m_may_go_in_front = true;
  bool m_failed = false;
  bool m_was_overwritten = false;
  bool m_is_missed = false;
};

}  // namespace statescope::detail
