// What History knows of frames that are being taken back.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <vector>

#include "history/machine_log.hpp"

namespace statescope::detail {

// A resimulation or a restore hook that is under way. Its members record in the past, and all others in the present.
struct Rollback {
  // What a member did before it went back: the visit that it was in at `first_frame`, and then the visits that were
  // taken back. If the machine had ended, a last event with no site says when.
  using Prediction = std::vector<Event>;

  std::uint64_t first_frame = 0;  // The game went back to the end of this frame.
  Moment now = 0;
  bool is_hook = false;
  std::vector<MachineId> members{};
  std::map<MachineId, Prediction> predictions{};  // Only for members that had a visit or their end taken back.
};

struct RollbackBook {
  std::optional<Rollback> current;
  std::uint64_t depth = 0;  // One more than the most frames that any resimulation has gone back.
  std::set<TypeId> types;   // The types of all machines that have taken part in a resimulation.
};

}  // namespace statescope::detail
