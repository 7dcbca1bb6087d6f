find_package(nlohmann_json REQUIRED)
find_package(OpenEXR REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(FILE_ENCODERS REQUIRED IMPORTED_TARGET stb libwebp)

add_executable(files_tests
  ../cli/program.cpp
  ../io/gltf_file.cpp
  ../io/support.cpp
  adaptation_test.cpp
  clips_test.cpp
  damaged_render_test.cpp
  film_writer_test.cpp
  info_test.cpp
  oidn_test.cpp
  options_test.cpp
  outputs_test.cpp
  resume_test.cpp
  rich_scene.cpp
)
target_link_libraries(files_tests PRIVATE cistern_io cistern_render GTest::gmock GTest::gtest_main
                                          nlohmann_json::nlohmann_json OpenEXR::OpenEXR PkgConfig::FILE_ENCODERS)
target_include_directories(files_tests PRIVATE ..)
target_compile_definitions(files_tests PRIVATE CISTERN_BUILT_PROGRAM="$<TARGET_FILE:cistern>")
set_source_files_properties(oidn_test.cpp PROPERTIES COMPILE_DEFINITIONS HAS_OIDN=$<BOOL:${OpenImageDenoise_DIR}>)
add_dependencies(files_tests cistern)
# The time-out turns a render that never ends into a failure.
gtest_discover_tests(files_tests PROPERTIES TIMEOUT 600)
