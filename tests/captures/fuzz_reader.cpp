// The libFuzzer target for the capture reader. .ci/fuzz builds and runs it.
#include <cstdlib>

#include "captures/checkpoint.hpp"
#include "reading/open.hpp"
#include "support/mend_checksums.hpp"
#include "support/read_everything.hpp"

namespace {

using namespace statescope::detail;

// A small recording around the input's records, since a real one is mostly zeros.
std::string AsJournal(std::string_view records) {
  const std::string checkpoint = EncodeHistory(History());
  // The log or the log has the first three quarters of them, and the ring has them all.
  const Layout layout = records.size() % 2 == 0 ? Layout::Log : Layout::RawRecords;
  const std::size_t slots = records.size() / sizeof(RingSlot);
  std::string chunk = ByteWriter().Fixed(slots, 8).Raw(std::string(24, '\0')).Raw(records).Bytes();
  chunk.resize(sizeof(Chunk));
  ByteWriter file;
  file.Raw(FileHeader(layout)).Fixed(1, 8).Fixed(slots, 8).Fixed(0, 8).Fixed(0, 8);
  file.Fixed(RecordingHeader::kBytes + chunk.size() + records.size(), 8)
      .Fixed(checkpoint.size(), 8)
      .Fixed((layout == Layout::Log ? records.size() : slots) * 3 / 4, 8);
  file.Raw(std::string(RecordingHeader::kBytes - file.Bytes().size(), '\0'));
  return file.Raw(chunk).Raw(records).Raw(checkpoint).Bytes();
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  std::string bytes(reinterpret_cast<const char*>(data), size);
  if (bytes.compare(0, kFileHeaderBytes, FileHeader(Layout::Saved)) == 0) test::MendChecksums(bytes, kFileHeaderBytes);
  const Capture capture = ParseCapture(bytes.compare(0, kMagic.size(), kMagic) == 0 ? bytes : AsJournal(bytes));
  if (!capture.history && capture.fault.empty()) std::abort();
  if (capture.history) test::ReadEvenIfDamaged(*capture.history);
  return 0;
}
