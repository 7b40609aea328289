#!/usr/bin/env bash
# Checks the format, then runs every linter. Any warning fails.
set -euo pipefail
cd "$(dirname "$0")/.."

files() {
  git ls-files --cached --others --exclude-standard -- "$@"
}

files '*.cpp' '*.hpp' '*.cl' | xargs clang-format --dry-run --Werror
files '*.sh' dev .ci/run server-config/bin | xargs shellcheck --external-sources
files '*.py' | xargs flake8
files '*.py' ':!tests' | xargs mypy --cache-dir build/mypy

# A build of its own, since clang cannot read the headers that GCC precompiles.
cmake -B build/lint -G Ninja -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON >/dev/null
tidy=$(command -v clang-tidy-22 || echo clang-tidy)
if (($# > 0)); then printf '%s\n' "$@"; else files '*.cpp'; fi |
  xargs -n 1 -P "$(nproc)" "$tidy" -p build/lint --quiet 2> >(grep -v ' generated\.$' >&2)
