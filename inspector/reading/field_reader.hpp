// Reads the parts of History that captures/fields.hpp writes.
#pragma once

#include "history/history.hpp"

namespace statescope::detail {

Moment ReadMoment(ByteReader& in, std::uint64_t last_frame);

// Each of these fails `in` on an id that `names` lacks, or on a moment after `last_frame`.
struct FieldReader {
  SiteId ReadSite() const { return in.Number<SiteId>(names.Sites().size() - 1); }
  TypeId ReadType() const { return in.Number<TypeId>(names.Types().size() - 1); }
  Moment ReadPast() const { return ReadMoment(in, last_frame); }
  // The request's reason is still the text id that the file uses. The caller must replace it with History's own.
  Status ReadStay() const;
  void ReadLiveStatus(MachineId id, Status& status) const;

  StateStats ReadStats() const;
  ProblemEntry ReadProblem() const;

  ByteReader& in;
  const Names& names;
  std::uint64_t last_frame;
};

}  // namespace statescope::detail
