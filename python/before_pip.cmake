# What `make` would have done first, for a build that pip starts. It installs no system package, and only names them.

execute_process(COMMAND "${CMAKE_SOURCE_DIR}/scripts/install" libraries --list
                OUTPUT_VARIABLE missing OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
if(missing AND NOT DEFINED ENV{CMAKE_PREFIX_PATH})
  message(FATAL_ERROR "Cistern cannot be built without some system packages. This installs them:\n"
                      "  sudo apt-get install ${missing}\n"
                      "If you have them from elsewhere, set CMAKE_PREFIX_PATH to where they are.")
endif()

# As a build requirement, the Slang compiler's package would bring PyTorch with it.
if(NOT EXISTS "${CMAKE_BINARY_DIR}/venv/webgpu")
  execute_process(COMMAND "${CMAKE_COMMAND}" -E env --unset=PYTHONPATH "${CMAKE_SOURCE_DIR}/scripts/fetch-webgpu"
                          "${Python_EXECUTABLE}" "${CMAKE_BINARY_DIR}/venv")
endif()
