#!/usr/bin/env bash
# Gathers workers into the folder that becomes a project's app versions.
# Usage: bundle.sh FOLDER (x86_64|aarch64|windows WORKER BOINC'S_VERSION_HEADER)...
set -euo pipefail

folder=$1
shift

# The C and C++ runtimes stay the host's own, since its GPU driver is built against them.
copy_libraries_of() {
  ldd "$1" | awk '/=> \// && $1 !~ /^lib(c|m|dl|pthread|rt|stdc\+\+|gcc_s)\.so/ {print $1, $3}' |
    while read -r name path; do
      install -m 644 "$path" "$folder/$name"
      echo "$name"
    done
}

# Prints the manifest's entry. The program is the first of its files.
add_worker() {
  local system=$1 worker=$2 platform files least api
  case $system in
    x86_64) platform=x86_64-pc-linux-gnu files=(residuum) ;;
    aarch64) platform=aarch64-unknown-linux-gnu files=(residuum-aarch64) ;;
    windows) platform=windows_x86_64 files=(residuum.exe) ;;
  esac
  install "$worker" "$folder/${files[0]}"
  if [[ $system == "$(uname -m)" ]]; then
    strip "$folder/${files[0]}"
    mapfile -t -O 1 files < <(copy_libraries_of "$worker")
  fi
  if [[ $system == windows ]]; then
    least='"min_os_version": 1000000000' # As BOINC counts Windows 10.
  else
    least=$(cd "$folder" && readelf -V "${files[@]}" | grep -o 'GLIBC_2\.[0-9]*' | sort -V | tail -n 1)
    least=$(printf '"min_libc_version": 2%02d' "${least#GLIBC_2.}")
  fi
  api=$(sed -n 's/^#define BOINC_VERSION_STRING "\(.*\)"/\1/p' "$3")
  printf '"%s": {"files": [%s], "api_version": "%s", %s}\n' "$platform" \
    "$(printf '"%s"\n' "${files[@]}" | paste -sd ,)" "$api" "$least"
}

rm -rf "$folder"
mkdir -p "$folder"
entries=$(while (($# > 0)); do
  add_worker "$1" "$2" "$3" || exit
  shift 3
done | paste -sd ,)
echo "{$entries}" >"$folder/manifest.json"
