# The libraries that every layer may use, and their headers, compiled once for all.
add_library(common_libraries INTERFACE)
target_compile_definitions(common_libraries INTERFACE RESIDUUM_VERSION="${PROJECT_VERSION}")
target_link_libraries(common_libraries INTERFACE fmt::fmt nlohmann_json::nlohmann_json PkgConfig::GMP Threads::Threads)

# These let ccache keep what uses a precompiled header.
add_compile_options("$<$<CXX_COMPILER_ID:GNU>:-fpch-preprocess>" "$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")

# Clang writes the clone's path into a precompiled header, and CMake would put it on the command line.
# So that other clones can share the objects, ccache reads a .sum file in the header's place. It still
# sees every file that went into it.
if(RESIDUUM_SANITIZE OR (CMAKE_CROSSCOMPILING AND CMAKE_CXX_COMPILER_ID STREQUAL Clang))
  set(CMAKE_CXX_COMPILE_OPTIONS_USE_PCH -Xclang -include-pch -Xclang <PCH_FILE>)
endif()

function(add_precompiled_headers target)
  file(CONFIGURE OUTPUT "CMakeFiles/${target}.dir/cmake_pch.hxx.pch.sum" CONTENT "${target}")
  file(CONFIGURE OUTPUT "${target}.cpp" CONTENT "")
  add_library(${target} OBJECT "${CMAKE_CURRENT_BINARY_DIR}/${target}.cpp")
  target_link_libraries(${target} PRIVATE common_libraries)
  target_precompile_headers(${target} PRIVATE
    <algorithm> <array> <chrono> <cmath> <coroutine> <filesystem> <functional> <future> <map>
    <memory> <numeric> <optional> <random> <ranges> <set> <span> <string> <thread> <variant> <vector>
    <fmt/chrono.h> <fmt/format.h> <gmpxx.h> ${ARGN})
endfunction()

add_precompiled_headers(common_headers)
