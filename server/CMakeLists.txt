embed_files(config residuum::server config_file "${PROJECT_SOURCE_DIR}/server-config" *)
embed_files(templates residuum::server template_file "${PROJECT_SOURCE_DIR}/templates" *)
embed_files(assets residuum::server asset_file "${CMAKE_CURRENT_SOURCE_DIR}" *.sql *.html *.css)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cpp)
set(remote_sources ${sources})
list(FILTER remote_sources INCLUDE REGEX "^remote/")
list(REMOVE_ITEM sources main.cpp ${remote_sources})
add_library(residuum_server STATIC ${sources} "${config}" "${templates}" "${assets}")
target_link_libraries(residuum_server
  PUBLIC residuum_core pugixml::pugixml
  PRIVATE SQLite::SQLite3 PkgConfig::MARIADB "${CSV_LIBRARY}")
target_precompile_headers(residuum_server PRIVATE <nlohmann/json.hpp> <fmt/format.h> <gmpxx.h>)

add_executable(residuum-admin main.cpp)
target_link_libraries(residuum-admin PRIVATE residuum_server CLI11::CLI11)

# `residuum-admin submit` is a program apart: BOINC starts residuum-admin twice for each result,
# and loading libcurl would take longer than all the rest.
add_executable(residuum-admin-submit ${remote_sources})
target_link_libraries(residuum-admin-submit PRIVATE residuum_server CLI11::CLI11 CURL::libcurl)
