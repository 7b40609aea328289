# shellcheck shell=bash
# Other makers' OpenCL compilers and drivers, for tests/drivers. Drivers are unpacked into a folder
# and never installed, since the system would offer them to every program.

# AMD's libraries must be bitcode that clang 19 can read.
conda_packages=(intel-opencl-rt rocm-device-libs=6.4 cuda-nvcc-tools)

# unpack_packages FOLDER RELEASE PACKAGE... takes them from that release of Debian, with all that
# they depend on.
unpack_packages() {
  local folder=$1 release=$2 archive work
  shift 2
  [[ -d $folder ]] && return
  echo "Unpacking $* into $folder"
  # shellcheck disable=SC2016 # This is apt's variable.
  archive=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | head -n 1)
  work=$folder.partial
  rm -rf "$work"
  mkdir -p "$work"/{lists/partial,archives/partial,tree}
  touch "$work/status"
  echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $archive $release main" \
    >"$work/sources.list"
  local apt=(apt-get -qq -o "Dir::Etc::SourceList=$work/sources.list" -o Dir::Etc::SourceParts=none
    -o "Dir::State::Lists=$work/lists" -o "Dir::State::status=$work/status" -o "Dir::Cache=$work"
    -o "APT::Sandbox::User=$(id -un)" -o Debug::NoLocking=1)
  "${apt[@]}" update
  "${apt[@]}" install --download-only --no-install-recommends --yes "$@" >/dev/null
  find "$work/archives" -name '*.deb' -exec dpkg --extract {} "$work/tree" \;
  mv "$work/tree" "$folder"
  rm -rf "$work"
}

install_drivers() {
  local folder=$1
  mkdir -p "$folder"
  unpack_packages "$folder/mesa" trixie mesa-opencl-icd
  unpack_packages "$folder/arc" bookworm intel-opencl-icd
  [[ -e $folder/conda/complete ]] && return
  if ! command -v micromamba >/dev/null; then
    echo "Install micromamba, which takes Intel's driver and two compilers from conda-forge" >&2
    return 1
  fi
  echo "Unpacking ${conda_packages[*]} into $folder/conda"
  micromamba create --yes --quiet --prefix "$folder/conda" --override-channels \
    --channel conda-forge "${conda_packages[@]}" >/dev/null
  touch "$folder/conda/complete"
}
