#include "views/surprises.hpp"

#include <algorithm>
#include <cmath>

#include "base/strings.hpp"

namespace statescope::detail {
namespace {

// The least variation that is assumed among stays, on Stretch's scale, even if they all have one length.
constexpr double kLeastSpread = 0.25;

double AsReal(std::uint64_t number) { return static_cast<double>(number); }

// Returns how many independent observations `count` events are worth. Each machine counts in full, and its repeats only
// logarithmically.
double Worth(std::uint64_t count, std::uint64_t machines) {
  const double sources = AsReal(std::clamp<std::uint64_t>(machines, 1, count));
  return sources * (1 + std::log(AsReal(count) / sources));
}

// How unlikely it is that `worth` observations all fall among `own` chances, and none among the `other` ones. If the
// runs were alike, each would fall there with a probability of own / (own + other). Minus the logarithm of the
// probability that all do is worth * log(1 + other / own). The outer logarithm makes that grow ever more slowly, so
// that a crowd's small quirk does not bury a boss's large fault.
double Evidence(double worth, std::uint64_t own, std::uint64_t other) {
  return std::log1p(worth * std::log1p(AsReal(other) / AsReal(own)));
}

// Measures how far apart two lengths are. Doubling counts the same at any length, and a frame or two counts for little.
double Stretch(std::uint64_t longer, std::uint64_t shorter) {
  return std::log((AsReal(longer) + 2) / (AsReal(shorter) + 2));
}

std::string RangeOfStays(const Stays& stays) {
  const std::string longest = Counted(stays.longest.frames, "frame");
  return stays.shortest.frames == stays.longest.frames ? longest : Grouped(stays.shortest.frames) + " to " + longest;
}

// Compares one state of one type.
class StateComparer {
 public:
  StateComparer(const std::string& type, const std::string& state, const Statistics& run,
                const std::vector<Statistics>& good, std::vector<Surprise>& found)
      : m_type(type), m_name(state), m_run(run.Of(type)), m_here(m_run.states.at(state)), m_found(found) {
    for (std::size_t index = 0; index < good.size(); ++index) Pool(good[index].Of(type), index);
  }

  void Compare() {
    CompareEdges();
    const bool is_endless = CompareEndlessStays();
    if (!is_endless && m_here.exits == 0) CompareStateThatWasNotLeft();
    if (m_here.finished.count == 0 || m_good.finished.count == 0) return;
    if (!is_endless) CompareLengths(Surprise::Kind::Longer);
    CompareLengths(Surprise::Kind::Shorter);
  }

 private:
  struct PooledEdge : EdgeFigures {
    std::size_t runs = 0;
    double highest_share = 0;  // The largest share of the state's exits that this edge had in any run.
    double lowest_share = 1;   // The smallest such share, among the runs that took the edge.
  };

  template <class Visit>
  void ForEachExit(const TypeFigures& figures, Visit&& visit) const {
    for (auto edge = figures.edges.lower_bound({m_name, {}});
         edge != figures.edges.end() && edge->first.first == m_name; ++edge)
      visit(edge->first.second, edge->second);
  }

  void Pool(const TypeFigures& figures, std::size_t index) {
    const auto found = figures.states.find(m_name);
    if (found == figures.states.end()) return;
    StateFigures state = found->second;
    for (Stays* stays : {&state.finished, &state.unfinished}) stays->shortest.run = stays->longest.run = index;
    m_good.finished.Add(state.finished);
    m_good.unfinished.Add(state.unfinished);
    m_good.ended_with_machine.Add(state.ended_with_machine);
    m_good.exits += state.exits;
    m_runs_with_exits += state.exits != 0 ? 1 : 0;
    if (state.finished.count != 0) m_medians.push_back(state.finished.Median());
    ForEachExit(figures, [&](const std::string& to, const EdgeFigures& edge) {
      PooledEdge& pooled = m_good_edges[to];
      if (pooled.runs++ == 0) (pooled.first = edge.first).run = index;
      pooled.highest_share = std::max(pooled.highest_share, AsReal(edge.count) / AsReal(state.exits));
      pooled.lowest_share = std::min(pooled.lowest_share, AsReal(edge.count) / AsReal(state.exits));
      pooled.count += edge.count;
      pooled.machines += edge.machines;
    });
  }

  void Add(Surprise::Kind kind, double score, const std::string& text, const Sighting& here, const Sighting& good) {
    m_found.push_back({kind, score, m_type, text, here, good});
  }
  std::string Shares(std::uint64_t here, std::uint64_t good) const {
    return Grouped(here) + " of " + Counted(m_here.exits, "exit") + " here, and " + Grouped(good) + " of " +
           Grouped(m_good.exits) + " in the good runs";
  }

  void CompareEdges() {
    const EdgeFigures* usual = nullptr;
    std::string usual_name;
    Sighting usual_in_good;
    std::uint64_t most = 0;
    for (const auto& [to, edge] : m_good_edges) {
      if (edge.count > most) usual_in_good = edge.first;
      most = std::max(most, edge.count);
    }
    ForEachExit(m_run, [&](const std::string& to, const EdgeFigures& edge) {
      if (usual == nullptr || edge.count > usual->count) std::tie(usual, usual_name) = std::pair(&edge, to);
      if (const auto known = m_good_edges.find(to); known != m_good_edges.end())
        return CompareShares(to, edge, known->second);
      Add(Surprise::Kind::NewEdge, Evidence(Worth(edge.count, edge.machines), m_here.exits, m_good.exits),
          m_name + " -> " + to + " is new: " + Shares(edge.count, 0) + ".", edge.first, usual_in_good);
    });
    if (usual == nullptr) return;
    for (const auto& [to, edge] : m_good_edges) {
      if (m_run.edges.count({m_name, to}) != 0) continue;
      std::string text = NameOfEdge({m_name, to}) + " is gone: " + Shares(0, edge.count);
      text.append(". Here it went to ").append(usual_name).append(" in ").append(Grouped(usual->count));
      text.append(" of ").append(Grouped(m_here.exits)).append(".");
      Add(Surprise::Kind::GoneEdge, EvidenceOfLoss(edge, m_here.exits), text, usual->first, edge.first);
    }
  }

  double EvidenceOfLoss(const PooledEdge& edge, std::uint64_t chances) const {
    // If some good runs lack the edge too, it depends on how the game is played, so its absence counts for less.
    const double agreement = AsReal(edge.runs) / AsReal(m_runs_with_exits);
    return agreement * agreement * Evidence(Worth(edge.count, edge.machines), m_good.exits, chances);
  }

  // Reports every edge of a state that was never left in this run. An unfinished stay counts only if it lasted longer
  // than all the good ones, since the run may simply have ended too soon.
  void CompareStateThatWasNotLeft() {
    const std::uint64_t chances =
        m_here.finished.count + m_here.unfinished.CountBetween(m_good.finished.longest.frames + 1, kNever);
    if (chances == 0) return;
    Stays stays = m_here.finished;
    stays.Add(m_here.unfinished);
    for (const auto& [to, edge] : m_good_edges) {
      Add(Surprise::Kind::GoneEdge, EvidenceOfLoss(edge, chances),
          NameOfEdge({m_name, to}) + " is gone: no edge was taken from " + m_name + " here, in " +
              Counted(stays.count, "stay") + " of " + RangeOfStays(stays) + ". In the good runs, it was " +
              Grouped(edge.count) + " of " + Counted(m_good.exits, "exit") + ".",
          stays.longest, edge.first);
    }
  }

  // Reports an edge whose share of the exits has at least doubled or halved. The larger the change, the closer it
  // scores to an edge that is new or gone.
  void CompareShares(const std::string& to, const EdgeFigures& edge, const PooledEdge& good) {
    const double share = AsReal(edge.count) / AsReal(m_here.exits);
    const std::string shares = Shares(edge.count, good.count) + ".";
    if (const double times = share / good.highest_share; times >= 2) {
      Add(Surprise::Kind::CommonerEdge,
          (1 - 1 / times) * Evidence(Worth(edge.count, edge.machines), m_here.exits, m_good.exits),
          NameOfEdge({m_name, to}) + " became more common: " + shares, edge.first, good.first);
    }
    if (const double times = good.lowest_share / share; times >= 2 && good.runs == m_runs_with_exits) {
      Add(Surprise::Kind::RarerEdge, (1 - 1 / times) * EvidenceOfLoss(good, m_here.exits),
          NameOfEdge({m_name, to}) + " became rarer: " + shares, edge.first, good.first);
    }
  }

  // How far a stay lies outside the good ones, measured by how much those vary among themselves.
  double Distance(double stretch) const {
    const Stays& good = m_good.finished;
    return std::log1p(stretch / (kLeastSpread + Stretch(good.longest.frames, good.Median())));
  }
  std::uint64_t LongestGoodStay() const {
    return std::max(m_good.finished.longest.frames, m_good.unfinished.longest.frames);
  }

  // Reports stays that never ended and lasted far longer than any good one. Returns whether there were any.
  bool CompareEndlessStays() {
    const Stays& good = m_good.finished;
    // If the state is usually left by an edge, a stay that ended with its machine was still waiting for that edge.
    Stays waiting = m_here.unfinished;
    if (2 * m_good.ended_with_machine.count < good.count) waiting.Add(m_here.ended_with_machine);
    const std::uint64_t endless = waiting.CountBetween(2 * LongestGoodStay() + 2, kNever);
    if (good.count == 0 || endless == 0) return false;
    const Sighting& longest = waiting.longest;
    Add(Surprise::Kind::Endless,
        Evidence(AsReal(endless), endless, good.count) * Distance(Stretch(longest.frames, LongestGoodStay())),
        m_name + " became endless: " + Counted(endless, "stay") + " went on until the run or the machine ended. " +
            (endless == 1 ? "It" : "The longest") + " lasted " + Counted(longest.frames, "frame") +
            ". In the good runs, " + Counted(good.count, "stay") + " took " + RangeOfStays(good) + ".",
        longest, good.longest);
    return true;
  }

  // Reports stays that became longer or shorter: either some lie outside the range of the good ones, or the median lies
  // outside the good runs' medians.
  void CompareLengths(Surprise::Kind kind) {
    const bool is_longer = kind == Surprise::Kind::Longer;
    const Stays& here = m_here.finished;
    const Stays& good = m_good.finished;
    const auto beyond = [&](std::uint64_t bound) {
      return is_longer ? here.CountBetween(bound + 1, kNever) : here.count - here.CountBetween(bound, kNever);
    };
    const auto stretch = [&](std::uint64_t frames, std::uint64_t bound) {
      return is_longer ? Stretch(frames, bound) : Stretch(bound, frames);
    };
    double score = 0;
    const std::uint64_t bound = is_longer ? LongestGoodStay() : good.shortest.frames;
    const std::uint64_t outliers = beyond(bound);
    bool is_of_outliers = outliers != here.count;
    if (outliers != 0) {
      const std::uint64_t typical = here.LengthAt(is_longer ? here.count - 1 - outliers / 2 : outliers / 2);
      score = Evidence(Worth(outliers, m_run.machines), here.count, good.count) * Distance(stretch(typical, bound));
    }
    const auto [lowest, highest] = std::minmax_element(m_medians.begin(), m_medians.end());
    if (const double shift = stretch(here.Median(), is_longer ? *highest : *lowest); shift > 0) {
      const double spread = Stretch(good.LengthAt(good.count * 9 / 10), good.LengthAt(good.count / 10));
      const double usual =
          Evidence(Worth(std::min(here.count, good.count), 1), 1, 1) * std::log1p(shift / (kLeastSpread + spread));
      if (usual > score) is_of_outliers = false;
      score = std::max(score, usual);
    }
    // Lower scores are noise: any two runs differ that much in nearly every state that has no fixed length.
    constexpr double kLeastScore = 0.2;
    if (score < kLeastScore) return;
    const std::string extent =
        is_of_outliers ? " in " + Grouped(outliers) + " of " + Counted(here.count, "stay") + ". Its stays took "
                       : ": " + Counted(here.count, "stay") + " took ";
    Add(kind, score,
        m_name + (is_longer ? " became longer" : " became shorter") + extent + RangeOfStays(here) +
            ", with a median of " + Grouped(here.Median()) + ". In the good runs, " + Counted(good.count, "stay") +
            " took " + RangeOfStays(good) + ", with a median of " + Grouped(good.Median()) + ".",
        is_longer ? here.longest : here.shortest, is_longer ? good.longest : good.shortest);
  }

  const std::string& m_type;
  const std::string& m_name;
  const TypeFigures& m_run;
  const StateFigures& m_here;
  std::vector<Surprise>& m_found;

  StateFigures m_good;
  std::map<std::string, PooledEdge> m_good_edges;  // Keyed by the state that they lead to.
  std::vector<std::uint64_t> m_medians;            // The median of each good run that has a finished stay.
  std::size_t m_runs_with_exits = 0;
};

// Returns some stay of a machine of that type, for a report to point to.
Sighting ExampleOf(const TypeFigures& figures) {
  for (const auto& [name, state] : figures.states) {
    for (const Stays* stays : {&state.finished, &state.unfinished}) {
      if (stays->count != 0) return stays->longest;
    }
  }
  return {};
}

void FindGoneTypes(const Statistics& run, const std::vector<Statistics>& good, std::vector<Surprise>& found) {
  std::map<std::string, std::vector<std::size_t>> runs_by_type;
  for (std::size_t index = 0; index < good.size(); ++index) {
    for (const auto& [type, figures] : good[index].types) {
      // A type that the run has named may have had machines, which were muted or dropped.
      const bool may_be_here = run.Of(type).machines != 0 || (run.has_gaps && run.types.count(type) != 0);
      if (figures.machines != 0 && !may_be_here) runs_by_type[type].push_back(index);
    }
  }
  for (const auto& [type, runs] : runs_by_type) {
    Sighting example = ExampleOf(good[runs[0]].Of(type));
    example.run = runs[0];
    // Each run is one observation. If some good runs lack the type too, its absence counts for less.
    const double agreement = AsReal(runs.size()) / AsReal(good.size());
    found.push_back({Surprise::Kind::GoneType,
                     agreement * agreement * Evidence(AsReal(runs.size()), good.size(), 1),
                     type,
                     "This type is gone: it has no machine here, but had some in " + Grouped(runs.size()) + " of " +
                         Counted(good.size(), "good run") + ".",
                     {},
                     example});
  }
}

}  // namespace

std::vector<Surprise> FindSurprises(const Statistics& run, const std::vector<Statistics>& good) {
  std::vector<Surprise> found;
  for (const auto& [type, figures] : run.types) {
    for (const auto& [state, counts] : figures.states) StateComparer(type, state, run, good, found).Compare();
  }
  FindGoneTypes(run, good, found);
  std::stable_sort(found.begin(), found.end(), [](const Surprise& a, const Surprise& b) { return a.score > b.score; });
  return found;
}

std::string CaveatOfComparison(const Statistics& run, const std::vector<Statistics>& good) {
  const auto shares_a_type = [&](const Statistics& other) {
    return std::any_of(run.types.begin(), run.types.end(),
                       [&](const auto& type) { return other.Of(type.first).machines != 0; });
  };
  if (std::none_of(good.begin(), good.end(), shares_a_type))
    return "The good runs have no type in common with this one, so they may be of another game.";
  const bool has_gaps =
      run.has_gaps || std::any_of(good.begin(), good.end(), [](const Statistics& each) { return each.has_gaps; });
  return has_gaps ? "Some history was dropped, muted or cut off, and is not compared." : "";
}

}  // namespace statescope::detail
