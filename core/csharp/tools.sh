# shellcheck shell=bash
# Sourced by the C# scripts: finds or installs .NET, and builds the native library.
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
source "$root/third_party/packages.sh"

export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1 DOTNET_LTTNG=0
export DOTNET_GENERATE_ASPNET_CERTIFICATE=false DOTNET_CLI_USE_MSBUILD_SERVER=0 MSBUILDDISABLENODEREUSE=1

# Debian has no .NET, so unless the machine has the SDK it comes from conda-forge, into build/dotnet.
need_dotnet() {
  if [[ $(dotnet --list-sdks 2>/dev/null) =~ (^|$'\n')8\. ]]; then return; fi
  local prefix=$root/build/dotnet
  if [[ ! -x $prefix/lib/dotnet/dotnet ]]; then
    if ! command -v micromamba >/dev/null; then
      echo "This needs the .NET 8 SDK. Install that, or micromamba to get it from conda-forge, and run this again." >&2
      exit 1
    fi
    echo "Installing the .NET 8 SDK in $prefix" >&2
    quietly micromamba create -y -p "$prefix" -c conda-forge dotnet-sdk=8
  fi
  export DOTNET_ROOT=$prefix/lib/dotnet PATH=$prefix/lib/dotnet:$PATH
}

# Sets `old_glibc_compiler` to conda-forge's GCC. What it builds needs only glibc 2.17, however new this machine's is.
need_old_glibc() {
  local prefix=$root/build/gcc-old-glibc
  # shellcheck disable=SC2034  # The scripts that source this use it.
  old_glibc_compiler=$prefix/bin/x86_64-conda-linux-gnu-g++
  [[ ! -e $prefix/installed ]] || return 0
  command -v micromamba >/dev/null || { echo "This gets GCC from conda-forge. Install micromamba and run it again." >&2 && exit 1; }
  rm -rf "$prefix"  # An install may have been cut short.
  quietly micromamba create -y -p "$prefix" -c conda-forge gxx_impl_linux-64=13 sysroot_linux-64=2.17
  touch "$prefix/installed"
}

# Usage: build_native TARGET...
build_native() {
  need_packages "${BUILD_PACKAGES[@]}"
  [[ -f $root/build/default/build.ninja ]] || quietly cmake -S "$root" --preset default -DSTATESCOPE_BUILD_TESTS=OFF
  quietly cmake --build "$root/build/default" --target "$@"
}

# Usage: build_library OUTPUT COMPILER "FLAG..." [LINKER_FLAG...]. What C# loads is all of core and the binding's own
# functions, compiled as one file. STATESCOPE_OPTIMISATION=-O0 builds a slower library in much less time.
build_library() {
  need_packages ccache
  local source=$root/build/csharp/library.cpp flags
  read -ra flags <<<"$3 ${STATESCOPE_OPTIMISATION:--O2} -Wall -Wextra -Wshadow -Wpedantic"
  [[ ${STATESCOPE_WERROR:-} != ON ]] || flags+=(-Werror)
  mkdir -p "$root/build/csharp" "$(dirname "$1")"
  printf '#include "%s"\n' "$root"/core/{statescope,binding/*}.cpp >"$source"
  quietly ccache "$2" "${flags[@]}" -std=c++17 -fPIC -fno-exceptions -fno-rtti -fvisibility=hidden \
    -DSTATESCOPE_BUILDING_SHARED "-I$root"/core/{include,src} -c "$source" -o "$1.o"
  quietly "$2" "${flags[@]}" -shared -s "$1.o" "${@:4}" -o "$1"
  rm "$1.o"
}

# Usage: build_linux_library OUTPUT COMPILER. An engine brings a C++ runtime of its own, or none, and maybe another copy
# of Statescope. So the library has its own runtime, exports only its C functions, and calls no other copy of them.
build_linux_library() {
  mkdir -p "$root/build/csharp"
  echo '{ global: statescope_*; local: *; };' >"$root/build/csharp/exports"
  build_library "$1" "$2" "-pthread -fno-semantic-interposition" -static-lib{stdc++,gcc} \
    -Xlinker --version-script="$root/build/csharp/exports" -Wl,-Bsymbolic,-z,nodelete,-z,defs
  # conda-forge's compiler adds its own folder to where the library looks for others.
  need_packages patchelf
  patchelf --remove-rpath "$1"
}

# For the tests and the example, whose projects copy it from there.
build_local_library() {
  need_packages g++
  build_linux_library "$root/build/csharp/native/libstatescope_csharp.so" "${STATESCOPE_CSHARP_COMPILER:-g++}"
}

# Usage: build_project FOLDER [CONFIGURATION]. The result is in build/csharp/bin/PROJECT/CONFIGURATION, in lower case.
build_project() { quietly dotnet build "$root/$1" -c "${2:-Release}" --disable-build-servers; }
