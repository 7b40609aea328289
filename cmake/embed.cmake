# Sets `source` to a C++ file that defines `std::string_view function(std::string_view name)`. That
# gives the text of each file below `folder` that matches one of the remaining arguments.
function(embed_files source namespace function folder)
  list(TRANSFORM ARGN PREPEND "${folder}/" OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE "${folder}" ${patterns})
  list(TRANSFORM names PREPEND "${folder}/" OUTPUT_VARIABLE paths)
  set(writer "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/write_embedded.cmake")
  set(output "${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp")
  add_custom_command(
    OUTPUT "${output}"
    COMMAND "${CMAKE_COMMAND}" "-DNAMESPACE=${namespace}" "-DFUNCTION=${function}"
            "-DFOLDER=${folder}" "-DFILES=${names}" "-DOUTPUT=${output}" -P "${writer}"
    DEPENDS ${paths} "${writer}"
    VERBATIM)
  set(${source} "${output}" PARENT_SCOPE)
endfunction()
