# Each example is a project of its own, which tests/package builds against the installed package. They are here so that
# lint sees them.
file(GLOB sources CONFIGURE_DEPENDS */*.cpp)
add_library(cistern_examples OBJECT EXCLUDE_FROM_ALL ${sources})
target_link_libraries(cistern_examples PRIVATE cistern::cistern cistern::resampling)
