// The constants of the capture format, which docs/capture-format.md describes. This folder writes captures, and
// inspector/reading reads them.
//
// A capture is a header and then sections, each with a tag, a length and a checksum, so that damage loses little. A
// saved capture holds one checkpoint of History. A recording also holds the log of the records since its checkpoint,
// and the ring, so it is whole even if the game crashes. A reader gives those records to the same indexer that the game
// uses, and so gets the same History.
//
// Captures must open in every later release. So no tag or number here may change its meaning: a change of format adds a
// section or a version.
#pragma once

#include <atomic>
#include <cstdint>
#include <string>
#include <string_view>

namespace statescope::detail {

constexpr std::string_view kMagic{"\x89STSCOPE", 8};
constexpr std::uint32_t kFormatVersion = 3;
// RawRecords is how formats 1 and 2 laid out a recording, with its records exactly as they lie in the ring.
enum class Layout : std::uint32_t { Saved = 0, RawRecords = 1, Log = 2 };
constexpr std::size_t kFileHeaderBytes = 16;
constexpr std::size_t kSectionHeaderBytes = 12;

constexpr std::uint64_t kMaxFileBytes = std::uint64_t{1} << 30;

namespace tag {
constexpr std::string_view kTypes = "TYPE";
constexpr std::string_view kStates = "STAT";
constexpr std::string_view kSites = "SITE";
constexpr std::string_view kTraits = "TRAI";
constexpr std::string_view kDeclarations = "DECL";
constexpr std::string_view kChart = "CHRT";
constexpr std::string_view kRun = "RUN ";
constexpr std::string_view kTexts = "TEXT";
constexpr std::string_view kScan = "SCAN";
constexpr std::string_view kNamesakes = "NAME";
constexpr std::string_view kEarlierNames = "WERE";
constexpr std::string_view kRollbacks = "ROLL";
constexpr std::string_view kMachines = "MACH";
constexpr std::string_view kLives = "LIFE";
constexpr std::string_view kSources = "FROM";
constexpr std::string_view kReplaced = "GONE";
constexpr std::string_view kLastStatuses = "LAST";
constexpr std::string_view kProblems = "PROB";
constexpr std::string_view kUnlistedProblems = "MORE";
constexpr std::string_view kRealTime = "REAL";
constexpr std::string_view kRules = "RULE";
constexpr std::string_view kPulse = "PULS";
constexpr std::string_view kPauses = "STIL";
constexpr std::string_view kMuted = "MUTE";
constexpr std::string_view kProgram = "PROG";
constexpr std::string_view kPartial = "PART";
constexpr std::string_view kConditions = "COND";
constexpr std::string_view kOperandTexts = "CTXT";
constexpr std::string_view kConditionLogs = "CLOG";
constexpr std::string_view kBlocks = "BLKS";
constexpr std::string_view kScene = "SCEN";
constexpr std::string_view kDescriptions = "DESC";
constexpr std::string_view kBookmark = "MARK";
constexpr std::string_view kPositions = "POSN";
constexpr std::string_view kPicture = "PICT";
constexpr std::string_view kLog = "LOG ";
constexpr std::string_view kEnd = "END ";
// Only formats 1 and 2 write these.
constexpr std::string_view kEvents = "EVNT";
constexpr std::string_view kChecks = "CEVT";
constexpr std::string_view kRecords = "RECS";
}  // namespace tag

enum class RollbackPart : std::uint8_t { Depth = 0, Type = 1, Current = 2, Member = 3, Predicted = 4, Hook = 5 };
enum class SeriesKind : std::uint8_t { Visits = 0, Marks = 1, Watch = 2, Loop = 3, Condition = 4 };

// The start of a recording, as it lies in mapped memory. The ring follows, and then the log's open block.
struct RecordingHeader {
  static constexpr std::size_t kBytes = 4096;
  // `generation` rises by one for each closed block of the log, and by this much more for each new checkpoint.
  static constexpr std::uint64_t kNewCheckpoint = std::uint64_t{1} << 32;

  // Where the sections lie: a checkpoint, and then the closed blocks of the log that goes on from it.
  struct Generation {
    std::uint64_t offset;
    std::uint64_t bytes;
    std::atomic<std::uint64_t> open_bytes;
  };

  char file_header[kFileHeaderBytes];
  std::uint64_t chunk_count;
  std::uint64_t open_block_slots;  // The size of the log's open block, in units of 16 bytes.
  std::atomic<std::uint64_t> ending;
  std::atomic<std::uint64_t> generation;  // Its lowest bit picks one of `generations`, so a single store switches over.
  Generation generations[2];
};
static_assert(sizeof(RecordingHeader) == 96);
// The seal is a number that only the writer knows. If the file has another there, some program has overwritten it.
constexpr std::size_t kSealOffset = 128;

// How a run ended, or why its capture ends before it did. Those with a number are stored.
enum class Ending : std::uint8_t {
  Abrupt = 0,
  Clean = 1,
  WriteFailed = 2,
  Moved = 3,     // The game went on recording to another file.
  Lost = 4,      // A tool lost the game, and cannot tell whether it crashed.
  Detached = 5,  // The game left a tool, and ran on.
  Running,
  Saved,
  Unknown,  // The part of the file that would say is missing.
};
constexpr Ending kLastStoredEnding = Ending::Detached;

std::string FileHeader(Layout layout);
std::uint32_t Crc32(std::string_view bytes);

}  // namespace statescope::detail
