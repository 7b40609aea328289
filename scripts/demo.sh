#!/usr/bin/env bash
# Does what a project does with each work unit: runs two replicas, and compares them. One is by the
# OpenCL kernels, and one by the CPU's vector code.
set -euo pipefail

bin=$1
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

replicate() {
  echo
  for device in "$opencl" host; do
    echo "\$ residuum $* --device $device"
    "$bin/residuum" "$@" --device "$device" --state "$folder" --out "$folder/$device.json"
  done
  echo "The two, compared by residuum-admin:"
  "$bin/residuum-admin" compare "$folder"/*.json
  rm "$folder"/*.json
}

"$bin/residuum" devices | tee "$folder/devices"
grep -Eq '^[0-9]+ +gpu ' "$folder/devices" && opencl=gpu || opencl=cpu
replicate prp 23209
replicate ll 23209
# 2^30 numbers from 2^71, where the verified range ends.
replicate collatz 2199023255552 --task-size 30 --sieve-bits 24
