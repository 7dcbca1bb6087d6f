#include <zlib.h>

#include <span>

#include "cistern/film.h"
#include "io/check_parts.h"
#include "io/read_file.h"

// Records hold the result, so what is summed here must not change.
namespace cistern {
namespace {

class Checksum {
 public:
  std::uint32_t value() const { return std::uint32_t(sum_); }

  template <typename... Values>
  void add(const Values&... values) {
    (add_one(values), ...);
  }

 private:
  template <typename Plain>
  void add_plain(std::span<const Plain> values) {
    static_assert(std::is_trivially_copyable_v<Plain>);
    if (!values.empty()) sum_ = crc32_z(sum_, reinterpret_cast<const Bytef*>(values.data()), values.size_bytes());
  }

  template <typename Value>
  void add_one(const Value& value) {
    add_plain<Value>({&value, 1});
  }

  /// Structures go member by member, since they have padding.
  template <typename Item>
  void add_one(const std::vector<Item>& items) {
    if constexpr (std::is_arithmetic_v<Item> || requires { std::tuple_size<Item>(); }) {
      add_plain<Item>(items);
    } else {
      for (const Item& item : items) add_one(item);
    }
  }

  void add_one(const std::string& text) { add_plain<char>(text); }
  void add_one(const Bitmap& bitmap) { add(bitmap.width, bitmap.texels); }
  void add_one(const Instance& instance) { add(instance.mesh, instance.transform); }
  void add_one(const Light& light) { add(light.transform, light.intensity, light.range, light.outer_angle); }
  void add_one(const Camera& camera) { add(camera.transform, camera.vertical_fov, camera.half_height); }
  void add_one(const MorphTarget& target) { add(target.positions, target.normals); }
  void add_one(const Deformer& deformer) { add(deformer.targets, deformer.influences); }
  void add_one(const Shape& shape) { add(shape.weights, shape.joints); }
  void add_one(const Pose& pose) { add(pose.instances, pose.deformers, pose.lights, pose.cameras, pose.materials); }
  void add_one(const Mesh& mesh) {
    add(mesh.positions, mesh.triangles, mesh.normals, mesh.uvs[0], mesh.uvs[1], mesh.colours, mesh.material);
  }
  /// What an MTL library can set. The rest comes from the scene's own file.
  void add_one(const Material& material) {
    add(material.base_colour, material.alpha, material.metallic, material.roughness, material.emission,
        material.specular, material.specular_colour, material.ior, material.transmission, material.clearcoat,
        material.clearcoat_roughness, material.sheen_colour, material.anisotropy);
  }

  uLong sum_ = 0;
};

}  // namespace

std::uint32_t fingerprint(const Scene& scene, const std::filesystem::path& file) {
  constexpr int kMoments = 32;
  io::check_links(scene);
  Checksum sum;
  if (!file.empty()) sum.add(io::attempt("read", file, [&] { return io::read_file(file); }));
  sum.add(scene.bitmaps, scene.materials, scene.meshes, scene.instances, scene.lights, scene.cameras);
  if (scene.environment) sum.add(scene.environment->pixels, scene.environment_rotation);
  if (const auto& animation = scene.animation) {
    sum.add(animation->seconds, animation->deformers);
    for (int moment = 1; moment <= kMoments; ++moment)
      sum.add(animation->pose_at(animation->seconds * moment / kMoments));
  }
  return sum.value();
}

}  // namespace cistern
