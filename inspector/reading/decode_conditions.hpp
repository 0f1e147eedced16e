// Reads the sections that hold conditions.
#pragma once

#include "captures/sections.hpp"
#include "history/history.hpp"

namespace statescope::detail {

class ConditionDecoder {
 public:
  explicit ConditionDecoder(History& history) : m_history(history), m_book(history.machines.conditions) {}

  // Returns false if the section is not about conditions.
  bool DecodeItem(std::string_view section, ByteReader& in);
  void Finish();
  // Maps each of the capture's operand texts to its id in the store.
  const std::vector<TextId>& Texts() const { return m_texts; }

 private:
  ConditionLog* ReadLog(ByteReader& in);
  void DecodeLog(ByteReader& in);

  History& m_history;
  ConditionBook& m_book;
  std::vector<TextId> m_texts{0};
};

}  // namespace statescope::detail
