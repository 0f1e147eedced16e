#include "reading/open.hpp"

#include "base/os.hpp"
#include "base/strings.hpp"
#include "indexing/lanes.hpp"
#include "reading/decode.hpp"

namespace statescope::detail {
namespace {

namespace fs = std::filesystem;

// Returns why this build cannot read a file that starts with these bytes, or an empty string.
std::string CheckHeader(std::string_view bytes) {
  if (bytes.empty()) return "the file is empty";
  if (bytes.substr(0, kMagic.size()) != kMagic.substr(0, bytes.size())) return "not a Statescope capture";
  ByteReader in(bytes);
  in.Raw(kMagic.size());
  const std::uint64_t version = in.Fixed(4);
  const std::uint64_t layout = in.Fixed(4);
  if (in.Failed()) return "the file is cut off inside its header";
  if (version > kFormatVersion) {
    return "format " + std::to_string(version) + " is newer than this build reads (" + std::to_string(kFormatVersion) +
           "); update Statescope";
  }
  return version == 0 || layout > static_cast<std::uint32_t>(Layout::Log) ? "the file's header is damaged" : "";
}

Layout LayoutOf(std::string_view bytes) {
  ByteReader in(bytes);
  in.Raw(kMagic.size() + 4);
  return static_cast<Layout>(in.Fixed(4));
}

struct RecordingParts {
  std::uint64_t chunk_count = 0;
  std::uint64_t open_slots = 0;
  std::uint64_t ending = 0;
  std::uint64_t generation = 0;
  std::uint64_t checkpoint_offset = 0;
  std::uint64_t checkpoint_bytes = 0;
  std::uint64_t open_used = 0;
};

RecordingParts ReadParts(std::string_view bytes) {
  ByteReader in(bytes);
  in.Raw(kFileHeaderBytes);
  RecordingParts parts{in.Fixed(8), in.Fixed(8), in.Fixed(8), in.Fixed(8)};
  in.Raw(parts.generation % 2 * sizeof(RecordingHeader::Generation));
  parts.checkpoint_offset = in.Fixed(8);
  parts.checkpoint_bytes = in.Fixed(8);
  parts.open_used = in.Fixed(8);
  return parts;
}

std::string_view Slice(std::string_view bytes, std::uint64_t offset, std::uint64_t size) {
  return offset < bytes.size() ? bytes.substr(offset, std::min<std::uint64_t>(size, bytes.size())) : std::string_view();
}

// Returns the records of each chunk that were never drained, with the chunks in the order that they were claimed. A
// half-written record is left out.
std::vector<std::vector<RingSlot>> UnindexedChunks(std::string_view ring) {
  std::multimap<std::uint64_t, std::string_view> by_claim;
  for (; ring.size() >= sizeof(Chunk); ring.remove_prefix(sizeof(Chunk))) {
    ByteReader in(ring);
    const std::uint64_t used = std::min<std::uint64_t>(in.Fixed(4), Chunk::kCapacity);
    in.Raw(4);
    const std::uint64_t drained = in.Fixed(8);
    const std::uint64_t order = in.Fixed(8);
    in.Raw(8);
    if (drained < used)
      by_claim.emplace(order, Slice(in.Rest(), drained * sizeof(RingSlot), (used - drained) * sizeof(RingSlot)));
  }
  std::vector<std::vector<RingSlot>> chunks;
  for (const auto& [order, bytes] : by_claim) {
    std::vector<RingSlot> slots = AlignedSlots(bytes);
    std::size_t whole = 0;
    ForEachRecord(slots.data(), slots.data() + slots.size(), [&](const Record& record) { whole += record.Slots(); });
    slots.resize(whole);
    if (whole != 0) chunks.push_back(std::move(slots));
  }
  return chunks;
}

// Applies the records that were still in the ring, which are those of the last frame. Each machine numbers its records,
// so any that were already indexed can be recognised.
void ReplayRing(std::string_view ring, ReadReplica& replica) {
  const auto machine_of = [&](const Record& record) {
    MachineLog* const machine = replica.history.machines.ByKey(KeyOf(record.stamp));
    return machine != nullptr && record.IsCounted() && !IsFromThePast(*machine, record.stamp) ? machine : nullptr;
  };
  std::vector<std::vector<RingSlot>> chunks = UnindexedChunks(ring);
  std::vector<Lane> lanes;
  // The log leaves out watches that changed nothing, so a machine's numbering may have advanced past its last logged
  // record.
  std::unordered_map<MachineLog*, std::uint32_t> skipped;
  for (std::vector<RingSlot>& slots : chunks) {
    lanes.push_back({slots.data(), slots.data() + slots.size(), slots.data() + slots.size()});
    ForEachRecord(lanes.back().next, lanes.back().end, [&](const Record& record) {
      MachineLog* const machine = machine_of(record);
      if (machine == nullptr) return;
      std::uint32_t& least = skipped.emplace(machine, kSequenceMask).first->second;
      least = std::min(least, RecordsAhead(*machine, record.stamp));
    });
  }
  for (const auto& [machine, count] : skipped)
    machine->status.sequence = (machine->status.sequence + count) & kSequenceMask;

  MergeLanes(lanes, replica.history, [&](Lane& lane, bool stalled) {
    for (; lane.next < lane.end; stalled = false) {
      const Record record = Record::At(lane.next);
      if (record.IsCounted()) replica.early_copies.WakeIfDormant(record);
      MachineLog* const machine = stalled ? nullptr : machine_of(record);
      if (machine != nullptr && IsEarly(*machine, record.stamp)) return;
      if (machine != nullptr) replica.Apply(record);
      lane.next += record.Slots();
    }
  });
}

// A file that is cut off may have lost records that came before the mapped ones. Those can be used only if they still
// follow on from what was read.
bool BeginsWithFrame(std::string_view section, std::string_view records, std::uint64_t frame) {
  std::optional<std::uint64_t> first;
  ForEachRecordIn(section, records, [&](const Record& record) {
    if (!first && record.Kind() == RecordKind::Frame) first = ByteReader(record.tail).Fixed(8);
  });
  return first == frame;
}

// Returns why an undamaged file lacks a part of its run, or an empty string if it has all of it.
std::string WhyPartial(const History& history, Ending ending) {
  const std::string unrecorded = "the run went on unrecorded from frame " + std::to_string(history.Frame());
  if (ending == Ending::WriteFailed) return unrecorded + ", since the file could not be written";
  if (ending == Ending::Moved) return "the rest of the run was recorded to another file";
  return history.is_partial ? "a part of the run was not recorded" : "";
}

Capture Parse(std::string_view bytes, bool trust_ring) {
  Capture capture{nullptr, CheckHeader(bytes)};
  if (!capture.fault.empty()) return capture;
  const Layout layout = LayoutOf(bytes);
  const bool is_recording = layout != Layout::Saved;
  const RecordingParts parts = ReadParts(bytes);
  const std::string_view sections =
      is_recording ? Slice(bytes, parts.checkpoint_offset, parts.checkpoint_bytes) : bytes.substr(kFileHeaderBytes);

  const auto replica = std::make_shared<ReadReplica>();
  Decoder decoder(*replica);
  capture.fault = DecodeFile(sections, layout, decoder);
  if (is_recording && sections.empty()) capture.fault = "the file is cut off before its history";
  if (!decoder.IsUsable()) return capture;

  capture.ending = decoder.StatedEnding();
  if (is_recording)
    capture.ending =
        parts.ending <= static_cast<std::uint64_t>(Ending::Moved) ? static_cast<Ending>(parts.ending) : Ending::Abrupt;
  if (is_recording && decoder.HasTables()) {
    const std::size_t unit = layout == Layout::Log ? 1 : sizeof(RingSlot);
    if (parts.chunk_count > bytes.size() / sizeof(Chunk) || parts.open_used > bytes.size() ||
        parts.open_used * unit / sizeof(RingSlot) > parts.open_slots) {
      capture.fault = "the file's header is damaged";
    } else {
      const std::string_view ring = Slice(bytes, RecordingHeader::kBytes, parts.chunk_count * sizeof(Chunk));
      const std::string_view records = Slice(bytes, RecordingHeader::kBytes + ring.size(), parts.open_used * unit);
      const std::string_view section = layout == Layout::Log ? tag::kLog : tag::kRecords;
      if (capture.fault.empty() || BeginsWithFrame(section, records, replica->history.Frame() + 1)) {
        if (replica->ApplyRecords(section, records) && trust_ring) ReplayRing(ring, *replica);
        if (!capture.fault.empty())
          capture.fault = "the end of the file is cut off or damaged, so some earlier events may be missing";
      }
    }
  }
  if (capture.fault.empty()) capture.fault = WhyPartial(replica->history, capture.ending);
  replica->history.is_partial = !capture.fault.empty();
  replica->Conclude();

  capture.history = {replica, &replica->history};
  return capture;
}

Capture Read(const fs::path& path) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (status.type() == fs::file_type::not_found) return {nullptr, "no such file"};
  if (fs::is_directory(status)) return {nullptr, "this is a folder, not a capture"};
  if (error) return {nullptr, error.message()};
  if (!fs::is_regular_file(status)) return {nullptr, "not a regular file"};

  os::File file(path, os::File::Mode::Read);
  // A running game may make a new checkpoint while we read.
  constexpr int kAttempts = 20;
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    const bool running = file.IsClaimed();
    const std::string before = file.Read(0, sizeof(RecordingHeader));
    const std::uint64_t size = file.Size();
    if (file.Error()) break;
    if (std::string fault = CheckHeader(before); !fault.empty()) return {nullptr, std::move(fault)};
    if (size > kMaxFileBytes) return {nullptr, "the file has " + Counted(size, "byte") + ", and the limit is 1 GiB"};
    // The mapped part changes all the time, so it is read first and alone. The sections stay as they are for as long as
    // their checkpoint is in force.
    const RecordingParts parts = LayoutOf(before) != Layout::Saved ? ReadParts(before) : RecordingParts();
    const std::uint64_t mapped =
        RecordingHeader::kBytes + parts.chunk_count * sizeof(Chunk) + parts.open_slots * sizeof(RingSlot);
    std::string bytes = file.Read(0, static_cast<std::size_t>(parts.chunk_count != 0 ? std::min(mapped, size) : size));
    const std::string after = file.Read(0, sizeof(RecordingHeader));
    if (parts.chunk_count != 0 && parts.generation != ReadParts(after).generation) continue;
    if (bytes.size() < size) bytes += file.Read(bytes.size(), static_cast<std::size_t>(size - bytes.size()));
    if (file.Error()) break;
    const std::uint64_t generations = ReadParts(file.Read(0, sizeof(RecordingHeader))).generation - parts.generation;
    if (parts.chunk_count != 0 &&
        generations >= (LayoutOf(before) == Layout::Log ? RecordingHeader::kNewCheckpoint : 1))
      continue;
    Capture capture = Parse(bytes, before == after);
    if (running && capture.ending == Ending::Abrupt) capture.ending = Ending::Running;
    return capture;
  }
  return {nullptr, file.Error() ? file.Error().message()
                                : "the game rewrites the file faster than it can be read; pause the game"};
}

}  // namespace

Capture ParseCapture(std::string_view bytes) { return Parse(bytes, true); }

Capture OpenCapture(std::string_view path) {
  Capture capture = Read(os::PathFromUtf8(path));
  if (!capture.fault.empty()) capture.fault = std::string(path) + ": " + capture.fault;
  return capture;
}

std::string CaptureVersion(std::string_view path) {
  const fs::path file_path = os::PathFromUtf8(path);
  std::error_code error;
  if (!fs::is_regular_file(file_path, error)) return {};
  os::File file(file_path, os::File::Mode::Read);
  ByteWriter version;
  version.Raw(file.Read(0, sizeof(RecordingHeader))).Number(file.Size()).Number(file.IsClaimed());
  return version.Number(fs::last_write_time(file_path, error).time_since_epoch().count()).Bytes();
}

}  // namespace statescope::detail
