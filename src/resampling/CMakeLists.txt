# cistern::resampling: the resampling core as headers, and as WGSL. It needs nothing else of the project.
include("${PROJECT_SOURCE_DIR}/cmake/cistern-wgsl.cmake")
set(src "${PROJECT_SOURCE_DIR}/src")
set(include "${CMAKE_CURRENT_BINARY_DIR}/include")
set(tools "${CMAKE_CURRENT_BINARY_DIR}/wgsl")

# Users get copies under cistern/, so that no folder with a common name joins their include path.
file(GLOB headers RELATIVE "${src}" CONFIGURE_DEPENDS "${src}/kernel/math/*.h" "${src}/kernel/resampling/*.h" *.h)
foreach(header IN LISTS headers ITEMS kernel/pass/merge.h)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${src}/${header}")
  file(READ "${src}/${header}" text)
  string(REPLACE "#include \"" "#include \"cistern/" text "${text}")
  file(CONFIGURE OUTPUT "${include}/cistern/${header}" CONTENT "@text@" @ONLY)
endforeach()
foreach(tool to_wgsl.py ../device/webgpu/translate.py ../device/webgpu/prelude.slang)
  cmake_path(GET tool FILENAME name)
  configure_file("${tool}" "${tools}/${name}" COPYONLY)
endforeach()

add_library(cistern_resampling INTERFACE)
add_library(cistern::resampling ALIAS cistern_resampling)
target_compile_features(cistern_resampling INTERFACE cxx_std_20 cuda_std_20)
target_include_directories(cistern_resampling INTERFACE "$<BUILD_INTERFACE:${include}>")
set_target_properties(cistern_resampling PROPERTIES EXPORT_NAME resampling CISTERN_INCLUDE_DIR "${include}"
                                                    CISTERN_WGSL_DIR "${tools}")
install(TARGETS cistern_resampling EXPORT cistern INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(DIRECTORY "${include}/" TYPE INCLUDE COMPONENT development)
install(DIRECTORY "${tools}/" DESTINATION "${CISTERN_INSTALL_WGSLDIR}" COMPONENT development)

# `make` puts the Slang compiler where this looks first.
file(GLOB packages "${PROJECT_BINARY_DIR}/venv/lib/*/site-packages")
find_program(SLANGC slangc HINTS "${packages}/slangtorch/bin")
find_program(PYTHON python3)
if(SLANGC AND PYTHON)
  cistern_add_wgsl(cistern_merge HEADER "${include}/cistern/resampling/handles.h" TECHNIQUE Handles PASSES MergePass)
  install(FILES "${CMAKE_CURRENT_BINARY_DIR}/cistern_merge.wgsl" RENAME merge.wgsl
          DESTINATION "${CISTERN_INSTALL_WGSLDIR}" COMPONENT development)
endif()
