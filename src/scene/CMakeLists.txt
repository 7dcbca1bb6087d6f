add_library(cistern_scene STATIC animator.cpp cameras.cpp compiled_scene.cpp demo.cpp environment.cpp geometry.cpp light_tree.cpp
                                 lights.cpp materials.cpp recorder.cpp rig.cpp shapes.cpp sky.cpp tables.cpp)
target_link_libraries(cistern_scene PUBLIC cistern_options PRIVATE fmt::fmt TBB::tbb)
