#!/usr/bin/env bash
# Leaves all that a release consists of in BUILD/packages.
set -euo pipefail

build=$1
root=$(cd "$(dirname "$0")/.." && pwd)
out=$build/packages
version=$("$build/bin/residuum" --version | cut -d ' ' -f 2)
name=residuum-$version-linux-$(uname -m)
export SOURCE_DATE_EPOCH=${SOURCE_DATE_EPOCH:-$(git -C "$root" log -1 --format=%ct)}

# Whoever hands out the bundled libraries owes their terms too.
gather_licenses() {
  local library package
  mkdir "$build/licenses"
  for library in "$build"/bundle/lib*; do
    package=$(dpkg --search "*/$(basename "$library")" | sed -n '1s/:.*//p')
    cp "/usr/share/doc/$package/copyright" "$build/licenses/$package.txt"
  done
  for package in libcli11-dev nlohmann-json3-dev opencl-clhpp-headers; do # These are compiled in.
    cp "/usr/share/doc/$package/copyright" "$build/licenses/$package.txt"
  done
  cp /usr/share/common-licenses/{Apache-2.0,GPL-3,LGPL-3} "$build/licenses"
}

archive() {
  cp -r "$root/LICENSE" "$build/licenses" "$out/$1"
  tar -C "$out" --sort=name --owner=0 --group=0 --mtime="@$SOURCE_DATE_EPOCH" --remove-files \
    -cJf "$out/$1.tar.xz" "$1"
}

rm -rf "$out" "$build/licenses"
mkdir -p "$out/$name" "$out/$name-boinc"
gather_licenses
"$root/packaging/debs.sh" "$build" "$out" "$version" &
debs=$!

cp -r "$build/bundle" "$out/$name-boinc"
archive "$name-boinc"

python3 "$root/packaging/app_info.py" "$build/bundle" "$version" >"$out/app_info.xml"
cp "$build"/bundle/{residuum,lib*} "$out/$name"
# shellcheck disable=SC2016 # The loader's variable: each file looks for libraries beside itself.
patchelf --set-rpath '$ORIGIN' "$out/$name"/*
cp -r "$out/app_info.xml" "$root/README.md" "$root/CHANGELOG.md" "$root/docs" "$out/$name"
install -Dt "$out/$name/server-config" -m 644 "$root/server-config/app_config.xml"
archive "$name"

wait "$debs"
(cd "$out" && sha256sum -- *.deb *.xml *.xz | tee SHA256SUMS)
