# shellcheck shell=bash
# The ports to old Linux, Arm and macOS. Zig's clang compiles for each, and brings its C++ library.

# use_zig PREFIX TARGET
use_zig() {
  local prefix=$1 target=$2 folder tool
  folder=$(dirname "$prefix")/zig
  unpack_conda "$folder" zig=0.15
  local zig=(env "ZIG_GLOBAL_CACHE_DIR=$folder/cache" "ZIG_LOCAL_CACHE_DIR=$folder/cache" "$folder/bin/zig")
  for tool in cc c++; do
    write_command "$prefix/bin/$tool" "${zig[@]}" "$tool" -target "$target" -g0 -fno-sanitize=undefined
  done
  for tool in ar ranlib; do write_command "$prefix/bin/$tool" "${zig[@]}" "$tool"; done
  cp "$folder/lib/zig/libcxx/LICENSE.TXT" "$prefix/licenses/libc++.txt"
}

# Debian's static GMP and Nettle ask nothing new of the C library.
take_static_libraries() {
  local work=$1 prefix=$2 architecture=$3 package
  for package in libgmp10 libgmp-dev libnettle8 nettle-dev; do
    (cd "$work" && apt_of "$work/$architecture" "bookworm:$architecture" download "$package")
    dpkg --extract "$work/$package"_*.deb "$work/tree"
  done
  cp -r "$work"/tree/usr/include/{*/gmp.h,gmpxx.h,nettle} "$prefix/include"
  cp "$work"/tree/usr/lib/*/lib{gmp,nettle}.a "$prefix/lib"
  cp "$work/tree/usr/share/doc/libgmp10/copyright" "$prefix/licenses/gmp.txt"
  cp "$work/tree/usr/share/doc/libnettle8/copyright" "$prefix/licenses/nettle.txt"
}

build_boinc_for_linux() {
  local source=$1 prefix=$2 flags="-I . -I lib -isystem $2/include"
  cd "$source" || return
  printf '#define HAVE_%s 1\n' CSIGNAL FTOK SIGACTION SIGNAL_H STRCASECMP STRCASESTR STRTOULL \
    SYS_{IPC,PARAM,RESOURCE,SHM,STATVFS,TIME,TYPES,WAIT}_H UNISTD_H >config.h
  printf '#include "version.h"\n#define PACKAGE_VERSION BOINC_VERSION_STRING\n' >>config.h
  make_library "$prefix" boinc_api c++ "$flags" api/boinc_api.cpp
  make_library "$prefix" boinc_opencl c++ "$flags" api/boinc_opencl.cpp
  make_library "$prefix" boinc c++ "$flags" lib/{app_ipc,cc_config,coproc,diagnostics,filesys}.cpp \
    lib/{hostinfo,md5,md5_file,mfile,miofile,opencl_boinc,parse,prefs,proc_control,procinfo}.cpp \
    lib/{procinfo_unix,proxy_info,shmem,str_util,url,util}.cpp
}

# The loader finds the machine's drivers, and starts where there are none.
build_opencl_loader() {
  local work=$1 prefix=$2
  unpack_sources "$work" trixie ocl-icd
  cd "$work/ocl-icd" || return
  ruby icd_generator.rb --mode database --database ocl_interface.yaml
  printf '#define %s\n' 'PACKAGE_NAME "ocl-icd"' 'PACKAGE_VERSION ""' USE_PTHREAD _GNU_SOURCE \
    'OCL_ICD_OPENCL_VERSION "3.0"' CL_NO_NON_ICD_DISPATCH_EXTENSION_PROTOTYPES \
    'ETC_OPENCL_VENDORS "/etc/OpenCL/vendors"' 'ETC_OPENCL_LAYERS "/etc/OpenCL/layers"' >config.h
  make_library "$prefix" OpenCL cc "-include config.h -I . -I khronos-headers -isystem $prefix/include" \
    ocl_icd_loader{,_gen}.c
  cp debian/copyright "$prefix/licenses/ocl-icd.txt"
}

# prepare_glibc_port WORK PREFIX PROCESSOR DEBIAN'S_NAME CONDA'S_NAME leaves CentOS 7's C library in
# PREFIX/root.
prepare_glibc_port() {
  local work=$1 prefix=$2 processor=$3
  use_zig "$prefix" "$processor-linux-gnu.2.17"
  take_static_libraries "$work" "$prefix" "$4"
  build_boinc_for_linux "$work/boinc" "$prefix"
  build_opencl_loader "$work" "$prefix"
  unpack_conda "$prefix/conda" "sysroot_linux-$5=2.17"
  ln -s "conda/$processor-conda-linux-gnu/sysroot" "$prefix/root"
}

prepare_linux() {
  local work=$1 prefix=$2
  prepare_glibc_port "$work" "$prefix" x86_64 amd64 64
  # The old loader takes the place of this system's. Run as a command, it would spoil `stderr`.
  # shellcheck disable=SC2016 # The inner shell expands these.
  write_command "$prefix/bin/run" unshare --map-root-user --mount \
    sh -c 'mount --bind "$0" /lib64 && LD_LIBRARY_PATH=/lib64 exec "$@"' "$prefix/root/lib64"
}

prepare_arm() {
  local work=$1 prefix=$2
  prepare_glibc_port "$work" "$prefix" aarch64 arm64 aarch64
  write_command "$prefix/bin/run" qemu-aarch64 -cpu cortex-a53 -L "$prefix/root"
}

# Nothing is linked, so headers are all that it takes. Apple has those of OpenCL elsewhere.
prepare_macos() {
  local work=$1 prefix=$2
  use_zig "$prefix" aarch64-macos
  take_static_libraries "$work" "$prefix" arm64
  ln -s CL "$prefix/include/OpenCL"
  # Zig lacks Apple's frameworks, of which a header of BOINC names one type.
  mkdir -p "$prefix/include/IOKit/hidsystem"
  touch "$prefix"/include/IOKit/hidsystem/{IOHIDLib,IOHIDParameter}.h
  echo 'typedef unsigned NXEventHandle;' >"$prefix/include/IOKit/hidsystem/event_status_driver.h"
}
