# shellcheck shell=bash
# Other makers' OpenCL compilers and drivers, for tests/drivers. Drivers are unpacked into a folder
# and never installed, since the system would offer them to every program.

# AMD's libraries must be bitcode that clang 19 can read.
conda_packages=(intel-opencl-rt rocm-device-libs=6.4 cuda-nvcc-tools)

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
