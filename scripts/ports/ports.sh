# shellcheck shell=bash
# What each port is built with and run by. It all goes into one folder for each, its prefix:
# headers, static libraries and their licences, and bin/run, which starts a program of that port.

# with_log FILE COMMAND... shows the output only if it fails. It runs as a job, since in a condition
# it would go on after an error.
with_log() {
  "${@:2}" >"$1" 2>&1 &
  wait $! || { tail -n 30 "$1" && return 1; }
}

# write_command FILE WORD... makes a program that runs those words, and then its own arguments.
write_command() {
  printf '#!/usr/bin/env bash\nexec %s"$@"\n' "$(printf '%q ' "${@:2}")" >"$1"
  chmod +x "$1"
}

# make_library PREFIX NAME COMPILER FLAGS SOURCE...
make_library() {
  local prefix=$1 name=$2 compiler=$3 flags=$4
  shift 4
  mkdir "objects-$name"
  # shellcheck disable=SC2016,SC2086 # The inner shell expands its own, and the flags are several words.
  printf '%s\n' "$@" | xargs -P "$(nproc)" -I {} \
    sh -c '"$@" -o "$0/$(basename "$3").o"' "objects-$name" "$prefix/bin/$compiler" -c {} -O1 -w $flags
  "$prefix/bin/ar" rcs "$prefix/lib/lib$name.a" "objects-$name"/*.o
}

# Debian strips the headers that BOINC keeps ready, and its `configure` takes a minute.
unpack_boinc() {
  local work=$1 prefix=$2 source=$1/boinc version major minor release
  unpack_sources "$work" trixie boinc
  version=$(dpkg-parsechangelog --file "$source/debian/changelog" --show-field Version)
  IFS=.+ read -r major minor release _ <<<"$version"
  sed -e "s/@BOINC_MAJOR_VERSION@/$major/; s/@BOINC_MINOR_VERSION@/$minor/" \
    -e "s/@BOINC_RELEASE@/$release/; s/@[A-Z_]*VERSION[A-Z_]*@/$major.$minor.$release/; s/@[A-Z_]*@/0/" \
    "$source/version.h.in" >"$source/version.h"
  touch "$source"/{config,svn_version}.h
  install -Dt "$prefix/include/boinc" -m 644 "$source"/{.,api,lib}/*.h
  cp "$source/debian/copyright" "$prefix/licenses/boinc.txt"
}

# build_highway WORK PREFIX builds the part that is no header, which asks the CPU what it can do.
build_highway() {
  local source=$1/highway prefix=$2
  unpack_sources "$1" bookworm highway
  cd "$source" || return
  cp -r hwy "$prefix/include"
  make_library "$prefix" hwy c++ "-I ." hwy/{targets,per_target}.cc
}

# prepare_port NAME FOLDER makes the prefix FOLDER/NAME, anew if these scripts have changed.
prepare_port() {
  local port=$1 prefix=$2/$1 work=$2/$1.sources recipe headers
  recipe=$(cat "$(dirname "${BASH_SOURCE[0]}")"/*.sh | sha256sum)
  [[ -e $prefix/complete && $(<"$prefix/complete") == "$recipe" ]] && return
  echo "Preparing the libraries for the port to $port, in $prefix"
  rm -rf "$prefix" "$work"
  mkdir -p "$prefix"/{bin,include,lib,licenses} "$work"
  for headers in CL CLI fmt nlohmann utf8cpp; do # These serve any system.
    ln -s "/usr/include/$headers" "$prefix/include"
  done
  unpack_boinc "$work" "$prefix"
  with_log "$work/log" "prepare_$port" "$work" "$prefix"
  with_log "$work/log" build_highway "$work" "$prefix"
  rm -rf "$work"
  echo "$recipe" >"$prefix/complete"
}
