#include "views/run_summary.hpp"

#include <ctime>

namespace statescope::detail {
namespace {

// This avoids std::gmtime, because the game may be using its shared buffer.
std::string DateText(std::uint64_t seconds) {
  const auto time = static_cast<std::time_t>(seconds);
  std::tm parts{};
#ifdef _WIN32
  const bool is_known = gmtime_s(&parts, &time) == 0;
#else
  const bool is_known = gmtime_r(&time, &parts) != nullptr;
#endif
  char text[64];
  return is_known ? std::string(text, std::strftime(text, sizeof text, "%Y-%m-%d %H:%M:%S UTC", &parts)) : "not a date";
}

}  // namespace

std::vector<Description> DescribeRun(const History& history) {
  const RunFacts& facts = history.facts;
  std::vector<Description> lines;
  if (!history.program_path.empty()) lines.push_back({"Program", std::string(BaseName(history.program_path))});
  if (facts.started != 0) lines.push_back({"Started", DateText(facts.started)});
  if (!facts.bookmark.note.empty()) lines.push_back({"Note", facts.bookmark.note});

  return lines;
}

std::string DescribePictures(const History& history) {
  const auto& pictures = history.pictures.All();
  std::string text = pictures.empty()
                         ? ""
                         : Grouped(pictures.size()) + ", from frame " + std::to_string(pictures.front()->frame) +
                               " to " + std::to_string(pictures.back()->frame);
  if (history.pictures.damaged != 0)
    text += (text.empty() ? "" : "; ") + Counted(history.pictures.damaged, "damaged picture") + " left out";
  return text;
}

}  // namespace statescope::detail
