set(bundle "${PROJECT_BINARY_DIR}/bundle")
add_custom_command(
  OUTPUT "${bundle}/manifest.json"
  COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/bundle.sh" "${bundle}" "${CMAKE_SYSTEM_PROCESSOR}"
          "$<TARGET_FILE:residuum>" "${BOINC_INCLUDE_DIR}/version.h"
  DEPENDS residuum bundle.sh
  VERBATIM)
add_custom_target(bundle ALL DEPENDS "${bundle}/manifest.json")
