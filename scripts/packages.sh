# shellcheck shell=bash
# The Debian and Ubuntu packages that each job needs, and how to get them.

# shellcheck disable=SC2034 # Read by the script that sources this one.
{
  build_packages=(g++ ccache cmake ninja-build pkg-config ca-certificates libboinc-app-dev libcli11-dev
    libcsv-dev libcurl4-openssl-dev libfmt-dev libgmp-dev libhwy-dev libmariadb-dev libpugixml-dev
    libsqlite3-dev libutfcpp-dev nettle-dev nlohmann-json3-dev ocl-icd-opencl-dev opencl-clhpp-headers
    pocl-opencl-icd)
  # No package here starts a service. The last five are for the BOINC client and for Slurm.
  test_packages=(libgmock-dev libgtest-dev python3-pytest python3-pymysql python3-cbor2
    mariadb-server-core git iproute2 oclgrind openssl php-cli php-xml procps chromium chromium-driver
    python3-selenium libx11-6 libxss1 libhwloc15 libnuma1 libpam0g)
  # These build BOINC's server and run it. None of them starts a service either.
  server_packages=(apache2-bin autoconf automake debian-archive-keyring dpkg-dev libjs-bootstrap
    libjs-jquery libssl-dev libtool m4 make mariadb-client mariadb-server-core media-types patch
    php-cgi php-cli php-mysql php-xml python3-mysqldb zlib1g-dev)
  driver_packages=(bubblewrap clang-19 debian-archive-keyring libclc-19 python3-pytest)
  port_packages=(debian-archive-keyring dpkg-dev g++-mingw-w64-x86-64-posix m4 make ruby xz-utils)
  port_test_packages=(qemu-user wine wine64)
  sanitizer_packages=(clang libclang-rt-dev)
  packaging_packages=(dpkg-dev git lintian python3 xz-utils zip)
  lint_packages=(git clang clang-format clang-tidy shellcheck flake8 mypy)
}

has_apt() {
  command -v apt-get >/dev/null && command -v dpkg-query >/dev/null
}

as_root() {
  if ((EUID == 0)); then
    "$@"
  elif command -v sudo >/dev/null; then
    sudo "$@"
  else
    echo "This needs root, and there is no sudo. As root, run: $*" >&2
    return 1
  fi
}

# A renamed package still provides its old name.
installed_names() {
  # shellcheck disable=SC2016 # These are dpkg's variables.
  dpkg-query --show --showformat '${db:Status-Status} ${Package} ${Provides}\n' |
    grep '^installed ' | tr -s ', ' '\n'
}

versions_of() {
  if has_apt; then dpkg-query --show "$@" 2>/dev/null || true; fi
}

install_packages() {
  if ! has_apt; then
    echo "This is not Debian or Ubuntu. If a step fails, install your system's equivalents of: $*"
    return
  fi
  local missing
  mapfile -t missing < <(printf '%s\n' "$@" | grep -vxFf <(installed_names))
  ((${#missing[@]} > 0)) || return 0
  echo "Installing: ${missing[*]}"
  # Two commands may be at it, and apt would not wait.
  as_root flock /var/lib/apt apt-get update -qq
  as_root flock /var/lib/apt env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# From version 22 on it passes over system headers, which halves its time.
install_fast_clang_tidy() {
  if has_apt && apt-cache show clang-tidy-22 >/dev/null 2>&1; then
    install_packages clang-22 clang-tidy-22
  fi
}

# unpack_services FOLDER PROGRAM PACKAGE... Installing them would start their daemons.
unpack_services() {
  local folder=$1 program=$2 package
  shift 2
  [[ -x $folder/$program ]] && return
  if ! has_apt; then
    mkdir -p "$folder"
    ln -sfn /usr "$folder/usr"
    return
  fi
  echo "Unpacking $* into $folder"
  mkdir -p "$folder"
  (
    cd "$folder" || exit
    apt-get download -qq "$@" 2>/dev/null ||
      { as_root flock /var/lib/apt apt-get update -qq && apt-get download -qq "$@"; }
    for package in ./*.deb; do dpkg -x "$package" . && rm "$package"; done
  )
}

unpack_boinc_client() {
  unpack_services "$1" usr/bin/boinc boinc-client
}

unpack_slurm() {
  unpack_services "$1" usr/bin/sbatch slurm-client slurm-wlm-basic-plugins slurmctld slurmd
}
