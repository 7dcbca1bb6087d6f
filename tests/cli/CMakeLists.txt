find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(IMAGE_ENCODERS REQUIRED IMPORTED_TARGET stb libwebp)

add_executable(cli_tests ../io/support.cpp bad_input_test.cpp commands_test.cpp films_test.cpp program.cpp)
target_link_libraries(cli_tests PRIVATE cistern_io GTest::gmock GTest::gtest_main nlohmann_json::nlohmann_json
                                        PkgConfig::IMAGE_ENCODERS)
target_include_directories(cli_tests PRIVATE ..)
target_compile_definitions(cli_tests PRIVATE CISTERN_BUILT_PROGRAM="$<TARGET_FILE:cistern>")
add_dependencies(cli_tests cistern)
gtest_discover_tests(cli_tests PROPERTIES TIMEOUT 600)
