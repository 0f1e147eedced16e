#include "benchmarks/units.hpp"

void bench::RegisterShipping() { RegisterWorkloads<Style::Macro>("shipping"); }
