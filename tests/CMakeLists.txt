find_package(GTest REQUIRED)
find_program(PYTEST NAMES pytest-3 pytest REQUIRED)

function(add_unit_tests folder library)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${folder}/*_test.cpp")
  add_executable(${folder}_tests ${sources})
  target_link_libraries(${folder}_tests PRIVATE ${library} GTest::gmock GTest::gtest_main)
  # The work is done in the libraries, so optimising the tests would only slow the build.
  target_compile_options(${folder}_tests PRIVATE -O0)
  target_precompile_headers(${folder}_tests PRIVATE <gmock/gmock.h> <nlohmann/json.hpp> <gmpxx.h>)
  add_test(NAME ${folder} COMMAND ${folder}_tests --gtest_brief=1)
endfunction()

add_unit_tests(core residuum_core)
add_unit_tests(client residuum_client)

add_library(mock_opencl MODULE support/mock_opencl.cpp)
target_link_libraries(mock_opencl PRIVATE OpenCL::OpenCL ${CMAKE_DL_LIBS})
set_target_properties(mock_opencl PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")

set(here "${CMAKE_CURRENT_SOURCE_DIR}")
add_test(NAME commands COMMAND "${PYTEST}" -q "${here}" "--ignore=${here}/grid")
add_test(NAME grid COMMAND "${here}/grid/offline.sh" "${PYTEST}" -q "${here}/grid")
set_tests_properties(core client commands grid PROPERTIES
  TIMEOUT 900
  ENVIRONMENT "RESIDUUM_BUILD=${PROJECT_BINARY_DIR};POCL_CACHE_DIR=${PROJECT_BINARY_DIR}/pocl-cache")
