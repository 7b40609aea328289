#!/usr/bin/env bash
# Leaves all that a release consists of in BUILD/packages.
# Usage: package.sh BUILD PREFIXES, where the ports are built in BUILD/NAME from PREFIXES/NAME.
set -euo pipefail

build=$1 prefixes=$2
root=$(cd "$(dirname "$0")/.." && pwd)
out=$build/packages
licenses=$build/licenses
version=$("$build/bin/residuum" --version | cut -d ' ' -f 2)
export SOURCE_DATE_EPOCH=${SOURCE_DATE_EPOCH:-$(git -C "$root" log -1 --format=%ct)}

# Whoever hands out a program owes the terms of the libraries in it too.
gather_licenses() {
  local package port
  mkdir -p "$licenses"/{native,all}
  for package in libcli11-dev libfmt-dev libhwy-dev libutfcpp-dev nlohmann-json3-dev opencl-clhpp-headers; do
    cp "/usr/share/doc/$package/copyright" "$licenses/native/$package.txt"
  done
  cp /usr/share/common-licenses/{Apache-2.0,GPL-3,LGPL-3} "$licenses/native"
  for port in linux arm windows; do
    cp -r "$licenses/native" "$licenses/$port"
    cp "$prefixes/$port"/licenses/* "$licenses/$port"
    cp "$licenses/$port"/* "$licenses/all"
  done
  for package in libc6 libcsv3 libsqlite3-0 libstdc++6; do
    cp "/usr/share/doc/$package/copyright" "$licenses/linux/$package.txt"
  done
  cp /usr/share/common-licenses/LGPL-2.1 "$licenses/linux"
}

# archive NAME LICENSES packs that folder, and removes it.
archive() {
  cp "$root/LICENSE" "$out/$1"
  cp -r "$licenses/$2" "$out/$1/licenses"
  find "$out/$1" -exec touch --date "@$SOURCE_DATE_EPOCH" {} +
  if [[ $2 == windows ]]; then
    (cd "$out" && find "$1" | sort | zip --quiet -X --move -@ "$1.zip")
  else
    tar -C "$out" --sort=name --owner=0 --group=0 --remove-files -cJf "$out/$1.tar.xz" "$1"
  fi
}

# package_port NAME SYSTEM PLATFORM
package_port() {
  local name=residuum-$version-$2
  install -Dt "$out/$name" "$build/$1"/bin/residuum*
  python3 "$root/packaging/app_info.py" "$out/bundle" "$version" "$3" >"$out/$name/app_info.xml"
  [[ $1 != linux ]] || cp "$out/$name/app_info.xml" "$out"
  cp -r "$root/README.md" "$root/CHANGELOG.md" "$root/docs" "$out/$name"
  install -Dt "$out/$name/server-config" -m 644 "$root/server-config/app_config.xml"
  [[ $1 != linux ]] || "$root/packaging/batch_tool.sh" "$build" "$out/$name/residuum-admin"
  archive "$name" "$1"
}

rm -rf "$out" "$licenses"
gather_licenses
header=include/boinc/version.h
"$root/packaging/bundle.sh" "$out/bundle" \
  x86_64 "$build/linux/bin/residuum" "$prefixes/linux/$header" \
  aarch64 "$build/arm/bin/residuum" "$prefixes/arm/$header" \
  windows "$build/windows/bin/residuum.exe" "$prefixes/windows/$header"
"$root/packaging/debs.sh" "$build" "$out" "$version" &
debs=$!

package_port linux linux-x86_64 x86_64-pc-linux-gnu
package_port arm linux-aarch64 aarch64-unknown-linux-gnu
package_port windows windows-x86_64 windows_x86_64
name=residuum-$version-linux-x86_64-boinc
mkdir "$out/$name"
cp -r "$out/bundle" "$out/$name"
archive "$name" all

wait "$debs"
(cd "$out" && sha256sum -- *.deb *.xml *.xz *.zip | tee SHA256SUMS)
