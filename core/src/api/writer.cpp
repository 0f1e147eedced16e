// Each thread's place in the ring, and the records that are too long for the inline path.
#include "api/writer.hpp"

#include <statescope/frame.hpp>

#include "api/reasons.hpp"
#include "api/session.hpp"

namespace statescope::detail {
namespace {

// This chunk is always full, so a thread that points at it takes the slow path, as for its first record.
Chunk g_no_chunk;

// Keeps the chunk's memory alive, in case its Context ends before the thread does.
thread_local std::shared_ptr<Chunk>* t_claim = nullptr;
thread_local bool t_exiting = false;

}  // namespace

#ifdef _WIN32
static thread_local Chunk* t_chunk = &g_no_chunk;
Chunk* ThreadChunk() noexcept { return t_chunk; }
#else
__thread Chunk* t_chunk = &g_no_chunk;
#endif

namespace {

void OnThreadExit(void* data) {
  const Lock lock = LockRuntime();
  const std::unique_ptr<std::shared_ptr<Chunk>> claim(static_cast<std::shared_ptr<Chunk>*>(data));
  if (*claim) (*claim)->released = 1;
  if (t_claim != data) return;
  t_chunk = &g_no_chunk;
  t_claim = nullptr;
  t_exiting = true;
}

STATESCOPE_INLINE bool TryWrite(const Record& record) {
  Chunk& chunk = *t_chunk;
  const std::uint32_t used = chunk.used.load(std::memory_order_relaxed);
  const std::uint64_t end = std::uint64_t{used} + record.Slots();
  if (end > chunk.Limit()) return false;
  record.WriteAt(chunk.records + used);
  chunk.used.store(static_cast<std::uint32_t>(end), std::memory_order_release);
  return true;
}

STATESCOPE_COLD void WriteToNewChunk(const Record& record) {
  const LockedSession session;
  LiveReplica& replica = session->replica;
  replica.sinks.CheckFile();
  ReleaseThreadChunk();
  if (!t_exiting) {
    if (t_claim == nullptr) {
      t_claim = new std::shared_ptr<Chunk>;
      os::AtThreadExit(OnThreadExit, t_claim);
    }
    *t_claim = replica.ring.Claim();
    if (!*t_claim) {
      os::NoticeThreadExits();
      replica.Drain();
      *t_claim = replica.ring.Claim();
    }
    if (*t_claim) t_chunk = t_claim->get();
    if (TryWrite(record)) return;
  }
  // The thread is ending, or there are more threads than chunks.
  replica.Drain();
  if (replica.Find(record.stamp) != nullptr) replica.Commit(record);
}

void WriteWhileAside(const Record& record) {
  if (t_claim != nullptr && *t_claim) t_chunk = t_claim->get();
  if (!TryWrite(record)) WriteToNewChunk(record);
  if (HoldsReasons() || IsUnrecorded()) PutChunkAside();
}

STATESCOPE_OUT_OF_LINE void WriteWithReasons(Record record) {
  const std::string_view reason = reasons::TakeFor(record);
  if (!reason.empty()) record.tail = Cut(reason);
  WriteWhileAside(record);
}

}  // namespace

void WriteRecord(const Record& record) {
  if (TryWrite(record) || IsUnrecorded()) return;
  if (HoldsReasons()) {
    WriteWithReasons(record);
  } else {
    WriteToNewChunk(record);
  }
}

void ReleaseThreadChunk() {
  t_chunk = &g_no_chunk;
  if (t_claim != nullptr && *t_claim) std::exchange(*t_claim, nullptr)->released = 1;
}

void PutChunkAside() { t_chunk = &g_no_chunk; }

void TakeChunkBack() {
  if (t_claim != nullptr && *t_claim && !HoldsReasons()) t_chunk = t_claim->get();
}

void WriteEnd(Stamp stamp) {
  const Record end = Record::Of(RecordKind::End, stamp);
  if (IsUnrecorded()) {
    WriteWhileAside(end);
  } else {
    WriteRecord(end);
  }
}

void WriteWithText(Stamp stamp, std::uint64_t payload, Text text) noexcept {
  const auto head = static_cast<std::uint32_t>(payload);
  if (text.size() > kMaxTextBytes || !TryWrite({stamp, head, {text.data(), text.size()}}))
    WriteRecord({stamp, head, View(text)});
}

WatchRecord::WatchRecord(Stamp stamp, Text name, ValueKind kind, std::uint64_t bits, Text text) {
  std::memcpy(tail, &bits, sizeof bits);
  const std::size_t name_size = View(name).copy(tail + sizeof bits, kMaxTextBytes);
  const std::size_t text_size = View(text).copy(tail + sizeof bits + name_size, kMaxTextBytes);
  const auto argument = static_cast<std::uint32_t>(name_size << 8 | static_cast<std::size_t>(kind));
  view = Record::Of(RecordKind::Watch, stamp, argument, {tail, sizeof bits + name_size + text_size});
}

WatchRecord::WatchRecord(Stamp stamp, Text text, const WatchedValue& link, bool hears_of_update)
    : WatchRecord(stamp, text, link.kind, link.bits, link.text) {
  const auto argument = static_cast<std::uint32_t>(View(text).size()) | (hears_of_update ? kHearsOfUpdate : 0);
  view = Record::Of(RecordKind::LinkedNote, stamp, argument, view.tail);
}

void Handle::NoteLink(Text text, const WatchedValue& link, bool hears_of_update) noexcept {
  WriteRecord(WatchRecord(NoteStamp(), text, link, hears_of_update).view);
}

void WriteValue(Stamp stamp, Text name, ValueKind kind, std::uint64_t bits, Text text) noexcept {
  WriteRecord(WatchRecord(stamp, name, kind, bits, text).view);
}

void WritePosition(Stamp stamp, float x, float y, float height) noexcept {
  Chunk& chunk = *t_chunk;
  const std::uint32_t used = chunk.used.load(std::memory_order_relaxed);
  if (STATESCOPE_RARELY(std::uint64_t{used} + 2 > chunk.Limit()))
    return WriteRecord(Record::Of(RecordKind::Position, stamp, 0, TailOf(Point{x, y, height})));
  // The slots are made in registers. Copying a Point that has only just been stored would stall the processor.
  const auto bits = [](float number) { return std::uint64_t{BitCast<std::uint32_t>(number)}; };
  chunk.records[used] = {stamp, Payload(RecordKind::Position, 0) | std::uint64_t{sizeof(Point)} << 32};
  chunk.records[used + 1] = {bits(x) | bits(y) << 32, bits(height)};
  chunk.used.store(used + 2, std::memory_order_release);
}

void WriteParent(Stamp stamp, Stamp parent) noexcept {
  const MachineKey key = KeyOf(parent);
  WriteRecord(Record::Of(RecordKind::Parent, stamp, 0, {reinterpret_cast<const char*>(&key), sizeof key}));
}

}  // namespace statescope::detail
