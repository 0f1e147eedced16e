#pragma once

#include <benchmark/benchmark.h>

#include <map>
#include <string>

namespace bench {

// Prints ratios, each beside its target. Both sides are the fastest of their trials, since a busy host can only add
// time.
class RatioReporter : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context& /*context*/) override { return true; }
  void ReportRuns(const std::vector<Run>& runs) override;
  void Finalize() override;

 private:
  // A target of 0 is none.
  void Row(const std::string& measured, const std::string& base, double target = 0) const;

  std::map<std::string, double> m_nanoseconds;
};

}  // namespace bench
