find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenEXR 3.1.3 REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(TBB REQUIRED)
# stb comes before Draco, which exports an older copy of it.
pkg_check_modules(FORMATS REQUIRED IMPORTED_TARGET stb assimp draco libpng libturbojpeg libwebp zlib)
pkg_check_modules(TINYGLTF REQUIRED tinygltf)

add_library(cistern_io STATIC
  bitmap_table.cpp
  check_animation.cpp
  check_parts.cpp
  check_scene.cpp
  choice.cpp
  draft.cpp
  failure.cpp
  image_files.cpp
  load_scene.cpp
  magnitudes.cpp
  read_file.cpp
  save_file.cpp
  spell.cpp
  tangents.cpp
  usable.cpp
  vertices.cpp
  assimp/mend_ply.cpp
  assimp/load_with_assimp.cpp
  assimp/local_files.cpp
  assimp/materials.cpp
  film/adaptation.cpp
  film/ffmpeg.cpp
  film/fingerprint.cpp
  film/planes.cpp
  film/record.cpp
  film/video.cpp
  film/writer.cpp
  gltf/accessors.cpp
  gltf/animator.cpp
  gltf/catalogue.cpp
  gltf/clips.cpp
  gltf/deformation.cpp
  gltf/deformer.cpp
  gltf/document.cpp
  gltf/draco.cpp
  gltf/extensions.cpp
  gltf/hierarchy.cpp
  gltf/lights_and_cameras.cpp
  gltf/load_gltf.cpp
  gltf/material_pointers.cpp
  gltf/material_update.cpp
  gltf/materials.cpp
  gltf/meshopt.cpp
  gltf/moving_nodes.cpp
  gltf/plan.cpp
  gltf/player.cpp
  gltf/pointers.cpp
  gltf/primitives.cpp
  gltf/reach.cpp
  gltf/record_fields.cpp
  gltf/textures.cpp
  gltf/timeline.cpp
  gltf/tinygltf.cpp
  gltf/track.cpp
  gltf/uri.cpp
  image/bitmap.cpp
  image/develop.cpp
  image/exposure.cpp
  image/exr.cpp
  image/hdr.cpp
  image/jpeg.cpp
  image/png.cpp
)
target_compile_definitions(cistern_io PRIVATE TINYGLTF_NO_STB_IMAGE TINYGLTF_NO_STB_IMAGE_WRITE)
target_include_directories(cistern_io SYSTEM PRIVATE ${TINYGLTF_INCLUDE_DIRS})
target_link_libraries(cistern_io
  PUBLIC cistern_options
  PRIVATE fmt::fmt glm::glm meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json OpenEXR::OpenEXR
          PkgConfig::FORMATS TBB::tbb
)

# Lets the compiler vectorise the tone map's minima and maxima.
set_source_files_properties(image/develop.cpp PROPERTIES COMPILE_OPTIONS "-fno-trapping-math")
