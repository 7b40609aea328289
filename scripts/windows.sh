# shellcheck shell=bash
# The libraries of the Windows build that Debian does not package for MinGW.

mingw=x86_64-w64-mingw32

build_gmp_for_windows() {
  local source=$1 prefix=$2
  # Debian strips the manual.
  mkdir "$source/doc"
  printf 'all install:\n' >"$source/doc/Makefile.in"
  cd "$source" || return
  ./configure --host="$mingw" --prefix="$prefix" --enable-cxx --enable-fat --disable-shared \
    CC="$mingw-gcc-posix" CXX="$mingw-g++-posix" CC_FOR_BUILD=gcc
  make --jobs "$(nproc)" install SUBDIRS="mpn mpz mpq mpf printf scanf rand cxx"
}

build_boinc_for_windows() {
  local source=$1 prefix=$2 version major minor release
  version=$(dpkg-parsechangelog --file "$source/debian/changelog" --show-field Version)
  IFS=.+ read -r major minor release _ <<<"$version"
  # Debian strips the headers that BOINC keeps ready for Windows.
  sed -e "s/@BOINC_MAJOR_VERSION@/$major/; s/@BOINC_MINOR_VERSION@/$minor/" \
    -e "s/@BOINC_RELEASE@/$release/; s/@[A-Z_]*VERSION[A-Z_]*@/$major.$minor.$release/; s/@[A-Z_]*@/0/" \
    "$source/version.h.in" >"$source/version.h"
  touch "$source"/{config,svn_version}.h
  sed -i 's/"%F %H/"%Y-%m-%d %H/' "$source/api/boinc_api.cpp" # MinGW's C library lacks %F.
  make --jobs "$(nproc)" -C "$source/lib" -f Makefile.mingw \
    CC="$mingw-gcc-posix" CXX="$mingw-g++-posix" AR="$mingw-ar" OPTFLAGS=-O1
  install -Dt "$prefix/include/boinc" -m 644 "$source"/{.,api,lib}/*.h
  cp "$source"/lib/libboinc{,_api,_opencl}.a "$prefix/lib"
}

# Its functions are looked up at their first call, so the worker starts where there is no OpenCL.
make_opencl_import_library() {
  local work=$1 prefix=$2
  {
    echo EXPORTS
    grep -o '^cl[A-Z][A-Za-z0-9]*' /usr/include/CL/cl.h | sort -u
  } >"$work/OpenCL.def"
  cd "$work" || return
  "$mingw-dlltool" --input-def OpenCL.def --dllname OpenCL.dll \
    --output-delaylib "$prefix/lib/libOpenCL.a"
}

# GCC 12.2 gives a path's text as UTF-8, but takes it as Latin-1. A mended copy of its header comes
# first in the search.
make_paths_take_utf8() {
  local prefix=$1 header
  header=$("$mingw-g++-posix" -print-file-name=include/c++/bits/fs_path.h)
  mkdir "$prefix/include/bits"
  sed 's/_UCvt : std::codecvt<wchar_t, char, std::mbstate_t>/_UCvt : std::codecvt_utf8_utf16<wchar_t>/' \
    "$header" >"$prefix/include/bits/fs_path.h"
}

# with_log FILE COMMAND... shows the output only if it fails. It runs as a job, since in a condition
# it would go on after an error.
with_log() {
  "${@:2}" >"$1" 2>&1 &
  wait $! || { tail -n 30 "$1" && return 1; }
}

make_windows_libraries() {
  local prefix=$1 work=$1.sources headers
  [[ -e $prefix/complete ]] && return
  echo "Building GMP and BOINC's libraries for Windows, in $prefix"
  rm -rf "$prefix" "$work"
  mkdir -p "$prefix"/{include,lib,licenses}
  unpack_sources "$work" trixie gmp boinc
  for headers in CL CLI fmt nlohmann utf8cpp; do # These serve any system.
    ln -s "/usr/include/$headers" "$prefix/include"
  done
  with_log "$work/boinc.log" build_boinc_for_windows "$work/boinc" "$prefix"
  with_log "$work/gmp.log" build_gmp_for_windows "$work/gmp" "$prefix"
  make_paths_take_utf8 "$prefix"
  (make_opencl_import_library "$work" "$prefix")
  cp "$work/gmp/debian/copyright" "$prefix/licenses/gmp.txt"
  cp "$work/boinc/debian/copyright" "$prefix/licenses/boinc.txt"
  rm -rf "$work"
  touch "$prefix/complete"
}
