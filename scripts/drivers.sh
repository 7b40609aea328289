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
  unpack_conda "$folder/conda" "${conda_packages[@]}"
}
