find_package(GTest REQUIRED)
find_program(PYTEST NAMES pytest-3 pytest REQUIRED)
include(GoogleTest)

# The work is done in the libraries, so optimising the tests would only slow the build.
add_compile_options(-O0)
include_directories(BEFORE "${PROJECT_SOURCE_DIR}")
add_precompiled_headers(test_headers <gmock/gmock.h> <nlohmann/json.hpp>)
target_link_libraries(test_headers PRIVATE GTest::gmock)

# LeakSanitizer guesses the bounds of a loaded library's thread-local storage, and crashes if it is wrong.
set(leaks "LSAN_OPTIONS=intercept_tls_get_addr=0:suppressions=${CMAKE_CURRENT_SOURCE_DIR}/leaks.txt")

# ctest sees each test by itself, as core/Suite.Name.
function(add_unit_tests folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${folder}/*_test.cpp")
  unite_sources(sources ${folder}_tests)
  add_executable(${folder}_tests ${sources})
  target_link_libraries(${folder}_tests PRIVATE ${ARGN} core GTest::gmock GTest::gtest_main)
  target_precompile_headers(${folder}_tests REUSE_FROM test_headers)
  gtest_discover_tests(${folder}_tests TEST_PREFIX ${folder}/ TEST_FILTER "*-${left_out}"
                       NO_PRETTY_VALUES DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                       PROPERTIES TIMEOUT 1800 ENVIRONMENT "${leaks}")
endfunction()

# The tests of one file share a database server, so ctest sees files, as server/test_issuing.
function(add_program_tests file)
  cmake_parse_arguments(PARSE_ARGV 1 only "" SUFFIX ARGUMENTS)
  string(REGEX REPLACE "\\.py$" "${only_SUFFIX}" name "${file}")
  set(around "${CMAKE_CURRENT_SOURCE_DIR}/grid/offline.sh")
  if(file MATCHES "^grid/" AND NOT file MATCHES as_root)
    list(APPEND around --not-root)
  endif()
  add_test(NAME ${name} WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
           COMMAND ${around} "${PYTEST}" -q ${file} ${only_ARGUMENTS})
  set_tests_properties(${name} PROPERTIES TIMEOUT 1800 ENVIRONMENT "RESIDUUM_BUILD=${PROJECT_BINARY_DIR};${leaks}")
endfunction()

# For a file that would else be the last to finish. The longest tests start first.
function(add_program_tests_in_halves file)
  string(REGEX REPLACE "\\.py$" "" name "${file}")
  foreach(half 1 2)
    add_program_tests(${file} SUFFIX /${half} ARGUMENTS --half=${half})
    set_tests_properties(${name}/${half} PROPERTIES COST 300)
  endforeach()
endfunction()

if(RESIDUUM_SANITIZE)
  # Every unit test runs but those that this file names.
  file(STRINGS unsanitized.txt left_out REGEX "^[^#]")
  list(JOIN left_out ":" left_out)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS unsanitized.txt)
endif()

add_unit_tests(core)
add_unit_tests(client client)
add_unit_tests(server server_issuing server_validating sched boinc_crypt boinc)
target_include_directories(server_tests SYSTEM PRIVATE "${BOINC_INCLUDE_DIR}" "${BOINC_INCLUDE_DIR}/lib")

add_library(parsers OBJECT fuzz/parsers.cpp)
target_link_libraries(parsers PUBLIC client server_batch server_hosting server_issuing server_remote GTest::gmock)
target_precompile_headers(parsers REUSE_FROM test_headers)
target_compile_definitions(parsers PRIVATE RESIDUUM_TESTS="${CMAKE_CURRENT_SOURCE_DIR}")
add_unit_tests(fuzz parsers client)
add_library(fuzzer_entry OBJECT fuzz/fuzzer.cpp)
target_link_libraries(fuzzer_entry PRIVATE common_libraries)

if(RESIDUUM_SANITIZE)
  add_executable(fuzzer)
  target_link_libraries(fuzzer PRIVATE fuzzer_entry parsers client core)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
  # These feed strangers' files to the validator.
  add_program_tests(server/test_check.py)
  add_program_tests(server/test_recording.py)
  add_program_tests_in_halves(server/test_validating.py)
else()
  add_library(mock_opencl MODULE support/mock_opencl.cpp)
  add_library(faults MODULE support/faults/plan.cpp support/faults/disk.cpp support/faults/device.cpp
                            support/faults/gcd.cpp)
  target_link_libraries(faults PRIVATE PkgConfig::GMP)
  target_link_libraries(mock_opencl PRIVATE OpenCL::OpenCL)
  foreach(library mock_opencl faults)
    target_link_libraries(${library} PRIVATE ${CMAKE_DL_LIBS})
    set_target_properties(${library} PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
  endforeach()

  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" test_*.py)
  list(REMOVE_ITEM files grid/test_server_speed.py batch/test_batch_speed.py) # Benchmarks.
  # `./dev drivers` and `./dev port` fetch what these need, and run them.
  list(FILTER files EXCLUDE REGEX "^(drivers|ports)/")
  # The cases of the searches are long, and go apart so that parts.ini can name them.
  set(searches "clump or collatz or sweep")
  foreach(file client/frontends/test_boinc_slot.py client/test_caught_errors.py soak/test_worker_soak.py)
    list(REMOVE_ITEM files ${file})
    add_program_tests(${file} SUFFIX /searches ARGUMENTS -k "${searches}")
    add_program_tests(${file} SUFFIX /others ARGUMENTS -k "not (${searches})")
  endforeach()
  list(REMOVE_ITEM files grid/test_grid.py)
  add_program_tests_in_halves(grid/test_grid.py)
  foreach(file IN LISTS files)
    add_program_tests(${file})
  endforeach()
  set_tests_properties(grid/test_lab grid/test_site grid/test_backup grid/test_real_client client/test_oclgrind_transforms client/test_oclgrind_searches
                       soak/test_worker_soak/searches soak/test_worker_soak/others server/test_collusion
                       server/test_proofs server/test_validating PROPERTIES COST 100)
endif()
