set(bundle "${PROJECT_BINARY_DIR}/bundle")
add_custom_command(
  OUTPUT "${bundle}/manifest.json"
  COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/bundle.sh" "$<TARGET_FILE:residuum>"
          "${BOINC_INCLUDE_DIR}/version.h" "${bundle}"
  DEPENDS residuum bundle.sh
  VERBATIM)
add_custom_target(bundle ALL DEPENDS "${bundle}/manifest.json")
