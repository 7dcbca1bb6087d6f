add_executable(render_tests
  animation_test.cpp
  cameras_test.cpp
  denoise_test.cpp
  devices.cpp
  fallback_test.cpp
  film_test.cpp
  lights_test.cpp
  lobes_test.cpp
  motion_test.cpp
  repeatability_test.cpp
  surfaces_test.cpp
  transport_test.cpp
  verify_test.cpp
)
target_link_libraries(render_tests PRIVATE test_support)
gtest_discover_tests(render_tests NO_PRETTY_VALUES)
