add_library(cistern_render STATIC
  denoising.cpp
  device_scene.cpp
  edited_scene.cpp
  edits.cpp
  film.cpp
  lighting.cpp
  moving_faces.cpp
  moving_lights.cpp
  moving_tree.cpp
  moving_world.cpp
  oidn.cpp
  pairing.cpp
  pipeline.cpp
  plan.cpp
  renderer.cpp
  settings.cpp
  stage.cpp
  stopwatch.cpp
  take.cpp
  tensors.cpp
  trial.cpp
  verify.cpp
  viewport.cpp
  viewport_state.cpp
  workspace.cpp
)
target_link_libraries(cistern_render PUBLIC cistern_scene cistern_device PRIVATE cistern_io fmt::fmt)

find_package(OpenImageDenoise 2 QUIET HINTS "${PROJECT_BINARY_DIR}/oidn")
if(OpenImageDenoise_FOUND)
  target_link_libraries(cistern_render PRIVATE OpenImageDenoise)
  set_source_files_properties(oidn.cpp PROPERTIES COMPILE_DEFINITIONS CISTERN_OIDN)
endif()
