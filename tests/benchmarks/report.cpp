#include "benchmarks/report.hpp"

#include <algorithm>
#include <cstdio>

#include "benchmarks/harness.hpp"

namespace bench {

void RatioReporter::ReportRuns(const std::vector<Run>& runs) {
  for (const Run& run : runs) {
    if (run.run_type != Run::RT_Iteration) continue;
    double& fastest = m_nanoseconds.try_emplace(run.run_name.function_name, run.GetAdjustedRealTime()).first->second;
    fastest = std::min(fastest, run.GetAdjustedRealTime());
  }
}

void RatioReporter::Row(const std::string& measured, const std::string& base, double target) const {
  if (m_nanoseconds.count(measured) == 0 || m_nanoseconds.count(base) == 0) return;
  const double ratio = m_nanoseconds.at(measured) / m_nanoseconds.at(base);
  std::printf("%-28s %13.2f  %-28s %13.2f %8.2f", measured.c_str(), m_nanoseconds.at(measured), base.c_str(),
              m_nanoseconds.at(base), ratio);
  if (target != 0) std::printf(" %7.2f%s", target, ratio < target + 0.005 ? "" : "  MISSED");
  std::printf("\n");
}

void RatioReporter::Finalize() {
  std::printf("%-28s %13s  %-28s %13s %8s %7s\n", "Measured", "ns", "Against", "ns", "Ratio", "Target");
  const auto for_each_count = [this](const std::string& measured, const std::string& base, double target = 0) {
    for (const int count : kMachineCounts)
      Row(measured + "/" + std::to_string(count), base + "/" + std::to_string(count), target);
  };
  for (const std::string style : {"macro", "bare"}) {
    for_each_count("steady/" + style, "steady/plain", 1.25);
    for_each_count("game/" + style, "game/plain", 1.25);
    for_each_count("transition/" + style, "transition/plain", 2.5);
    for_each_count("transition/" + style, "transition/tracy", 0.2);
    for_each_count("indexed/" + style, "transition/fprintf", 0.25);
  }
  for_each_count("record/two threads", "record/one thread", 1.3);
  for (const std::string workload : {"steady", "game", "transition"})
    for_each_count(workload + "/shipping", workload + "/plain", 1.1);
  for (const std::string workload : {"steady", "transition"})
    for_each_count(workload + "/argument", workload + "/macro");
  for_each_count("indexed/watch", "indexed/macro");
  for (const std::string style : {"manager", "enum", "tracker", "c"})
    for_each_count("reason/" + style, "reason/fprintf", 0.25);
  for (const std::string sink : {"recorded", "attached"}) for_each_count("reason/" + sink, "reason/fprintf", 0.35);
  Row("reason/manager/10000", "reason/manager/1000");
  Row("reason/manager/100000", "reason/manager/1000", 1.6);
  for_each_count("reason/breakpoint", "reason/manager", 1.25);
  Row("breakpoints/10000", "breakpoints/1000", 12);
  for (const std::string job : {"rewinds/", "end_all/"}) Row(job + "3000", job + "300", 12);
  for (const std::string sink : {"alone", "indexed", "recorded"}) Row("animated/" + sink, "animated/fprintf");
  for_each_count("when/unchanged", "when/unwrapped", 2);
  for_each_count("when/changing", "transition/fprintf", 0.25);
  for_each_count("when/goto", "when/literal", 2);
  Row("picture/record", "picture/memcpy", 2);
  for_each_count("position/moving", "reason/manager", 0.5);
  for_each_count("position/still", "reason/manager");

  for (const std::string view : {"close", "usual", "whole run", "no match", "scene"}) {
    Row("overlay/" + view + "/10000", "overlay/" + view + "/100", 2);
    Row("overlay/" + view + "/10000", "overlay/table", 4);
  }
  Row("overlay/worst", "overlay/median", 5);
  for (const std::string frame : {"worst", "worst recorded", "rewind"}) Row("begin/" + frame, "begin/usual", 20);
  Row("full/attaching/1000", "begin/usual", 20);
  Row("checkpoint at once", "begin/usual");
  Row("copy/kept", "copy/plain", 10);
  Row("copy/rewind", "copy/plain, 600 kept", 10);
  Row("copy/rollback", "copy/plain");
  Row("game/attached/1000", "game/macro/1000");
  Row("game/attached/100000", "game/macro/100000", 1.5);
  Row("60 Hz/attached", "60 Hz/alone");
  for_each_count("full/attaching", "full/alone", 3);
  Row("step/worst", "step/one drawn frame", 3);
  Row("open/10", "open/1", 12);
}

}  // namespace bench
