add_executable(kernel_tests
  bsdf_test.cpp
  crown_test.cpp
  jacobian_test.cpp
  light_sampling_test.cpp
  packing_test.cpp
  reprojection_test.cpp
  sampling_test.cpp
  shift_test.cpp
  showroom_frame.cpp
  tree_test.cpp
)
target_link_libraries(kernel_tests PRIVATE test_support)
gtest_discover_tests(kernel_tests NO_PRETTY_VALUES)
