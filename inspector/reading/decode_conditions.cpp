#include "reading/decode_conditions.hpp"

#include "base/strings.hpp"
#include "reading/field_reader.hpp"

namespace statescope::detail {

bool ConditionDecoder::DecodeItem(std::string_view section, ByteReader& in) {
  if (section == tag::kConditions) {
    m_book.Define(ConditionInfo::Read(in, m_history.names.Sites().size()));
  } else if (section == tag::kOperandTexts) {
    m_texts.push_back(m_book.store.texts.Intern(in.String(kMaxTextBytes)));
  } else if (section == tag::kConditionLogs) {
    DecodeLog(in);

  } else {
    return false;
  }
  return true;
}

void ConditionDecoder::Finish() {
  for (const TextId text : std::exchange(m_texts, {0})) m_book.store.texts.Release(text);
}

// Returns null without failing `in` if the budget has no room for the condition.
ConditionLog* ConditionDecoder::ReadLog(ByteReader& in) {
  MachineLog* const machine = m_history.machines.ById(in.Number());
  const auto id = in.Number<ConditionId>(m_book.Infos().size() - 1);
  if (machine == nullptr || id == 0) in.Fail();
  return machine != nullptr && !in.Failed() ? m_book.LogOf(*machine, id) : nullptr;
}

void ConditionDecoder::DecodeLog(ByteReader& in) {
  const FieldReader fields{in, m_history.names, m_history.Frame()};
  ConditionLog* const log = ReadLog(in);
  const MachineKey key{in.Number()};
  const Moment recorded = fields.ReadPast();
  ConditionLog::Closest closest;
  if (in.Number<bool>()) closest = {fields.ReadPast(), fields.ReadPast(), in.Fixed(8), in.Fixed(8)};
  if (log == nullptr) return;
  log->key = key;
  log->recorded = std::max(log->recorded, recorded);
  log->closest = closest;
}

}  // namespace statescope::detail
