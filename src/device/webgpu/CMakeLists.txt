# Turns the kernels into WGSL, in build/wgsl. `make test` puts the Slang compiler where this looks first.
file(GLOB slang_folders "${PROJECT_BINARY_DIR}/venv/lib/*/site-packages/slangtorch/bin")
find_program(SLANGC slangc HINTS ${slang_folders})
find_program(PYTHON python3)
if(NOT SLANGC OR NOT PYTHON)
  message(STATUS "No Slang compiler, so no WGSL: `make test` fetches one")
  return()
endif()

add_executable(pass_sizes pass_sizes.cpp)
target_link_libraries(pass_sizes PRIVATE cistern_options)

file(GLOB_RECURSE kernel_headers CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/src/kernel/*.h")
add_custom_command(
  OUTPUT "${PROJECT_BINARY_DIR}/wgsl/done"
  COMMAND "${PYTHON}" "${CMAKE_CURRENT_SOURCE_DIR}/translate.py" "${SLANGC}" $<TARGET_FILE:pass_sizes> "${PROJECT_BINARY_DIR}/wgsl"
  COMMAND "${CMAKE_COMMAND}" -E touch "${PROJECT_BINARY_DIR}/wgsl/done"
  DEPENDS translate.py prelude.slang pass_sizes ${kernel_headers}
  COMMENT "Translating the kernels to WGSL")
add_custom_target(wgsl ALL DEPENDS "${PROJECT_BINARY_DIR}/wgsl/done")
