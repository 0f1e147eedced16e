find_package(benchmark CONFIG REQUIRED)

# The shipping build under another namespace, so that one run can compare it with the others.
set(core ${PROJECT_SOURCE_DIR}/core)
add_library(shipping_benchmarks OBJECT shipping.cpp ${core}/src/api/shipping.cpp ${core}/src/controls/pacer.cpp
  ${core}/src/controls/own_clock.cpp ${core}/src/base/warnings.cpp ${core}/src/base/strings.cpp ${core}/src/base/decimals.cpp)
statescope_own_code(shipping_benchmarks)
target_include_directories(shipping_benchmarks PRIVATE ${core}/include ${core}/src ..)
target_compile_definitions(shipping_benchmarks PRIVATE STATESCOPE_ENABLED=0 statescope=statescope_shipping)
target_link_libraries(shipping_benchmarks PRIVATE benchmark::benchmark)

add_executable(benchmarks main.cpp report.cpp machines.cpp styles.cpp conditions.cpp history.cpp copies.cpp overlay.cpp
  scene.cpp attach.cpp ../overlay/screen.cpp)
statescope_own_code(benchmarks)
target_include_directories(benchmarks PRIVATE ..)
target_link_libraries(benchmarks PRIVATE shipping_benchmarks statescope_attach statescope::inspector benchmark::benchmark GTest::gmock)

set(STATESCOPE_BENCHMARK_GAME_LEVEL "" CACHE STRING "An optimisation flag for the benchmarks' own code, such as -O0")
target_compile_options(benchmarks PRIVATE ${STATESCOPE_BENCHMARK_GAME_LEVEL})
set_source_files_properties(shipping.cpp PROPERTIES COMPILE_OPTIONS "${STATESCOPE_BENCHMARK_GAME_LEVEL}")
# As one unit, the compiler would share its budget for inlining among all the benchmarks.
set_target_properties(benchmarks shipping_benchmarks PROPERTIES UNITY_BUILD OFF)

set(STATESCOPE_TRACY_PREFIX "" CACHE PATH "Where Tracy's client library is installed, for the comparison with it")
if(STATESCOPE_TRACY_PREFIX)
  find_package(Tracy CONFIG REQUIRED PATHS ${STATESCOPE_TRACY_PREFIX} NO_DEFAULT_PATH)
  target_compile_definitions(benchmarks PRIVATE TRACY_ENABLE)
  target_link_libraries(benchmarks PRIVATE Tracy::TracyClient)
endif()
