#!/usr/bin/env bash
# Fuzzes parsers, starting from every release's samples. What each learns is kept for the next run.
set -euo pipefail
cd "$(dirname "$0")/.."

build=$1 seconds=${2:-600}
parsers=("${@:3}")
((${#parsers[@]} > 0)) || parsers=(work result checkpoint proof worktodo list reply address start)

status=0
for parser in "${parsers[@]}"; do
  folder=$build/$parser
  mkdir -p "$folder/corpus"
  mapfile -t seeds < <(find tests/samples tests/fuzz/findings -type d -name "$parser")
  if FUZZ_PARSER=$parser "$build/bin/fuzzer" -max_total_time="$seconds" -timeout=20 \
    -close_fd_mask=2 -artifact_prefix="$folder/" "$folder/corpus" "${seeds[@]}" \
    >"$folder/log" 2>&1; then
    echo "$parser: $(tail -n 1 "$folder/log")"
  else
    echo "$parser: a finding; see $folder/log"
    status=1
  fi
done
exit $status
