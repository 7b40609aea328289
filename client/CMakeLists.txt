embed_files(kernels residuum::opencl kernel_file "${PROJECT_SOURCE_DIR}/kernels" *.cl)
embed_files(limits residuum::mersenne table_file "${CMAKE_CURRENT_SOURCE_DIR}/fft" *.csv)

add_layer(client/runtime USES core/work)
add_layer(client/opencl USES client/runtime LIBRARIES OpenCL::OpenCL SOURCES "${kernels}")
add_layer(client/simd USES core/platform LIBRARIES PkgConfig::Highway)

add_layer(client/fft USES client/runtime core/mersenne SOURCES "${limits}")
add_layer(client/fft/cpu USES client/fft client/simd)
add_layer(client/fft/gpu USES client/fft client/opencl)

set(mersenne client/jobs/mersenne)
add_layer(client/jobs USES client/opencl client/simd)
add_layer(${mersenne} USES client/jobs client/fft/cpu client/fft/gpu core/mersenne/factoring)
add_layer(${mersenne}/proofs USES ${mersenne} core/mersenne/proofs)
add_layer(${mersenne}/primality USES ${mersenne}/proofs)
add_layer(${mersenne}/factoring USES ${mersenne})
add_layer(${mersenne}/trial USES client/jobs core/mersenne/trial)
add_layer(${mersenne}/kinds USES ${mersenne}/primality ${mersenne}/factoring)

# Any other folder of jobs uses the folder around it, and its namesake in core/.
find_other_folders(folders client/jobs)
foreach(folder IN LISTS folders)
  cmake_path(GET folder PARENT_PATH parent)
  string(REPLACE client/jobs core namesake "${folder}")
  add_layer(${folder} USES ${parent} ${namesake})
endforeach()

add_layer(client/frontends/terminal USES client/jobs)
add_layer(client/frontends/gimps USES client/frontends/terminal core/mersenne/gimps)
add_table_of_kinds(client)

# On Linux these are the shared libraries: Debian's static ones are empty.
add_layer(client/frontends/boinc USES client/jobs LIBRARIES boinc_opencl boinc_api boinc
          $<$<BOOL:${WIN32}>:psapi>)
target_include_directories(client_frontends_boinc SYSTEM PRIVATE "${BOINC_INCLUDE_DIR}")

add_layer(client/commands USES client/frontends/gimps client/frontends/boinc ${mersenne}/primality LIBRARIES CLI11::CLI11)

add_executable(residuum main.cpp)
target_link_libraries(residuum PRIVATE client_commands client core)

if(CMAKE_CROSSCOMPILING)
  target_link_options(residuum PRIVATE -s)
endif()
if(WIN32)
  enable_language(RC)
  configure_file("${PROJECT_SOURCE_DIR}/packaging/windows/residuum.rc.in" residuum.rc @ONLY)
  target_sources(residuum PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/residuum.rc")
endif()
