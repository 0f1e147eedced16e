// Conditions and linked notes, for C#.
#include <statescope/detail/condition.hpp>

#include "api/reasons.hpp"
#include "binding.hpp"

namespace statescope::detail::binding {

static_assert(static_cast<int>(ValueKind::Link) == 7 && static_cast<int>(Comparison::Less) == 1 &&
                  static_cast<int>(Comparison::Unequal) == 6,
              "NativeTypes.cs and Compare.cs have these numbers");

// The fast path for a condition that is false. If it returns 0, the caller must use statescope_detail_record_condition.
STATESCOPE_BINDING std::int32_t statescope_detail_reach_again(Stamp stamp, std::uint64_t place, std::uint64_t values) {
  return ReachAgain(stamp, place, values) ? 1 : 0;
}

struct PlainOperand {
  std::uint64_t bits;
  Chars text;
  std::int32_t text_size;
  std::int32_t kind;
};

struct PlainCondition {
  std::uint64_t place;
  std::uint64_t values;
  Chars text;
  Chars file;
  std::int32_t text_size;
  std::int32_t file_size;
  std::int32_t line;
  std::int32_t holds;
  std::int32_t comparison;
};

// Returns the stamp that the machine must use for its next record.
STATESCOPE_BINDING Stamp statescope_detail_record_condition(Stamp stamp, const PlainCondition* condition,
                                                            const PlainOperand* left, const PlainOperand* right) {
  const ShortText text(condition->text, condition->text_size);
  const ShortText file(condition->file, condition->file_size);
  const ShortText left_text(left->text, left->text_size);
  const ShortText right_text(right->text, right->text_size);
  Handle handle{stamp};
  RecordCondition(handle, {text,
                           {file.data(), condition->line},
                           condition->place,
                           condition->values,
                           condition->holds != 0,
                           static_cast<Comparison>(condition->comparison),
                           {static_cast<ValueKind>(left->kind), left->bits, left_text},
                           {static_cast<ValueKind>(right->kind), right->bits, right_text}});
  return handle.stamp;
}

STATESCOPE_BINDING void statescope_detail_drop_reasons(Stamp stamp) { reasons::Drop(KeyOf(stamp)); }

STATESCOPE_BINDING void statescope_detail_note_link(Stamp stamp, Chars text, std::int32_t size, std::uint64_t other,
                                                    std::int32_t hears_of_update) {
  Handle{stamp}.NoteLink(ShortText(text, size), {ValueKind::Link, other, {}}, hears_of_update != 0);
}

}  // namespace statescope::detail::binding
