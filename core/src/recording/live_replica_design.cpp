// Records the game's charts and declared states, and warns of names in a chart that look like slips.
#include "base/strings.hpp"
#include "recording/listed_states.hpp"
#include "recording/live_replica.hpp"

namespace statescope::detail {

void LiveReplica::Declare(const Declaration& declaration) {
  if (history.design.Declarations().count(declaration) != 0) return;
  if (!history.design.HasRoomFor(declaration))
    return warnings.Give(Warning::Declarations,
                         "too many states are declared, so statistics will not know of the rest");
  ByteWriter tail;
  declaration.Write(tail);
  Commit(Record::Of(RecordKind::Declare, 0, 0, tail.Bytes()));
}

Result LiveReplica::UseChart(std::string_view text) {
  // Try the chart on a copy first, so that a chart which is refused leaves no record.
  if (std::string fault = ChartSet(history.design.Charts(history.names)).Add(text); !fault.empty())
    return {false, std::move(fault)};
  Drain();
  Design::ForEachPartOf(text, true, [this](std::string_view part, bool is_last) {
    Commit(Record::Of(RecordKind::Chart, 0, is_last ? kLastPart : 0, part));
  });
  ReviewDesign(true);
  return {true, {}};
}

void LiveReplica::ReviewDesign(bool looks_for_slips) {
  if (const std::uint64_t revision = ListedStates::Revision(); std::exchange(m_listings_seen, revision) != revision) {
    for (const Declaration& declaration : ListedStates::All()) Declare(declaration);
  }
  const Design& design = history.design;
  const Names& names = history.names;
  if (!looks_for_slips || !design.HasChart()) return;
  const std::uint64_t revision = design.Revision() + names.Types().size() + names.States().size();
  if (std::exchange(m_design_reviewed, revision) == revision) return;
  GameNames known;
  design.AddGameNames(names, known);
  for (const std::string& warning : FindChartWarnings(design.Charts(names), known, RunIs::UnderWay)) {
    if (m_chart_warnings.insert(warning).second) Warn("the chart, " + warning);
  }
}

}  // namespace statescope::detail
