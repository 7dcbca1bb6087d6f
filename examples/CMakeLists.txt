# Each example is a project of its own, which tests/package builds against the installed package. They are here so that
# lint sees them.
file(GLOB sources CONFIGURE_DEPENDS */*.cpp)
set_source_files_properties(technique/main.cpp PROPERTIES COMPILE_OPTIONS -std=c++20)  # as nvcc reads it
add_library(cistern_examples OBJECT EXCLUDE_FROM_ALL ${sources})
target_link_libraries(cistern_examples PRIVATE cistern::cistern cistern::resampling)
