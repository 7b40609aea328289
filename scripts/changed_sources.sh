#!/usr/bin/env bash
# Of the C++ sources on its input, lists those that may not read to clang-tidy as at a commit.
set -euo pipefail
commit=${1:?usage: changed_sources.sh COMMIT <SOURCES}

# Against the empty tree every file is new.
if ! git cat-file -e "$commit^{commit}" 2>/dev/null; then
  echo "This clone lacks commit $commit, so every source counts as changed" >&2
  commit=$(git hash-object -t tree /dev/null)
fi
changed=$(git diff --name-only --no-renames "$commit" -- && git ls-files --others --exclude-standard)

settings='(\.clang-tidy|CMakeLists\.txt|\.cmake)$'
if grep -qE "$settings" <<<"$changed"; then exec cat; fi

while read -r source; do
  # The source itself and our headers, at any depth. Reading the system's too would take minutes.
  inputs=$(g++ -MM -MG -nostdinc -I. "$source" | sed 's/\\$//' | xargs realpath -ms --relative-to=.)
  if grep -qxFf <(echo "$inputs") <<<"$changed"; then echo "$source"; fi
done
