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

if(TARGET binned_tree)
  # The browser's builder comes first in the link, and so takes the place of Embree's.
  add_executable(binned_tree_tests tree_test.cpp)
  target_link_libraries(binned_tree_tests PRIVATE binned_tree test_support)
  gtest_discover_tests(binned_tree_tests NO_PRETTY_VALUES TEST_PREFIX Binned)
endif()
