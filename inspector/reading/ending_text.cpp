#include "reading/ending_text.hpp"

#include "analysis/transitions.hpp"
#include "history/labels.hpp"

namespace statescope::detail {
namespace {

std::string DescribeLastEntry(const History& history) {
  const MachineLog* const last = LastToEnter(history);
  if (last == nullptr) return {};
  const SiteId site = last->visits.back().Where();
  const std::string text = "; the last state entered was " + history.names.NameOf(history.names.StateAt(site)) +
                           ", by " + LabelOf(history, *last);
  return history.names.FileAt(site).empty() ? text : text + " (" + history.names.PlaceOf(site) + ")";
}

}  // namespace

std::string DescribeEnding(const Capture& capture) {
  const History& history = *capture.history;
  const std::string frame = "frame " + std::to_string(history.Frame());
  // The last frame of a partial capture need not be the run's last.
  const std::string when = (history.is_partial ? "; its history stops at " : " in ") + frame;
  switch (capture.ending) {
    case Ending::Saved:
      return "saved" + when;
    case Ending::Clean:
      return "the run ended normally" + when;
    case Ending::Running:
      return "the game is still running";
    case Ending::WriteFailed:
      return "recording stopped in " + frame + " because the file could not be written";
    case Ending::Moved:
      return "recording went on in another file from " + frame;
    case Ending::Lost:
      return "the game crashed or lost its connection; its history stops at " + frame;
    case Ending::Detached:
      return "the game ran on without its tool; its history stops at " + frame;
    case Ending::Unknown:
      return "not known, since the end of the file could not be read";
    case Ending::Abrupt:
      break;
  }
  return "the run ended abruptly" + when + (history.is_partial ? "" : DescribeLastEntry(history));
}

}  // namespace statescope::detail
