#include <algorithm>
#include <cmath>

#include "cistern/limits.h"
#include "io/check_parts.h"
#include "io/gltf/deformer.h"
#include "io/magnitudes.h"
#include "io/tangents.h"
#include "io/usable.h"

namespace cistern {
namespace io {
namespace {

void check_size(std::uint32_t width, std::uint32_t height, std::size_t count) {
  if (std::min(width, height) < 1 || std::max(width, height) > limits::kTextureSide)
    fail("its size must be from 1 to {} each way, not {}x{}", limits::kTextureSide, width, height);
  if (count != std::size_t{width} * height) fail("{} texels do not make {}x{}", count, width, height);
}

void check_environment(const Image& map) {
  check_size(map.width, map.height, map.pixels.size());
  for (const Rgb& pixel : map.pixels) {
    for (const float value : pixel) {
      if (!(value >= 0 && std::isfinite(value))) fail("its radiance must be finite and not negative, not {}", value);
    }
  }
}

void check_attributes(const Mesh& mesh, const Material& material) {
  const auto check_length = [&](std::string_view name, const auto& attribute) {
    if (attribute.empty() || attribute.size() == mesh.positions.size()) return;
    fail("it has {} {} for {} positions", attribute.size(), name, mesh.positions.size());
  };
  check_length("normals", mesh.normals);
  check_length("tangents", mesh.tangents);
  check_length("uvs", mesh.uvs[0]);
  check_length("second uvs", mesh.uvs[1]);
  check_length("colours", mesh.colours);
  if (!has_uvs_for(mesh, material)) fail("it lacks the uvs for a texture of material {}", mesh.material);
  check_mesh(mesh);
}

void check_counts(const Scene& scene) {
  std::uint64_t triangles = 0;
  for (const Instance& instance : scene.instances) triangles += scene.meshes[instance.mesh].triangles.size();
  within("the scene", [&] {
    check_limit(scene.instances.size(), limits::kInstances, "instances");
    check_limit(triangles, limits::kTriangles, "triangles");
  });
}

}  // namespace

void check_links(const Scene& scene) {
  check_each("mesh", scene.meshes,
             [&](const Mesh& mesh) { check_index("material", mesh.material, scene.materials.size()); });
  check_each("instance", scene.instances,
             [&](const Instance& instance) { check_index("mesh", instance.mesh, scene.meshes.size()); });
  if (scene.animation && !scene.animation->pose_at) fail("the animation: it has no pose_at");
}

void supply_tangents(Scene& scene) {
  const auto lacks_them = [&](const Mesh& mesh) {
    const auto guide = tangent_guide(scene.materials[mesh.material]);
    return guide && mesh.tangents.empty() && !mesh.uvs[guide->uv_set].empty() && !mesh.triangles.empty();
  };
  std::vector<Shape> shapes;
  for (std::size_t i = 0; scene.animation && i < scene.animation->deformers.size(); ++i) {
    Deformer& deformer = scene.animation->deformers[i];
    Mesh& mesh = scene.meshes[deformer.mesh];
    if (!lacks_them(mesh)) continue;
    if (shapes.empty()) shapes = scene.animation->pose_at(0).deformers;
    mesh.positions = deformer.rest.positions;
    mesh.normals = deformer.rest.normals;
    gltf::renumber(deformer, mesh, finish_mesh(mesh, scene.materials[mesh.material]));
    gltf::deform(deformer, shapes[i], mesh);
  }
  for (Mesh& mesh : scene.meshes) {
    if (lacks_them(mesh)) finish_mesh(mesh, scene.materials[mesh.material]);
  }
}

}  // namespace io

void check_scene(const Scene& scene) {
  using namespace io;
  check_links(scene);
  check_counts(scene);
  check_each("bitmap", scene.bitmaps,
             [](const Bitmap& bitmap) { check_size(bitmap.width, bitmap.height, bitmap.texels.size()); });
  check_each("material", scene.materials,
             [&](const Material& material) { check_material(material, scene.bitmaps.size()); });
  check_each("mesh", scene.meshes, [&](const Mesh& mesh) { check_attributes(mesh, scene.materials[mesh.material]); });
  const std::vector<double> extents = extents_of(scene.meshes);
  check_each("instance", scene.instances, [&](const Instance& instance) {
    check_transform(instance.transform);
    check_reach(instance.transform, extents[instance.mesh], "it");
  });
  check_each("light", scene.lights, check_light);
  check_each("camera", scene.cameras, check_camera);
  if (scene.environment) within("the environment", [&] { check_environment(*scene.environment); });
  finite_float(scene.environment_rotation, "the environment's rotation");
  if (scene.animation) within("the animation", [&] { check_animation(scene); });
}

}  // namespace cistern
