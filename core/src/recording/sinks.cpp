#include "recording/sinks.hpp"

#include "base/warnings.hpp"
#include "recording/live_replica.hpp"

namespace statescope::detail {

void Sinks::Send(const RingSlot* begin, const RingSlot* end) {
  for (LogSink* sink : m_sinks) sink->Append(begin, end);
  DropFileIfFailed();
}

void Sinks::Remove(LogSink& sink) { m_sinks.erase(std::remove(m_sinks.begin(), m_sinks.end(), &sink), m_sinks.end()); }

Result Sinks::RecordTo(std::string_view path) {
  if (!os::kHasMappedFiles)
    return {false, std::string(path) + ": this platform has no mapped files to outlast a crash; use SaveCapture"};
  CheckFile();
  const bool is_same_path = m_file && m_file->IsAt(path);
  if (is_same_path && m_file->IsInPlace()) return {true, {}};
  m_replica.Drain();
  auto file = std::make_unique<RecordingFile>(path, m_replica.history);
  Result result = file->Start(m_replica.ring.ChunkCount());
  if (!result) return result;
  if (std::unique_ptr<RecordingFile> old = UseFile(std::move(file)); old && !is_same_path)
    RecordingFile::Finish(std::move(old), Ending::Moved);
  m_file_fault.clear();
  return result;
}

std::unique_ptr<RecordingFile> Sinks::UseFile(std::unique_ptr<RecordingFile> file) {
  if (!m_file && !file) return nullptr;
  if (m_file) Remove(*m_file);
  m_file.swap(file);
  if (m_file) Add(*m_file);
  m_replica.ring.UseMemory(m_file ? m_file->RingMemory() : nullptr);
  // The log's open block is resident memory too, so it counts against the budget.
  const auto bytes = [](const RecordingFile* of) {
    return static_cast<std::ptrdiff_t>(of != nullptr ? of->OpenBlockBytes() : 0);
  };
  m_replica.history.store.Charge(bytes(m_file.get()) - bytes(file.get()));
  return file;
}

void Sinks::CheckFile() {
  if (m_file) m_file->CheckSeal();
  DropFileIfFailed();
}

void Sinks::DropFileIfFailed() {
  if (!m_file || !m_file->HasFailed()) return;
  // If the file was overwritten, the records that were waiting in the ring are lost with it.
  m_replica.history.is_partial |= m_file->WasOverwritten();
  m_file_fault = m_file->Fault();
  Warn(m_file_fault);
  UseFile(nullptr);
}

void Sinks::FrameStarted(std::uint64_t frame) {
  constexpr std::uint64_t kFramesPerLook = 256;
  if (m_file) m_file->FrameStarted();
  DropFileIfFailed();
  if (!m_file || frame % kFramesPerLook != 0) return;
  if (const std::string fault = m_file->CheckStillThere(); !fault.empty()) Warn(m_file_fault = fault);
}

}  // namespace statescope::detail
