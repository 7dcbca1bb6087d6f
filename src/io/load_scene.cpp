#include "cistern/io.h"
#include "io/assimp/load_with_assimp.h"
#include "io/check_parts.h"
#include "io/choice.h"
#include "io/failure.h"
#include "io/gltf/load_gltf.h"
#include "io/magnitudes.h"
#include "io/read_file.h"

namespace cistern {
namespace {

SceneFile load_by_extension(const std::filesystem::path& path, const LoadOptions& options) {
  const std::string extension = io::extension_of(path);
  if (extension == ".gltf" || extension == ".glb") return io::gltf::load_gltf(path, options);
  if (extension != ".obj" && extension != ".ply") io::fail("a scene's name must end in .gltf, .glb, .obj or .ply");
  // These formats offer no choice, so any that is asked for fails.
  io::choose("scene", options.scene, {});
  io::choose("variant", options.variant, {});
  io::choose("animation", options.animation.value_or(""), {});
  return {io::load_with_assimp(path)};
}

}  // namespace

Scene load_scene(const std::filesystem::path& path, const LoadOptions& options) {
  return load_scene_file(path, options).scene;
}

SceneFile load_scene_file(const std::filesystem::path& path, const LoadOptions& options) {
  return io::attempt("read", path, [&] {
    io::check_readable(path);
    SceneFile file = load_by_extension(path, options);
    io::check_magnitudes(file.scene);
    for (Mesh& mesh : file.scene.meshes)
      mesh.may_lack_uvs = !io::has_uvs_for(mesh, file.scene.materials[mesh.material]);
    return file;
  });
}

}  // namespace cistern
