find_package(CURL REQUIRED)
find_package(pugixml REQUIRED)
find_package(SQLite3 REQUIRED)
pkg_check_modules(MARIADB REQUIRED IMPORTED_TARGET libmariadb)
find_library(CSV_LIBRARY csv REQUIRED)

embed_files(config residuum::server config_file "${PROJECT_SOURCE_DIR}/server-config" *)
embed_files(templates residuum::server template_file "${PROJECT_SOURCE_DIR}/templates" *)
embed_files(assets residuum::server asset_file "${CMAKE_CURRENT_SOURCE_DIR}" *.sql *.html *.css *.sbatch)

add_layer(server/common USES core/work SOURCES "${config}" "${templates}" "${assets}")
# mariadb.cpp is an object of its own, which a program that needs only SQLite leaves out.
add_layer(server/storage NO_UNITY USES core/platform LIBRARIES SQLite::SQLite3 PkgConfig::MARIADB)
add_layer(server/ledger USES server/common server/storage core/mersenne/proofs)
add_layer(server/planning USES server/ledger LIBRARIES "${CSV_LIBRARY}")
add_layer(server/report USES server/ledger)
add_layer(server/batch USES server/planning server/report)
add_layer(server/commands USES server/batch LIBRARIES CLI11::CLI11)
add_layer(server/boinc USES server/ledger LIBRARIES pugixml::pugixml)

add_layer(server/issuing USES server/boinc server/planning)
add_layer(server/validating USES server/boinc)
add_layer(server/recording USES server/boinc server/report core/mersenne/gimps)
add_layer(server/site USES server/recording)
add_layer(server/installing USES server/site)
add_layer(server/hosting USES server/installing)
# The fuzz target replaces http.cpp when it links, so that must be an object of its own.
add_layer(server/remote NO_UNITY USES server/boinc LIBRARIES CURL::libcurl)

add_executable(residuum-admin main.cpp)
target_link_libraries(residuum-admin PRIVATE server_commands server_issuing server_validating server_hosting core)

# `residuum-admin submit` is a program apart: BOINC starts residuum-admin twice for each result,
# and loading libcurl would take longer than all the rest.
add_executable(residuum-admin-submit submit_main.cpp)
target_link_libraries(residuum-admin-submit PRIVATE server_remote core CLI11::CLI11)

# packaging/package.sh links this statically, as the tarball's residuum-admin.
add_library(batch_main OBJECT batch_main.cpp)
target_link_libraries(batch_main PRIVATE server_commands)
