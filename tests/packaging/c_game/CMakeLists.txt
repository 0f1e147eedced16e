# An outside game in C alone, for .ci/packaging.
cmake_minimum_required(VERSION 3.21)
project(game C)
find_package(statescope REQUIRED)
add_executable(game game.c)
target_link_libraries(game PRIVATE statescope::core)
