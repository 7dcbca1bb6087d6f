find_package(GTest REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(ENCODERS REQUIRED IMPORTED_TARGET stb draco libwebp)
include(GoogleTest)

add_executable(io_tests
  animated_file.cpp
  broken_gltf_test.cpp
  choice_test.cpp
  compressed_squares.cpp
  compression_test.cpp
  damage_test.cpp
  deformer_test.cpp
  exposure_test.cpp
  geometry_test.cpp
  gltf_file.cpp
  hierarchy_test.cpp
  image_files_test.cpp
  lobes_test.cpp
  material_test.cpp
  node_animation_test.cpp
  obj_ply_test.cpp
  pointer_test.cpp
  support.cpp
  tangent_test.cpp
  untidy_gltf_test.cpp
  usable_scene.cpp
)
target_link_libraries(io_tests PRIVATE cistern_io GTest::gmock GTest::gtest_main meshoptimizer::meshoptimizer
                                       nlohmann_json::nlohmann_json PkgConfig::ENCODERS)
gtest_discover_tests(io_tests)
