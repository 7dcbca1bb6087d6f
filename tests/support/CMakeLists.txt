add_library(test_support STATIC moving_scenes.cpp scenes.cpp statistics.cpp)
target_include_directories(test_support PUBLIC ..)
target_link_libraries(test_support PUBLIC cistern_render GTest::gtest_main)
