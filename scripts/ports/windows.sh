# shellcheck shell=bash
# The port to Windows, by MinGW.

mingw=x86_64-w64-mingw32

build_gmp_for_windows() {
  local source=$1 prefix=$2
  # Debian strips the manual.
  mkdir "$source/doc"
  printf 'all install:\n' >"$source/doc/Makefile.in"
  cd "$source" || return
  ./configure --host="$mingw" --prefix="$prefix" --enable-fat --disable-shared \
    CC="$mingw-gcc-posix" CC_FOR_BUILD=gcc
  make --jobs "$(nproc)" install SUBDIRS="mpn mpz mpq mpf printf scanf rand"
  cp gmpxx.h "$prefix/include" # All but its streams is in this header.
}

build_nettle_for_windows() {
  local source=$1 prefix=$2
  cd "$source" || return
  ./configure --host="$mingw" --prefix="$prefix" --disable-public-key --disable-shared \
    CC="$mingw-gcc-posix" CC_FOR_BUILD=gcc
  make --jobs "$(nproc)" install-headers install-static
}

build_boinc_for_windows() {
  local source=$1 prefix=$2
  sed -i 's/"%F %H/"%Y-%m-%d %H/' "$source/api/boinc_api.cpp" # MinGW's C library lacks %F.
  make --jobs "$(nproc)" -C "$source/lib" -f Makefile.mingw \
    CC="$mingw-gcc-posix" CXX="$mingw-g++-posix" AR="$mingw-ar" OPTFLAGS=-O1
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

prepare_windows() {
  local work=$1 prefix=$2 library
  unpack_sources "$work" trixie gmp nettle
  build_boinc_for_windows "$work/boinc" "$prefix"
  for library in gmp nettle; do
    "build_${library}_for_windows" "$work/$library" "$prefix"
    cp "$work/$library/debian/copyright" "$prefix/licenses/$library.txt"
  done
  make_paths_take_utf8 "$prefix"
  make_opencl_import_library "$work" "$prefix"
  cp /usr/share/doc/mingw-w64-common/copyright "$prefix/licenses/mingw-w64.txt"
  write_command "$prefix/bin/c++" "$mingw-g++-posix"
  write_command "$prefix/bin/ar" "$mingw-ar"
  write_command "$prefix/bin/run" wine
}
