# The toolchain for x86-64 Linux with glibc 2.17 or later.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
include("${CMAKE_CURRENT_LIST_DIR}/zig.cmake")
# This turns on no instruction. Without it, zig refuses 512-bit vectors even to a function that asks for AVX-512.
add_compile_options(-mcpu=x86_64+evex512)
