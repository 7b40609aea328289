# The tests of a port's build. They start its programs through bin/run in its prefix.
find_program(PYTEST NAMES pytest-3 pytest REQUIRED)
set(run "${CMAKE_PREFIX_PATH}/bin/run")
set(tests "${PROJECT_SOURCE_DIR}/tests")

add_compile_options(-O0)
set(gtest /usr/src/googletest/googletest)
set(gmock /usr/src/googletest/googlemock)
add_library(gmock STATIC ${gtest}/src/gtest-all.cc ${gmock}/src/gmock-all.cc ${gtest}/src/gtest_main.cc
                         printing.cpp)
target_include_directories(gmock SYSTEM PUBLIC ${gtest}/include ${gmock}/include PRIVATE ${gtest} ${gmock})
target_compile_options(gmock PRIVATE -w)
include_directories(BEFORE "${PROJECT_SOURCE_DIR}")
add_precompiled_headers(test_headers <gmock/gmock.h> <nlohmann/json.hpp>)
target_link_libraries(test_headers PRIVATE gmock)

function(build_unit_tests folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${tests}/${folder}/*_test.cpp")
  if(WIN32)
    list(FILTER sources EXCLUDE REGEX /posix/)
  endif()
  unite_sources(sources ${folder}_tests)
  add_executable(${folder}_tests ${sources})
  target_link_libraries(${folder}_tests PRIVATE ${ARGN} core gmock)
  target_precompile_headers(${folder}_tests REUSE_FROM test_headers)
endfunction()

function(add_port_test name)
  add_test(NAME ${name} WORKING_DIRECTORY "${tests}" COMMAND ${ARGN})
  set_tests_properties(${name} PROPERTIES TIMEOUT 3600 ENVIRONMENT
                       "RESIDUUM_PORT_RUN=${run};RESIDUUM_PORT_WORKER=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/residuum${CMAKE_EXECUTABLE_SUFFIX}")
endfunction()

# Both take labels after their other arguments. CI leaves out what is `long`.
function(add_unit_tests name folder filter)
  add_port_test(${name} "${run}" $<TARGET_FILE:${folder}_tests> --gtest_brief=1 --gtest_filter=${filter})
  set_tests_properties(${name} PROPERTIES LABELS "${ARGN}")
endfunction()

function(add_program_tests file)
  string(REGEX REPLACE "\\.py$" "" name "${file}")
  add_port_test(${name} "${PYTEST}" -q ${file})
  set_tests_properties(${name} PROPERTIES LABELS "${ARGN}")
endfunction()

add_program_tests(ports/test_every_port.py)
add_program_tests(ports/test_round_trips.py long)
if(WIN32 OR CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64)
  build_unit_tests(core)
  set(slow "Sieve.Equals*:Pruning.*:Shards.*:SmallOrders.*")
  add_unit_tests(core/quick core -${slow})
  add_unit_tests(core/slow core ${slow} long)
endif()
if(NOT WIN32)
  add_program_tests(ports/test_linux.py)
  return()
endif()

build_unit_tests(client client)
set(quick "GimpsQueue.*:PreciseRoot.*:Words.*:Tuners.*")
add_unit_tests(client/quick client ${quick})
add_unit_tests(client/slow client -${quick} long)

add_executable(windows_helper windows/helper.cpp)
target_link_options(windows_helper PRIVATE -municode)
add_program_tests(ports/windows/test_windows.py)
add_program_tests(ports/windows/test_under_boinc.py)

file(GLOB files CONFIGURE_DEPENDS RELATIVE "${tests}" "${tests}/client/test_*.py")
# These need Oclgrind, and limits on memory within which Wine cannot start.
list(FILTER files EXCLUDE REGEX "oclgrind|size_limits")
foreach(file IN LISTS files)
  add_program_tests(${file} long)
endforeach()
