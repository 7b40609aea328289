#!/usr/bin/env bash
# Checks the format, then runs every linter. Any warning fails.
set -euo pipefail
cd "$(dirname "$0")/.."

files() {
  git ls-files --cached --others --exclude-standard -- "$@"
}

files '*.cpp' '*.hpp' '*.cl' | xargs clang-format --dry-run --Werror
files '*.sh' '*.sbatch' dev .ci/run server-config/bin | xargs shellcheck --external-sources
files '*.py' | xargs flake8
files '*.py' ':!tests' | xargs mypy --cache-dir build/mypy

# A build of its own, since clang-tidy reads only the headers that its own clang has precompiled.
tidy=$(command -v clang-tidy-22 || command -v clang-tidy)
compiler=$(dirname "$(realpath "$tidy")")/clang++
cmake -B build/lint -G Ninja -DCMAKE_CXX_COMPILER="$compiler" -DRESIDUUM_UNITY=OFF >/dev/null
cmake --build build/lint --target common_headers test_headers >/dev/null
cmake -B build/lint/windows -G Ninja --no-warn-unused-cli --toolchain "$PWD/cmake/ports/windows.cmake" \
  -DCMAKE_PREFIX_PATH="$WINDOWS_LIBRARIES" -DCMAKE_CXX_COMPILER="$compiler" -DRESIDUUM_UNITY=OFF \
  -DRESIDUUM_SERVER=OFF -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON >/dev/null

# tidy BUILD RECORD SOURCE...
tidy() {
  (($# > 2)) || return 0
  python3 scripts/tidy.py --tidy "$tidy" --build "$1" --record "$2" "${@:3}"
}

(($# > 0)) || set -- '*.cpp'
mapfile -t sources < <(files "$@" | grep -E '/windows/|tests/ports/')
tidy build/lint/windows .clang-tidy-passed-windows "${sources[@]}"
mapfile -t sources < <(files "$@" | grep -Ev '/windows/|tests/ports/')
tidy build/lint .clang-tidy-passed "${sources[@]}"
