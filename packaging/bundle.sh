#!/usr/bin/env bash
# Gathers the worker and its libraries into the folder that becomes a BOINC app version.
set -euo pipefail

worker=$1 boinc_version_header=$2 folder=$3

rm -rf "$folder"
mkdir -p "$folder"
strip -o "$folder/residuum" "$worker"
# The C and C++ runtimes stay the host's own, since its GPU driver is built against them.
ldd "$worker" | awk '/=> \// && $1 !~ /^lib(c|m|dl|pthread|rt|stdc\+\+|gcc_s)\.so/ {print $1, $3}' |
  while read -r name path; do
    install -m 644 "$path" "$folder/$name"
  done

glibc=$(objdump -T "$folder"/* | grep -o 'GLIBC_2\.[0-9]*' | sort -V | tail -n 1)
api=$(sed -n 's/^#define BOINC_VERSION_STRING "\(.*\)"/\1/p' "$boinc_version_header")
printf '{"min_libc_version": 2%02d, "api_version": "%s"}\n' "${glibc#GLIBC_2.}" "$api" \
  >"$folder/manifest.json"
