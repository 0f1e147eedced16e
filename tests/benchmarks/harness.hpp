#pragma once

#include <benchmark/benchmark.h>

#include <chrono>
#include <string>

namespace bench {

template <class Work>
double Seconds(Work&& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  benchmark::ClobberMemory();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

// `measure` runs one trial and returns its figure: for most, seconds per operation.
template <class Measure>
void Register(const std::string& name, Measure measure, int trials = 15) {
  const auto run = [measure](benchmark::State& state) {
    while (state.KeepRunning()) state.SetIterationTime(measure());
  };
  benchmark::RegisterBenchmark(name.c_str(), run)->UseManualTime()->Iterations(1)->Repetitions(trials);
}

constexpr int kMachineCounts[] = {1000, 100000};

// As "NAME/1000" and "NAME/100000".
inline void RegisterForEachCount(const std::string& name, double (*measure)(int)) {
  for (const int count : kMachineCounts) Register(name + "/" + std::to_string(count), [=] { return measure(count); });
}

void RegisterMachines();
void RegisterStyles();
void RegisterConditions();
void RegisterShipping();
void RegisterHistory();
void RegisterCopies();
void RegisterScene();
void RegisterOverlay();
void RegisterAttach();

// These are no times. They run first, on a fresh heap.
void PrintMemory();
void PrintHourOfPictures();
void PrintCaptureSize();

}  // namespace bench
