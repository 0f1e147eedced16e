// Formats 1 and 2 recorded every copy of a machine, and left it to the reader to work out what became of each. They
// also wrote a rewind as the status of every machine. EarlyCopies interprets those records as the old releases did, and
// translates them into today's.
#pragma once

#include <map>
#include <unordered_map>

#include "indexing/replica.hpp"
#include "reading/field_reader.hpp"

namespace statescope::detail {

class EarlyCopies {
 public:
  explicit EarlyCopies(Replica& replica) : m_history(replica.history), m_indexer(replica.indexer) {}

  // Returns false if the section is not about old copies.
  bool DecodeItem(std::string_view section, ByteReader& in);
  // Returns true if it has dealt with the record. Otherwise the caller applies the record as it is.
  bool Translate(const Record& record);
  // Turns a copy that has not acted into a machine if this record is its own, as one in a crash file's ring may be.
  void WakeIfDormant(const Record& record);
  std::size_t Count() const { return m_dormant.size(); }

 private:
  // A machine as it was when it was copied, or at the end of the frame that a rewind went back to.
  struct Memo {
    MachineId id = 0;
    TypeId type = 0;
    std::uint32_t number = 0;
    Status status;
    std::string name;
    std::string reason;
    Moment saved_at = 0;
    MachineKey dormant_source{};
  };

  Memo ReadMemo(ByteReader& in) const;
  Memo ReadDormant(ByteReader& in) const;
  bool IsLoading() const;
  MachineLog* EndedOrigin(Memo& memo) const;

  void Add(MachineKey source, MachineKey key);
  void Wake(MachineKey key);
  bool Continue(MachineLog& source);
  void Restore(MachineId id, MachineKey key);
  void PutBack(const Memo& memo);
  void Rewind(std::string_view bookmark);

  History& m_history;
  Indexer& m_indexer;
  std::unordered_map<MachineKey, Memo> m_dormant;  // Copies that have not acted.
  std::map<MachineKey, bool> m_fresh;              // This frame's copies, and whether each was made from a save.
  // The keys in m_fresh, grouped by their source machine's key.
  std::unordered_map<MachineKey, std::vector<MachineKey>> m_heirs;
  std::string m_bookmark;  // The parts of a rewind's bookmark that have been read so far.
};

}  // namespace statescope::detail
