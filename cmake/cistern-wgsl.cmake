# cistern_add_wgsl(<target> HEADER <file> TECHNIQUE <name> [PASSES <name>...])
#
# Builds <target>.wgsl in the current binary folder, from a technique's C++ header. It needs Python and the Slang
# compiler, which are looked for on the PATH unless the variables PYTHON and SLANGC name them.
function(cistern_add_wgsl target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "HEADER;TECHNIQUE" PASSES)
  if(NOT arg_HEADER OR NOT arg_TECHNIQUE OR arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "Expected cistern_add_wgsl(<target> HEADER <file> TECHNIQUE <name> [PASSES <name>...])")
  endif()
  find_program(PYTHON python3 REQUIRED)
  find_program(SLANGC slangc REQUIRED)
  cmake_path(ABSOLUTE_PATH arg_HEADER)
  if(arg_PASSES)
    list(PREPEND arg_PASSES --passes)
  endif()
  get_target_property(include cistern::resampling CISTERN_INCLUDE_DIR)
  get_target_property(tools cistern::resampling CISTERN_WGSL_DIR)
  set(output "${CMAKE_CURRENT_BINARY_DIR}/${target}.wgsl")
  add_custom_command(
    OUTPUT "${output}"
    COMMAND "${PYTHON}" -B "${tools}/to_wgsl.py" "${arg_HEADER}" ${arg_TECHNIQUE} "${output}" --include "${include}"
            --slangc "${SLANGC}" --depfile "${output}.d" ${arg_PASSES}
    DEPENDS "${tools}/to_wgsl.py" "${tools}/translate.py" "${tools}/prelude.slang"
    DEPFILE "${output}.d"
    VERBATIM)
  add_custom_target(${target} ALL DEPENDS "${output}")
endfunction()
