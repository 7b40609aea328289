#!/usr/bin/env bash
# Checks the format, then runs every linter. Any warning fails.
set -euo pipefail
cd "$(dirname "$0")/.."

files() {
  git ls-files --cached --others --exclude-standard -- "$@"
}

sources_to_tidy() {
  case ${1:-} in
    '') files '*.cpp' ;;
    --since) files '*.cpp' | scripts/changed_sources.sh "${2:?--since needs a commit}" ;;
    *) printf '%s\n' "$@" ;;
  esac
}

files '*.cpp' '*.hpp' '*.cl' | xargs clang-format --dry-run --Werror
files '*.sh' dev .ci/run server-config/bin | xargs shellcheck --external-sources
files '*.py' | xargs flake8
files '*.py' ':!tests' | xargs mypy --cache-dir build/mypy

# A build of its own, since clang cannot read the headers that GCC precompiles.
cmake -B build/lint -G Ninja -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON >/dev/null
tidy=$(command -v clang-tidy-22 || echo clang-tidy)
sources_to_tidy "$@" |
  xargs -r -n 1 -P "$(nproc)" "$tidy" -p build/lint --quiet 2> >(grep -v ' generated\.$' >&2)
