# Each folder of source is a layer: a library that sees the headers of the layers that it uses, and
# no others. So an include that points the wrong way does not build.

file(REMOVE_RECURSE "${PROJECT_BINARY_DIR}/include")

# add_layer(core/mersenne USES core/work [LIBRARIES ...] [SOURCES ...] [NO_UNITY]) makes the
# target core_mersenne. What it uses must have been added before it, which rules out a circle.
function(add_layer folder)
  cmake_parse_arguments(PARSE_ARGV 1 layer NO_UNITY "" "USES;LIBRARIES;SOURCES")
  string(REPLACE "/" "_" target "${folder}")
  file(GLOB sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/${folder}/*.cpp")
  if(NOT layer_NO_UNITY)
    unite_sources(sources ${target})
  endif()
  add_library(${target} STATIC ${sources} ${layer_SOURCES})
  target_precompile_headers(${target} REUSE_FROM common_headers)
  target_link_libraries(${target} PUBLIC common_libraries ${layer_LIBRARIES})
  foreach(used IN LISTS layer_USES)
    string(REPLACE "/" "_" used_target "${used}")
    if(NOT TARGET ${used_target})
      message(FATAL_ERROR "${folder} uses ${used}, which is not above it")
    endif()
    target_link_libraries(${target} PUBLIC ${used_target})
  endforeach()
  expose_headers(${target} ${folder})
  set_property(DIRECTORY APPEND PROPERTY layers ${target})
endfunction()

# Includes start at the repository's root. Each target gets a root of its own, with links to its
# headers alone.
function(expose_headers target folder)
  set(root "${PROJECT_BINARY_DIR}/include/${target}")
  file(MAKE_DIRECTORY "${root}/${folder}")
  file(GLOB headers CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/${folder}/*.hpp")
  foreach(header IN LISTS headers)
    file(CREATE_LINK "${PROJECT_SOURCE_DIR}/${header}" "${root}/${header}" SYMBOLIC)
  endforeach()
  target_include_directories(${target} PUBLIC "${root}")
endfunction()

# Sets `result` to the folders with source below `parent` that are no layer yet, parents first.
function(find_other_folders result parent)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/${parent}/*.cpp")
  list(TRANSFORM files REPLACE "/[^/]*$" "")
  list(REMOVE_DUPLICATES files)
  list(REMOVE_ITEM files "${parent}")
  list(SORT files)
  foreach(folder IN LISTS files)
    string(REPLACE "/" "_" target "${folder}")
    if(NOT TARGET ${target} AND NOT folder MATCHES "^core/platform/")
      list(APPEND others "${folder}")
    endif()
  endforeach()
  set(${result} "${others}" PARENT_SCOPE)
endfunction()

# The table of kinds, on top of all the layers of this directory. They call it without seeing it,
# so every program links it directly.
function(add_table_of_kinds target)
  get_directory_property(layers layers)
  add_library(${target} OBJECT kinds.cpp)
  target_precompile_headers(${target} REUSE_FROM common_headers)
  target_link_libraries(${target} PUBLIC ${layers})
endfunction()
