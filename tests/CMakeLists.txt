find_package(GTest REQUIRED)
include(GoogleTest)

add_subdirectory(support)
add_subdirectory(io)
add_subdirectory(resampling)
add_subdirectory(kernel)
add_subdirectory(render)
add_subdirectory(cli)
add_subdirectory(files)

if(EXISTS "${PROJECT_BINARY_DIR}/venv/ready")
  add_test(NAME Wgsl.ModulesAreValid COMMAND "${PROJECT_BINARY_DIR}/venv/bin/python"
                                             "${CMAKE_CURRENT_SOURCE_DIR}/wgsl/compile_modules.py" "${PROJECT_BINARY_DIR}/wgsl")
endif()
