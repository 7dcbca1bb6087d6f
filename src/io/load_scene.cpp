#include "cistern/io.h"
#include "io/assimp/load_with_assimp.h"
#include "io/failure.h"
#include "io/gltf/load_gltf.h"
#include "io/read_file.h"
#include "io/usable.h"

namespace cistern {
namespace {

Scene load_by_extension(const std::filesystem::path& path) {
  const std::string extension = io::extension_of(path);
  if (extension == ".gltf" || extension == ".glb") return io::gltf::load_gltf(path);
  if (extension == ".obj" || extension == ".ply") return io::load_with_assimp(path);
  io::fail("a scene's name must end in .gltf, .glb, .obj or .ply");
}

}  // namespace

Scene load_scene(const std::filesystem::path& path) {
  return io::attempt("read", path, [&] {
    io::check_readable(path);
    Scene scene = load_by_extension(path);
    io::check_reach(scene);
    return scene;
  });
}

}  // namespace cistern
