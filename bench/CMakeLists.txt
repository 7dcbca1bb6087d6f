add_executable(cistern-bench EXCLUDE_FROM_ALL correctness.cpp lab.cpp main.cpp metrics.cpp motion.cpp race.cpp
                                              scaling.cpp speed.cpp wide.cpp)
target_include_directories(cistern-bench PRIVATE "${PROJECT_SOURCE_DIR}")
target_link_libraries(cistern-bench PRIVATE cistern_options cistern_cli_options)
set_target_properties(cistern-bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

add_executable(cistern-loop EXCLUDE_FROM_ALL frame_loop.cpp)
target_link_libraries(cistern-loop PRIVATE cistern::cistern cistern_flags)
set_target_properties(cistern-loop PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
search_libraries_in(cistern-loop "$ORIGIN")
