find_package(CURL REQUIRED)
find_package(pugixml REQUIRED)
find_package(SQLite3 REQUIRED)
pkg_check_modules(MARIADB REQUIRED IMPORTED_TARGET libmariadb)
find_library(CSV_LIBRARY csv REQUIRED)

embed_files(config residuum::server config_file "${PROJECT_SOURCE_DIR}/server-config" *)
embed_files(templates residuum::server template_file "${PROJECT_SOURCE_DIR}/templates" *)
embed_files(assets residuum::server asset_file "${CMAKE_CURRENT_SOURCE_DIR}" *.sql *.html *.css)

add_layer(server/common USES core/work SOURCES "${config}" "${templates}" "${assets}")
add_layer(server/storage USES core/platform LIBRARIES SQLite::SQLite3 PkgConfig::MARIADB)
add_layer(server/ledger USES server/common server/storage core/mersenne/proofs)
add_layer(server/boinc USES server/ledger LIBRARIES pugixml::pugixml)

add_layer(server/issuing USES server/boinc LIBRARIES "${CSV_LIBRARY}")
add_layer(server/validating USES server/boinc)
add_layer(server/recording USES server/boinc core/mersenne/gimps)
add_layer(server/site USES server/recording)
add_layer(server/installing USES server/site)
add_layer(server/hosting USES server/installing)
# The fuzz target replaces http.cpp when it links, so that must be an object of its own.
add_layer(server/remote NO_UNITY USES server/boinc LIBRARIES CURL::libcurl)

add_executable(residuum-admin main.cpp)
target_link_libraries(residuum-admin PRIVATE server_issuing server_validating server_recording server_hosting core CLI11::CLI11)

# `residuum-admin submit` is a program apart: BOINC starts residuum-admin twice for each result,
# and loading libcurl would take longer than all the rest.
add_executable(residuum-admin-submit submit_main.cpp)
target_link_libraries(residuum-admin-submit PRIVATE server_remote core CLI11::CLI11)
