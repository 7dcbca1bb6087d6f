add_library(cistern_render STATIC device_scene.cpp film.cpp pairing.cpp pipeline.cpp plan.cpp renderer.cpp settings.cpp
                                  stopwatch.cpp verify.cpp workspace.cpp)
target_link_libraries(cistern_render PUBLIC cistern_scene cistern_device PRIVATE fmt::fmt)
