add_executable(resampling_tests
  ../support/statistics_test.cpp
  check_test.cpp
  history_test.cpp
  neighbours_test.cpp
  reservoir_test.cpp
  reuse_test.cpp
)
target_link_libraries(resampling_tests PRIVATE test_support)
gtest_discover_tests(resampling_tests NO_PRETTY_VALUES)
