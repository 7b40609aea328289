#!/usr/bin/env bash
# Makes the three Debian packages from a finished build, and holds them to lintian.
set -euo pipefail

build=$1 out=$2 version=$3
root=$(cd "$(dirname "$0")/.." && pwd)
maintainer=${MAINTAINER:-$(git -C "$root" log -1 --format='%an <%ae>')}
cd "$(mktemp -d)"
trap 'rm -rf "$PWD"' EXIT

mkdir debian
sed "s|@MAINTAINER@|$maintainer|" "$root/packaging/debian/control" >debian/control
printf 'residuum (%s) unstable; urgency=medium\n\n  * Release %s.\n\n -- %s  %s\n' \
  "$version" "$version" "$maintainer" "$(date -uR -d "@$SOURCE_DATE_EPOCH")" >debian/changelog

add_documents() {
  local package=$1 summary=$2
  local share=debian/$package/usr/share
  mkdir -p "$share/man/man1" "$share/doc/$package"
  "$root/packaging/manual.sh" "$build/bin/$package" "$summary" | gzip -9n >"$share/man/man1/$package.1.gz"
  gzip -9n <debian/changelog >"$share/doc/$package/changelog.gz"
  cp "$root/LICENSE" "$share/doc/$package/copyright"
  cp -r "$root/README.md" "$root/CHANGELOG.md" "$root/docs" "$share/doc/$package"
  cp -r "$build/licenses/${3:-native}" "$share/doc/$package/licenses"
  install -Dt "$share/doc/$package/server-config" -m 644 "$root/server-config/app_config.xml"
}

seal() {
  local package=$1
  local tree=debian/$package
  mkdir "$tree/DEBIAN"
  dpkg-shlibdeps -T"debian/$package.substvars" "${@:2}"
  dpkg-gencontrol -p"$package" -P"$tree" -T"debian/$package.substvars"
  (cd "$tree" && find usr -type f -print0 | sort -z | xargs -0 md5sum >DEBIAN/md5sums)
  chmod -R u=rwX,go=rX "$tree"
  dpkg-deb --root-owner-group --build "$tree" "$out" >/dev/null
}

install -Dst debian/residuum/usr/bin "$build/bin/residuum"
add_documents residuum "test Mersenne numbers, verify Collatz ranges and search bedrock"
seal residuum debian/residuum/usr/bin/residuum

# Laid out as a build is, so that residuum-admin finds the bundle beside its own folder.
usr=debian/residuum-admin/usr
install -Dst "$usr/lib/residuum/bin" "$build"/bin/residuum-admin{,-submit}
cp -r "$out/bundle" "$usr/lib/residuum"
mkdir "$usr/bin"
ln -s ../lib/residuum/bin/residuum-admin "$usr/bin"
install -Dm 644 "$root/packaging/debian/residuum-admin.lintian-overrides" \
  "$usr/share/lintian/overrides/residuum-admin"
add_documents residuum-admin "issue and validate Residuum's work in a BOINC project" all
seal residuum-admin "$usr"/lib/residuum/bin/*

usr=debian/residuum-server/usr
mkdir -p "$usr/lib/residuum" "$usr/share/doc/residuum-server"
cp -a "$build/boinc-server" "$usr/lib/residuum"
server=$usr/lib/residuum/boinc-server
{
  cat "$root/LICENSE"
  printf "\nThe files in /usr/lib/residuum/boinc-server are BOINC's, built from Debian's source\n"
  printf 'package boinc %s, which has these terms.\n\n' "$(<"$server/version")"
  cat "$server/copyright"
} >"$usr/share/doc/residuum-server/copyright"
rm "$server"/{copyright,complete}
gzip -9n <debian/changelog >"$usr/share/doc/residuum-server/changelog.gz"
install -Dm 644 "$root/packaging/debian/residuum-server.lintian-overrides" \
  "$usr/share/lintian/overrides/residuum-server"
mapfile -t programs < <(grep -rlP '^\x7fELF' "$server"/project/{bin,cgi-bin})
seal residuum-server "${programs[@]}"

lintian --allow-root --fail-on error,warning "$out"/*.deb
