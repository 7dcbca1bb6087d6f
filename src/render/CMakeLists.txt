add_library(cistern_render STATIC denoising.cpp device_scene.cpp film.cpp lighting.cpp moving_faces.cpp
                                  moving_lights.cpp moving_tree.cpp moving_world.cpp oidn.cpp pairing.cpp pipeline.cpp plan.cpp
                                  renderer.cpp settings.cpp stopwatch.cpp take.cpp trial.cpp verify.cpp viewport.cpp
                                  workspace.cpp)
target_link_libraries(cistern_render PUBLIC cistern_scene cistern_device PRIVATE cistern_io fmt::fmt)

find_package(OpenImageDenoise 2 QUIET HINTS "${PROJECT_BINARY_DIR}/oidn")
if(OpenImageDenoise_FOUND)
  target_link_libraries(cistern_render PRIVATE OpenImageDenoise)
  set_source_files_properties(oidn.cpp PROPERTIES COMPILE_DEFINITIONS CISTERN_OIDN)
endif()
