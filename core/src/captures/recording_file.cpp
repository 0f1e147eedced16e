#include "captures/recording_file.hpp"

#include <chrono>
#include <cstddef>
#include <set>

#include "base/strings.hpp"
#include "captures/checkpoint.hpp"
#include "captures/save.hpp"

namespace statescope::detail {
namespace {

constexpr std::uint64_t kLongestLog = 64 << 20;

// Whether that is a recording which its game never finished, in any version of the format.
bool IsCrashFile(const std::filesystem::path& path) {
  const std::string header = os::File(path, os::File::Mode::Read).Read(0, sizeof(RecordingHeader));
  ByteReader in(header);
  const bool is_capture = in.Raw(kMagic.size()) == kMagic;
  in.Raw(4);
  const bool is_recording = in.Fixed(4) != static_cast<std::uint32_t>(Layout::Saved);
  in.Raw(offsetof(RecordingHeader, ending) - kFileHeaderBytes);
  return is_capture && is_recording && in.Fixed(8) == static_cast<std::uint64_t>(Ending::Abrupt) && !in.Failed();
}

// A process starts a recording for each of its Contexts. Only its first may push a crash file out of ".previous", so
// that one more start of the game never destroys the record of a crash.
Replacement::Old FateOfOldRecording(const std::filesystem::path& path) {
  static auto* const recorded_to = new std::set<std::filesystem::path>;
  const bool is_first = recorded_to->insert(path).second;
  const bool spares_a_crash = !is_first && IsCrashFile(PreviousPath(path)) && !IsCrashFile(path);
  return spares_a_crash ? Replacement::Old::Discard : Replacement::Old::KeepAsPrevious;
}

}  // namespace

Result RecordingFile::Start(std::size_t chunk_count) {
  const std::size_t open_block = RecordingHeader::kBytes + chunk_count * sizeof(Chunk);
  m_mapped_bytes = open_block + OpenBlockBytes();
  if (os::File* const file = m_replacement.NewFile()) m_memory = file->MapNew(m_mapped_bytes);
  if (m_memory) {
    // The claim tells readers that the game is running, and keeps other games from taking the file.
    m_replacement.NewFile()->Claim(true);
    m_header = static_cast<RecordingHeader*>(m_memory.get());
    FileHeader(Layout::Log).copy(m_header->file_header, kFileHeaderBytes);
    m_header->chunk_count = chunk_count;
    m_header->open_block_slots = OpenBlockBytes() / sizeof(RingSlot);
    m_seal = static_cast<std::uint64_t>(std::chrono::system_clock::now().time_since_epoch().count());
    m_mapped_seal = new (static_cast<char*>(m_memory.get()) + kSealOffset) std::atomic<std::uint64_t>(m_seal);
    m_current = &m_header->generations[0];
    m_log = {static_cast<char*>(m_memory.get()) + open_block, BlockBytes()};
    WriteDraft(UINT64_MAX);
  }
  return m_replacement.Commit(FateOfOldRecording(m_replacement.Target()));
}

std::shared_ptr<Chunk> RecordingFile::RingMemory() const {
  return {m_memory, reinterpret_cast<Chunk*>(static_cast<char*>(m_memory.get()) + RecordingHeader::kBytes)};
}

void RecordingFile::CheckSeal() {
  if (m_was_overwritten) return;
  // The seal changes at each check, so that even an earlier copy of this same recording fails to match.
  if (m_mapped_seal->load(std::memory_order_relaxed) == m_seal)
    return m_mapped_seal->store(++m_seal, std::memory_order_relaxed);
  GiveUp();
}

void RecordingFile::GiveUp() {
  m_failed = m_was_overwritten = true;
  Disown();
  m_replacement.NewFile()->Claim(false);
}

std::size_t RecordingFile::BlockBytes() const {
  return std::min(m_history.store.Budget() / 16, LogWriter::kLargestBlock) / sizeof(RingSlot) * sizeof(RingSlot);
}

// The log may grow as large as the checkpoint. Checkpoints then cost no more than the log, and the file stays bounded.
std::uint64_t RecordingFile::LongestLog() const {
  return std::min(std::max<std::uint64_t>(m_current->bytes - m_log_bytes, m_history.store.Budget() / 2), kLongestLog);
}

std::uint64_t RecordingFile::LogDuringDraft() const {
  return std::min<std::uint64_t>(m_history.store.Budget() / 8, kLongestLog / 4);
}

void RecordingFile::Append(const RingSlot* begin, const RingSlot* end) {
  CheckSeal();
  bool has_closed_a_block = false;
  while (begin < end && !m_failed) {
    begin = m_log.Add(begin, end);
    m_current->open_bytes.store(m_log.Bytes().size(), std::memory_order_release);
    if (!m_log.IsFull()) break;
    CloseBlock();
    has_closed_a_block = true;
  }
  // Drafts are usually written as frames start. A game with huge frames, or with none, needs it done here.
  if (has_closed_a_block && (m_draft || m_log_bytes > LongestLog() + LogDuringDraft())) WriteDraft(0);
}

void RecordingFile::FrameStarted() {
  CheckSeal();
  // A new draft encodes the tables, which is enough work for one frame, so it writes nothing more until the next.
  if (m_draft || (!m_failed && m_log_bytes > LongestLog())) WriteDraft(m_draft ? LogWriter::kLargestBlock : 0);
}

void RecordingFile::CloseBlock() {
  if (m_log.Bytes().empty()) return;
  const std::string section = SectionHeader(tag::kLog, m_log.Bytes()).append(m_log.Bytes());
  Write(m_current->offset + m_current->bytes, section);
  if (m_failed) return;
  m_log.BeginBlock();
  m_log_bytes += section.size();
  PutInForce(m_current->offset, m_current->bytes + section.size());
  if (!m_draft) return;
  m_draft->log_bytes += section.size();
  AppendToDraft(section);
}

void RecordingFile::WriteDraft(std::uint64_t least_bytes) {
  SectionWriter out;
  if (m_draft && m_draft->checkpoint->IsStale()) {
    // Start again and write it all at once, since another slow draft might go stale as well.
    m_draft.reset();
    least_bytes = UINT64_MAX;
  }
  for (std::uint64_t written = 0; !m_failed; written += Checkpoint::kPieceBytes) {
    if (!m_draft) BeginDraft();
    if (!m_draft) continue;
    Draft& draft = *m_draft;
    const std::uint64_t due = draft.log_bytes >= LogDuringDraft()
                                  ? UINT64_MAX
                                  : draft.checkpoint->Bytes() * draft.log_bytes / LogDuringDraft();
    const std::uint64_t wanted = std::max(least_bytes - std::min(least_bytes, written),
                                          due - std::min(due, draft.bytes - draft.table_bytes - draft.log_bytes));
    const bool is_whole = draft.checkpoint->Write(
        static_cast<std::size_t>(std::min<std::uint64_t>(wanted, Checkpoint::kPieceBytes)), out);
    if (is_whole) out.Item(tag::kEnd);
    AppendToDraft(out.Take());
    if (!m_draft || m_failed) continue;
    if (is_whole) {
      m_log_bytes = draft.log_bytes;
      m_may_go_in_front = true;
      PutInForce(draft.offset, draft.bytes);
      return m_draft.reset();
    }
    if (wanted <= Checkpoint::kPieceBytes) return;
  }
}

// A draft never overlaps the sections in force. If it goes after them, it leaves room for their log to grow.
void RecordingFile::BeginDraft() {
  CloseBlock();
  const std::uint64_t most_log_bytes = LogDuringDraft() + 2 * OpenBlockBytes() + sizeof(Chunk);
  const std::uint64_t likely_bytes = m_current->bytes - m_log_bytes + m_log_bytes / 4;
  const bool fits_in_front = m_mapped_bytes + likely_bytes + most_log_bytes <= m_current->offset;
  const bool goes_in_front = m_current->bytes == 0 || (m_may_go_in_front && fits_in_front);
  m_draft.emplace(Draft{goes_in_front ? m_mapped_bytes : m_current->offset + m_current->bytes + most_log_bytes});
  SectionWriter out([this](const std::string& section) {
    if (m_draft) AppendToDraft(section);
  });
  Checkpoint checkpoint(m_history, out);
  out.Close();
  if (!m_draft) return;
  m_draft->checkpoint.emplace(std::move(checkpoint));
  m_draft->table_bytes = m_draft->bytes;
}

void RecordingFile::AppendToDraft(const std::string& bytes) {
  const std::uint64_t end = m_draft->offset + m_draft->bytes;
  if (m_draft->offset < m_current->offset && end + bytes.size() > m_current->offset) {
    m_may_go_in_front = false;
    return m_draft.reset();
  }
  Write(end, bytes);
  m_draft->bytes += bytes.size();
}

void RecordingFile::Write(std::uint64_t offset, const std::string& bytes) {
  CheckSeal();
  CheckSize();
  if (m_failed) return;
  os::File& file = *m_replacement.NewFile();
  file.Write(offset, bytes);
  m_failed = static_cast<bool>(file.Error());
  if (m_failed) MarkEnding(Ending::WriteFailed);
}

// Truncating the file beyond the mapped part leaves the seal intact, but loses sections that are in force.
void RecordingFile::CheckSize() {
  if (!m_failed && m_replacement.NewFile()->Size() < m_current->offset + m_current->bytes) GiveUp();
}

void RecordingFile::PutInForce(std::uint64_t offset, std::uint64_t bytes) {
  const std::uint64_t generation =
      m_header->generation.load() + 1 + (offset != m_current->offset ? RecordingHeader::kNewCheckpoint : 0);
  m_current = &m_header->generations[generation % 2];
  m_current->offset = offset;
  m_current->bytes = bytes;
  m_current->open_bytes.store(m_log.Bytes().size());
  m_header->generation.store(generation);
}

void RecordingFile::MarkEnding(Ending ending) {
  m_header->ending.store(static_cast<std::uint64_t>(ending));
  // Give up the claim now, since a thread may keep its chunk, and with it the mapping, long after this.
  m_replacement.NewFile()->Claim(false);
}

std::string RecordingFile::Path() const { return os::Utf8FromPath(m_replacement.Target()); }

bool RecordingFile::IsAt(std::string_view path) const {
  std::error_code ignored;
  return ResolvedPath(path, ignored) == m_replacement.Target();
}

bool RecordingFile::IsInPlace() {
  return os::File(m_replacement.Target(), os::File::Mode::Read).Identity() == m_replacement.NewFile()->Identity();
}

std::string RecordingFile::CheckStillThere() {
  CheckSize();
  if (m_is_missed || IsInPlace()) return {};
  m_is_missed = true;
  return m_path + " was deleted or replaced; it is written again at exit, but a crash would leave nothing";
}

void RecordingFile::Finish(std::unique_ptr<RecordingFile> file, Ending ending) {
  const bool was_in_place = file->IsInPlace();
  const os::File::Id identity = file->m_replacement.NewFile()->Identity();
  file->MarkEnding(ending);
  CaptureWriter writer(file->Path());
  writer.Write(file->m_history, ending);
  file.reset();  // Windows cannot replace a file that is mapped.
  // If this fails, the recording is still whole, only larger.
  const Result result = writer.CommitOver(identity);
  if (!result && !was_in_place) Warn("the recording was deleted, and could not be written again: " + result.message());
}

void RecordingFile::Discard(std::unique_ptr<RecordingFile> file) {
  const std::filesystem::path path = file->IsInPlace() ? file->m_replacement.Target() : "";
  file->MarkEnding(Ending::Moved);
  file.reset();
  std::error_code ignored;
  std::filesystem::remove(path, ignored);
}

std::string RecordingFile::Fault() {
  const std::string cause = m_was_overwritten ? "another program has truncated or overwritten it"
                                              : m_replacement.NewFile()->Error().message();
  return m_path + ": " + cause + "; recording to it has stopped";
}

}  // namespace statescope::detail
