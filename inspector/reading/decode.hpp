#pragma once

#include <string>

#include "captures/sections.hpp"
#include "reading/decode_conditions.hpp"
#include "reading/decode_events.hpp"
#include "reading/field_reader.hpp"
#include "reading/read_replica.hpp"

namespace statescope::detail {

// Fills an empty Replica from the sections of a capture or a checkpoint, one at a time. Every section is checked, since
// it may be damaged.
class Decoder {
 public:
  explicit Decoder(ReadReplica& replica) : m_replica(replica), m_history(replica.history) {}

  // Decodes one section, and returns what is wrong with it, if anything. After a flaw, pass no more sections.
  std::string Take(std::string_view tag, std::string_view body);
  // As Take, for a section that is cut off or damaged. A damaged picture is only counted, since nothing depends on it.
  std::string Skip(const Section& section);
  // Notes that a section with this tag has begun, even if it cannot be read.
  void NoteSection(std::string_view tag);
  // Call once, after the last section. If the tables were whole, it applies the records that came with them.
  void Finish();

  bool IsUsable() const { return m_has_run; }
  bool IsWhole() const { return m_is_whole; }
  // Whether every name and machine has been read, though some of their events may be missing.
  bool HasTables() const { return m_has_tables; }
  Ending StatedEnding() const { return m_is_whole ? m_ending : Ending::Unknown; }

 private:
  FieldReader FieldsOf(ByteReader& in) const { return {in, m_history.names, m_history.Frame()}; }
  TextId ReadText(ByteReader& in) const { return m_texts[in.Number<std::size_t>(m_texts.size() - 1)]; }

  bool DecodeItem(std::string_view section, ByteReader& in);
  bool DecodeName(std::string_view section, ByteReader& in);

  bool DecodeDetailOfMachine(std::string_view section, ByteReader& in);
  void DecodeRun(ByteReader& in);
  void DecodePauses(ByteReader& in);
  void DecodeMuted(ByteReader& in);
  void DecodeRollback(ByteReader& in);
  void DecodeMachine(ByteReader& in);

  ReadReplica& m_replica;
  History& m_history;
  ConditionDecoder m_conditions{m_history};
  std::vector<TextId> m_texts{0};
  EventDecoder m_events{m_history, m_texts, m_conditions.Texts()};
  // The tag and the body of each section of records, which Finish applies.
  std::vector<std::pair<std::string, std::string>> m_records;
  Ending m_ending = Ending::Saved;
  bool m_has_run = false;
  bool m_has_tables = false;
  bool m_is_whole = false;
};

// Decodes the sections of a file up to the first flaw, and calls Finish. Returns why it stopped early, or an empty
// string.
std::string DecodeFile(std::string_view sections, Layout layout, Decoder& decoder);

}  // namespace statescope::detail
