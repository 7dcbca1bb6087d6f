find_package(CLI11 REQUIRED)
find_package(fmt 9 REQUIRED)
find_package(nlohmann_json REQUIRED)

add_library(cistern_subject STATIC subject.cpp terminal.cpp)
target_include_directories(cistern_subject PUBLIC ..)
target_link_libraries(cistern_subject PUBLIC cistern::cistern cistern_flags fmt::fmt)

add_library(cistern_cli_options STATIC options.cpp)
target_link_libraries(cistern_cli_options PUBLIC cistern_subject CLI11::CLI11)

add_executable(cistern
  census.cpp
  info_command.cpp
  interruption.cpp
  main.cpp
  render_command.cpp
  verify_command.cpp
  view_command.cpp
)
target_link_libraries(cistern PRIVATE cistern_cli_options cistern_viewer nlohmann_json::nlohmann_json)
target_compile_definitions(cistern PRIVATE CISTERN_VERSION="${PROJECT_VERSION}")
file(RELATIVE_PATH to_library "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}")
set_target_properties(cistern PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
search_libraries_in(cistern "$ORIGIN" "$ORIGIN/${to_library}")
install(TARGETS cistern RUNTIME COMPONENT runtime)

# Only these two include CLI11, which takes long to optimise and runs just once.
set_source_files_properties(main.cpp options.cpp PROPERTIES COMPILE_OPTIONS -O0)
