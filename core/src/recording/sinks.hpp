// Where the game's records go once they are indexed: to the file of RecordTo, and to each attached tool.
#pragma once

#include "captures/recording_file.hpp"

namespace statescope::detail {

class LiveReplica;

class Sinks {
 public:
  explicit Sinks(LiveReplica& replica) : m_replica(replica) {}

  // The sink gets every record from now on, until it is removed.
  void Add(LogSink& sink) { m_sinks.push_back(&sink); }
  void Remove(LogSink& sink);
  bool IsEmpty() const { return m_sinks.empty(); }
  void Send(const RingSlot* begin, const RingSlot* end);
  void FrameStarted(std::uint64_t frame);

  // Any earlier recording is finished.
  Result RecordTo(std::string_view path);
  // Null unless the game records to a file.
  RecordingFile* File() const { return m_file.get(); }
  // Gives the file to the caller to finish, discard or disown. Null if there is none.
  std::unique_ptr<RecordingFile> TakeFile() { return UseFile(nullptr); }
  // Stops recording to a file that another program has overwritten. The ring lies in that file, so call this before
  // using the ring.
  void CheckFile();
  // Why recording to a file stopped, if it did.
  const std::string& FileFault() const { return m_file_fault; }

 private:
  // Switches to that file, or to none, and returns the old one.
  std::unique_ptr<RecordingFile> UseFile(std::unique_ptr<RecordingFile> file);
  void DropFileIfFailed();

  LiveReplica& m_replica;
  std::vector<LogSink*> m_sinks;
  std::unique_ptr<RecordingFile> m_file;
  std::string m_file_fault;
};

}  // namespace statescope::detail
