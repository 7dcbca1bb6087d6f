#include "cistern/io.h"
#include "io/failure.h"
#include "io/gltf/load_gltf.h"
#include "io/read_file.h"
#include "io/usable.h"

namespace cistern {
namespace {

Scene load_by_extension(const std::filesystem::path& path) {
  const std::string extension = io::extension_of(path);
  if (extension == ".gltf" || extension == ".glb") return io::gltf::load_gltf(path);
  io::fail("a scene's name must end in .gltf or .glb");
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
