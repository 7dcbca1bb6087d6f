find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

add_library(cistern_cli_options STATIC options.cpp)
target_include_directories(cistern_cli_options PUBLIC ..)
target_link_libraries(cistern_cli_options PUBLIC cistern_render cistern_io CLI11::CLI11 fmt::fmt)

add_executable(cistern main.cpp render_command.cpp verify_command.cpp)
target_link_libraries(cistern PRIVATE cistern_cli_options nlohmann_json::nlohmann_json)
target_compile_definitions(cistern PRIVATE CISTERN_VERSION="${PROJECT_VERSION}")
set_target_properties(cistern PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
