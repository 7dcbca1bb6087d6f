add_executable(render_tests
  animation_test.cpp
  built_scene_test.cpp
  cameras_test.cpp
  cancel_test.cpp
  denoise_test.cpp
  devices.cpp
  edit_rules_test.cpp
  edits_test.cpp
  fallback_test.cpp
  film_test.cpp
  lights_test.cpp
  lobes_test.cpp
  motion_test.cpp
  repeatability_test.cpp
  seam_test.cpp
  surfaces_test.cpp
  tensors_test.cpp
  transport_test.cpp
  verify_test.cpp
  viewport_test.cpp
)
target_link_libraries(render_tests PRIVATE cistern_io test_support GTest::gmock)
gtest_discover_tests(render_tests NO_PRETTY_VALUES TEST_FILTER "-*WebGpu*")
if(NOT TARGET cistern_webgpu)
  return()
endif()

target_sources(render_tests PRIVATE webgpu_test.cpp)
target_link_libraries(render_tests PRIVATE wgpu)
# A software driver takes a minute or more to compile each tier of the kernels, so WebGPU's tests share one process, and
# are those that need few tiers. `render_tests --gtest_filter=*WebGpu*` runs them all.
set(chosen TheClosedRoom EachBounce ATriangleLights APointLight ADirectionalLight AMeshIsMorphed RefittedAndRebuilt
           AFilmDoesNotDepend DenoisingLowers LayersDescribe AViewportsPicture AnEmptyScene
           AModelIsFramed TheImageConvergesToTheCpus)
list(JOIN chosen "*/WebGpu:*." filter)
add_test(NAME WebGpu COMMAND render_tests "--gtest_filter=WebGpu.*:*.${filter}*/WebGpu")
set_tests_properties(WebGpu PROPERTIES COST 1000)
