# Most of the compiler's time goes to templates that every source instantiates anew. A unity build
# compiles a few sources as one. CMake's own names them by absolute paths, which would keep ccache
# from serving another clone.

# Replaces the list `variable` with files that each include a few of its sources.
function(unite_sources variable target)
  if(NOT RESIDUUM_UNITY OR NOT ${variable})
    return()
  endif()
  set(sources ${${variable}})
  list(LENGTH sources count)
  math(EXPR last "${count} - 1")
  set(united "")
  foreach(first RANGE 0 ${last} 8)
    list(SUBLIST sources ${first} 8 batch)
    set(text "")
    foreach(source IN LISTS batch)
      cmake_path(RELATIVE_PATH source BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
      string(APPEND text "#include \"${source}\"\n")
    endforeach()
    file(CONFIGURE OUTPUT "${target}_${first}.cpp" CONTENT "${text}")
    list(APPEND united "${CMAKE_CURRENT_BINARY_DIR}/${target}_${first}.cpp")
  endforeach()
  # GCC takes an included source for a header, whose unnamed namespace would be a mistake.
  set_source_files_properties(${united} PROPERTIES COMPILE_OPTIONS
                              "$<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>")
  set(${variable} ${united} PARENT_SCOPE)
endfunction()
