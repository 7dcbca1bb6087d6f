# What `find_package(cistern)` reads. Targets install themselves into the export set `cistern`.
# The component `runtime` is what a built program needs, and `development` is the rest.

include(CMakePackageConfigHelpers)
set(CISTERN_INSTALL_CMAKEDIR "${CMAKE_INSTALL_LIBDIR}/cmake/cistern")
set(CISTERN_INSTALL_WGSLDIR "${CMAKE_INSTALL_DATADIR}/cistern/wgsl")

configure_package_config_file(cmake/cistern-config.cmake.in cistern-config.cmake
                              INSTALL_DESTINATION "${CISTERN_INSTALL_CMAKEDIR}"
                              PATH_VARS CMAKE_INSTALL_INCLUDEDIR CISTERN_INSTALL_WGSLDIR)
write_basic_package_version_file(cistern-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES "${PROJECT_BINARY_DIR}/cistern-config.cmake" "${PROJECT_BINARY_DIR}/cistern-config-version.cmake"
              cmake/cistern-wgsl.cmake DESTINATION "${CISTERN_INSTALL_CMAKEDIR}" COMPONENT development)
install(EXPORT cistern NAMESPACE cistern:: FILE cistern-targets.cmake DESTINATION "${CISTERN_INSTALL_CMAKEDIR}"
        COMPONENT development)
install(FILES LICENSE DESTINATION "${CMAKE_INSTALL_DATADIR}/doc/cistern" COMPONENT development)

# One search path serves before and after installing. Otherwise CMake pads the first with empty entries, and those
# would load libraries from the folder that the command is run in.
function(search_libraries_in target)
  set_property(TARGET ${target} APPEND PROPERTY INSTALL_RPATH ${ARGN})
  set_target_properties(${target} PROPERTIES BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH_USE_LINK_PATH ON)
endfunction()
