# shellcheck shell=bash
# Sourced by each step: moves to the top of the repository, and shares compiled files between the many builds.
cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit
source third_party/packages.sh
need_packages ccache git
export CMAKE_C_COMPILER_LAUNCHER=ccache CMAKE_CXX_COMPILER_LAUNCHER=ccache CCACHE_NOHASHDIR=1
CMAKE_BUILD_PARALLEL_LEVEL=$(nproc)
export CMAKE_BUILD_PARALLEL_LEVEL
# Every step that needs a package gets the same unoptimised one, which is built once.
export STATESCOPE_OPTIMISATION=-O0 STATESCOPE_WERROR=ON

fail() {
  echo "$*" >&2
  exit 1
}

# Usage: expect OUTPUT TEXT...
expect() {
  local text
  for text in "${@:2}"; do [[ $1 == *"$text"* ]] || fail "No \"$text\" in:"$'\n'"$1"; done
}

# tests/run and ASan take every seed. Other builds leave these out with --gtest_filter.
LATER_SEEDS=$(printf 'Seeded/*/%d:' {2..13})
# These would take as long as all the rest, so the builds for other platforms leave them out.
# shellcheck disable=SC2034  # The steps use it.
SLOW_TESTS="Recordings.NoKillLoses*:Saving.EveryCutOrChangedByte*:$LATER_SEEDS"

# Usage: build FOLDER "TARGET..." CMAKE_FLAG...
build() {
  local folder=$1 targets
  read -ra targets <<<"$2"
  shift 2
  quietly cmake --preset default -B "$folder" -DSTATESCOPE_WERROR=ON "$@"
  quietly cmake --build "$folder" --target "${targets[@]}"
}

# Clang 16's sanitizers cannot cope with the wide address randomisation of recent kernels.
sanitized() {
  if setarch --addr-no-randomize true 2>/dev/null; then setarch --addr-no-randomize "$@"; else "$@"; fi
}
