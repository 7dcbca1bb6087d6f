# The kernels as WGSL, in build/wgsl, and the back end that runs them. `make` puts the Slang compiler and wgpu-native
# where this looks first.
file(GLOB packages "${PROJECT_BINARY_DIR}/venv/lib/*/site-packages")
find_program(SLANGC slangc HINTS "${packages}/slangtorch/bin")
find_program(PYTHON python3)
find_path(WGPU_HEADERS wgpu.h HINTS "${packages}/wgpu/resources")
find_library(WGPU_LIBRARY NAMES wgpu_native-release wgpu_native HINTS "${packages}/wgpu/resources")
if(NOT SLANGC OR NOT PYTHON OR NOT WGPU_HEADERS OR NOT WGPU_LIBRARY)
  message(WARNING "Building without WebGPU, for want of slangc or wgpu-native: `make build/venv/webgpu` fetches them")
  return()
endif()

add_executable(pass_sizes pass_sizes.cpp)
target_link_libraries(pass_sizes PRIVATE cistern_options)

set(shaders "${PROJECT_BINARY_DIR}/wgsl/shaders.cc")
file(GLOB_RECURSE kernel_headers CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/src/kernel/*.h")
add_custom_command(
  OUTPUT "${shaders}"
  COMMAND "${PYTHON}" -B "${CMAKE_CURRENT_SOURCE_DIR}/write_shaders.py" "${SLANGC}" $<TARGET_FILE:pass_sizes> "${PROJECT_BINARY_DIR}/wgsl"
  DEPENDS write_shaders.py translate.py prelude.slang pass_sizes ${kernel_headers}
  COMMENT "Translating the kernels to WGSL")
add_custom_target(wgsl DEPENDS "${shaders}")

# A copy lies beside the program, so that the two can be moved together.
configure_file("${WGPU_LIBRARY}" "${PROJECT_BINARY_DIR}/libwgpu_native.so" COPYONLY)
add_library(wgpu SHARED IMPORTED GLOBAL)
set_target_properties(wgpu PROPERTIES IMPORTED_LOCATION "${PROJECT_BINARY_DIR}/libwgpu_native.so" IMPORTED_NO_SONAME ON
                                      INTERFACE_INCLUDE_DIRECTORIES "${WGPU_HEADERS}")

add_library(cistern_webgpu OBJECT heap.cpp shader.cpp webgpu_device.cpp native/clock.cpp native/connection.cpp
                                  native/native_gpu.cpp native/patient_gpu.cpp "${shaders}")
target_link_libraries(cistern_webgpu PRIVATE cistern_options fmt::fmt wgpu)
add_dependencies(cistern_webgpu wgsl)
target_sources(cistern_device PRIVATE $<TARGET_OBJECTS:cistern_webgpu>)
target_link_libraries(cistern_device PRIVATE wgpu)
target_compile_definitions(cistern_device PRIVATE CISTERN_WITH_WEBGPU)

# `make web` compiles these. They are here so that lint sees them, and a test can link the tree.
add_library(binned_tree OBJECT EXCLUDE_FROM_ALL browser/binned_tree.cpp)
add_library(browser_gpu OBJECT EXCLUDE_FROM_ALL browser/browser_gpu.cpp)
target_link_libraries(binned_tree PRIVATE cistern_options)
target_link_libraries(browser_gpu PRIVATE cistern_options)
