add_layer(core/base LIBRARIES PkgConfig::Nettle)

set(system posix)
if(WIN32)
  set(system windows)
endif()
file(GLOB system_sources CONFIGURE_DEPENDS platform/${system}/*.cpp)
if(RESIDUUM_SERVER)
  list(APPEND system_sources platform/linux/child.cpp platform/linux/network.cpp platform/linux/stamp.cpp
       platform/linux/users.cpp)
endif()
add_layer(core/platform USES core/base SOURCES ${system_sources} LIBRARIES $<$<BOOL:${WIN32}>:bcrypt>)

add_layer(core/work USES core/platform)

add_layer(core/mersenne USES core/work)
add_layer(core/mersenne/primality USES core/mersenne)
add_layer(core/mersenne/proofs USES core/mersenne)
add_layer(core/mersenne/factoring USES core/mersenne/primality)
add_layer(core/mersenne/trial USES core/mersenne)
add_layer(core/mersenne/gimps USES core/mersenne/proofs core/mersenne/factoring core/mersenne/trial)
add_layer(core/mersenne/kinds USES core/mersenne/proofs core/mersenne/factoring core/mersenne/trial)

# Any other folder is that of a kind, and uses the folder around it.
find_other_folders(folders core)
foreach(folder IN LISTS folders)
  cmake_path(GET folder PARENT_PATH parent)
  string(REGEX REPLACE "^core$" core/work parent "${parent}")
  add_layer(${folder} USES ${parent})
endforeach()

add_table_of_kinds(core)
