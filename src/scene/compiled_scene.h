#pragma once

#include <functional>
#include <vector>

#include "cistern/scene.h"
#include "kernel/world/world.h"

namespace cistern {

struct Sphere {
  std::array<double, 3> centre = {};
  double radius = 0;
};

/// Where a mesh went in the compiled scene.
struct MeshPlace {
  kernel::uint first_corner = 0;
  kernel::uint first_triangle = 0;
  Vec3 low = {};
  Vec3 high = {};
  Vec3 pivot = {};  ///< subtracted from its positions
};

/// Marks the parts that may change once the scene is compiled.
struct Changeable {
  std::vector<bool> instances;
  std::vector<bool> lights;
  std::vector<bool> materials;
  std::vector<bool> emitters;  ///< by material: its emission may
};

Changeable animated_parts(const Scene& scene);

/// A scene as the records that kernels read, in host memory.
struct CompiledScene {
  Changeable changeable;
  std::vector<kernel::Instance> instances;
  std::vector<kernel::Triangle> triangles;
  std::vector<kernel::Corner> corners;
  std::vector<kernel::float2> second_uvs;
  std::vector<kernel::Material> materials;
  std::vector<kernel::MaterialExtras> extras;
  std::vector<kernel::Texture> textures;
  std::vector<kernel::uint> texels;
  std::vector<float> srgb_table;
  std::vector<kernel::float2> albedo_table;
  std::vector<kernel::Light> lights;
  std::vector<kernel::uint> light_totals;
  std::vector<kernel::LightCluster> light_tree;
  std::vector<kernel::float3> environment;
  std::vector<kernel::uint> environment_totals;
  kernel::World scalars = {};  ///< all of the world but its arrays

  /// Every instance's triangles in world space, one instance after another, for a device to build its trees from.
  std::vector<kernel::TreeTriangle> faces;
  std::vector<kernel::TreeTriangle> moving_faces;
  /// Local lights that may change have a subtree of their own, from here to the end of `light_tree`.
  kernel::uint moving_light_root = kernel::kNone;
  // Where the scene's parts went.
  std::vector<MeshPlace> places;
  std::vector<kernel::uint> first_textures;  ///< by material
  std::vector<kernel::uint> light_places;    ///< `kNone` for one that is always out
  Sphere bounds;
  /// Subtracted from all positions. A scene far from the origin is moved to it, where floats are finer.
  std::array<double, 3> shift = {};
  kernel::Tier tier = kernel::Tier::kFull;  ///< the lowest that renders it
  bool has_large_lights = false;            ///< which BSDF rays find often

  /// The world whose arrays are wherever `place(vector)` says it has put them.
  template <typename Place>
  kernel::World world(Place place) const {
    auto world = scalars;
    world.instances = {place(instances)};
    world.triangles = {place(triangles)};
    world.corners = {place(corners)};
    world.second_uvs = {place(second_uvs)};
    world.materials = {place(materials)};
    world.extras = {place(extras)};
    world.textures = {place(textures)};
    world.texels = {place(texels)};
    world.srgb_table = {place(srgb_table)};
    world.albedo_table = {place(albedo_table)};
    world.lights = {place(lights)};
    world.light_totals = {place(light_totals)};
    world.light_tree = {place(light_tree)};
    world.environment = {place(environment)};
    world.environment_totals = {place(environment_totals)};
    return world;
  }

  kernel::World host_world() const {
    return world([](const auto& array) { return array.data(); });
  }
};

CompiledScene compile(const Scene& scene, const Changeable& changeable);
inline CompiledScene compile(const Scene& scene) { return compile(scene, animated_parts(scene)); }

// Its steps, each of which builds on those above it.
void compile_materials(const Scene& scene, CompiledScene& compiled);
void compile_geometry(const Scene& scene, CompiledScene& compiled);
void compile_lights(const Scene& scene, CompiledScene& compiled);

// Single records, which a `Recorder` makes again.
using TextureNumber = std::function<kernel::uint(const std::optional<Texture>&)>;
/// `number` is asked for each of its textures, always in the same order.
std::pair<kernel::Material, kernel::MaterialExtras> material_records(const Material& material,
                                                                     const TextureNumber& number);
kernel::Tier tier_of(const kernel::Material& material);
void place_instance(kernel::Instance& instance, const Transform& transform, const Vec3& pivot,
                    const std::array<double, 3>& shift);
/// But for its `chance`.
kernel::Light light_record(const Light& light, const std::array<double, 3>& shift);

/// Marks the indices that one of an animation's lists holds.
std::vector<bool> animated(const Scene& scene, std::vector<std::uint32_t> Animation::* list, size_t count);

}  // namespace cistern
