#pragma once

#include "cistern/scene.h"
#include "io/failure.h"

// What `check_scene` asks of single parts, which edits and poses must meet too. Each failure is a clause.
namespace cistern::io {

/// Says in any failure which of the items it was.
template <typename Items, typename Check>
void check_each(std::string_view kind, const Items& items, const Check& check) {
  std::size_t index = 0;
  try {
    for (; index < items.size(); ++index) check(items[index]);
  } catch (const Error& error) {
    fail("{} {}: {}", kind, index, error.what());
  }
}

inline void check_index(std::string_view kind, std::size_t index, std::size_t count) {
  if (index >= count) fail("there is no {} {}, since the scene has {}", kind, index, count);
}

void check_transform(const Transform& transform);
void check_position(const Vec3& position);
void check_intensity(const Rgb& intensity);
void check_light(const Light& light);
void check_camera(const Camera& camera);
void check_material(const Material& material, std::size_t bitmaps);
/// Whether the mesh has the coordinates that the material's textures are read at.
bool has_uvs_for(const Mesh& mesh, const Material& material);

/// Whether one can take the other's place from frame to frame: see `Pose`.
bool is_built_alike(const Light& a, const Light& b);
bool is_built_alike(const Material& a, const Material& b);
inline const Rgb& emission_of(const Material& material) {
  return material.unlit ? material.base_colour : material.emission;
}

/// The part of `check_scene` that makes it safe to follow indices, and does not read every vertex.
void check_links(const Scene& scene);
void check_animation(const Scene& scene);
/// The animation's `pose_at`, made to fail for a pose that does not fit the scene as it is now.
std::function<Pose(double)> checked_poses(const Scene& scene);

/// Gives each mesh of a checked scene the tangents that its material needs.
void supply_tangents(Scene& scene);

}  // namespace cistern::io
