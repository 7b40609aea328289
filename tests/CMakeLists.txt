find_package(GTest REQUIRED)
find_program(PYTEST NAMES pytest-3 pytest REQUIRED)

function(add_unit_tests folder library)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${folder}/*_test.cpp")
  add_executable(${folder}_tests ${sources})
  target_link_libraries(${folder}_tests PRIVATE ${library} GTest::gmock GTest::gtest_main)
  # The work is done in the libraries, so optimising the tests would only slow the build.
  target_compile_options(${folder}_tests PRIVATE -O0)
  target_precompile_headers(${folder}_tests PRIVATE <gmock/gmock.h> <nlohmann/json.hpp> <gmpxx.h>)
  add_test(NAME ${folder} COMMAND ${folder}_tests --gtest_brief=1 ${ARGN})
endfunction()

function(add_program_tests name)
  add_test(NAME ${name} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/grid/offline.sh" "${PYTEST}" -q ${ARGN}
           WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
endfunction()

add_unit_tests(server residuum_server)
target_include_directories(server_tests SYSTEM PRIVATE "${BOINC_INCLUDE_DIR}" "${BOINC_INCLUDE_DIR}/lib")
target_link_libraries(server_tests PRIVATE sched boinc_crypt boinc PkgConfig::MARIADB OpenSSL::Crypto)

add_library(parsers OBJECT fuzz/parsers.cpp ../server/remote/remote_project.cpp)
target_link_libraries(parsers PUBLIC residuum_client residuum_server)
target_compile_definitions(parsers PRIVATE RESIDUUM_TESTS="${CMAKE_CURRENT_SOURCE_DIR}")
add_unit_tests(fuzz parsers)
add_library(fuzzer_entry OBJECT fuzz/fuzzer.cpp)
target_include_directories(fuzzer_entry PRIVATE "${PROJECT_SOURCE_DIR}")

if(RESIDUUM_SANITIZE)
  add_executable(fuzzer)
  target_link_libraries(fuzzer PRIVATE fuzzer_entry parsers)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)

  add_unit_tests(core residuum_core --gtest_filter=-*LargeCofactor*)  # That one would take minutes.
  # The others spend their time in kernels and in the driver's compiler, which take ten times as long.
  string(JOIN ":" host_tests Prp.* Ll.* Pm1.* Proof* Certificate.* *RunLoop.*/0 Gimps* Limits.*
         Schedule.* Planner.Keeps* DeviceChoice.* ProgressMeter.* Pacer.* Naps.*)
  add_unit_tests(client residuum_client --gtest_filter=${host_tests})
  add_program_tests(admin server/test_check.py server/test_validating.py server/test_recording.py)
else()
  add_library(mock_opencl MODULE support/mock_opencl.cpp)
  add_library(faults MODULE support/faults/plan.cpp support/faults/disk.cpp support/faults/device.cpp
                            support/faults/gcd.cpp)
  target_link_libraries(faults PRIVATE PkgConfig::GMP)
  target_link_libraries(mock_opencl PRIVATE OpenCL::OpenCL)
  target_include_directories(faults PRIVATE "${PROJECT_SOURCE_DIR}")
  foreach(library mock_opencl faults)
    target_link_libraries(${library} PRIVATE ${CMAKE_DL_LIBS})
    set_target_properties(${library} PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
  endforeach()

  add_unit_tests(core residuum_core)
  add_unit_tests(client residuum_client)
  add_program_tests(grid grid/test_grid.py)
  add_program_tests(admin server)
  add_program_tests(boinc grid/test_real_client.py grid/test_app_info.py)
  add_program_tests(commands client scripts samples)
  add_program_tests(soak soak)
  # The longest start first.
  set_tests_properties(grid admin PROPERTIES COST 300)
endif()

# A sanitized build lies within the usual one, and uses the kernels that PoCL compiled there.
string(REGEX REPLACE "/sanitized$" "" pocl_cache "${PROJECT_BINARY_DIR}")
string(APPEND pocl_cache /pocl-cache)
set(leaks "LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/leaks.txt")
get_directory_property(all_tests TESTS)
set_tests_properties(${all_tests} PROPERTIES
  TIMEOUT 1800
  ENVIRONMENT "RESIDUUM_BUILD=${PROJECT_BINARY_DIR};POCL_CACHE_DIR=${pocl_cache};${leaks}")
