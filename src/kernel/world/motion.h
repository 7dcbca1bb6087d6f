#pragma once

#include "kernel/world/camera.h"
#include "kernel/world/light.h"
#include "kernel/world/surface.h"

// How points of the scene differ between two frames.
namespace cistern::kernel {

/// Beyond this change of area in one frame, a point has appeared or vanished.
inline constexpr float kMostStretch = 1e6F;

HD float area_of(const World& world, const Hit& hit) {
  const auto face = world.triangles[hit.triangle];
  const auto axes = world.instances[hit.instance].axes;
  const auto a = world.corners[face.a].position;
  return safe_length(
             cross(axes.apply(world.corners[face.b].position - a), axes.apply(world.corners[face.c].position - a))) /
         2;
}

/// The Jacobian, by area, of following a point from one world to another. 0 where it is missing from either.
HD float stretch(const World& from, const World& to, const Hit& hit) {
  const float before = area_of(from, hit);
  const float after = area_of(to, hit);
  return min(before, after) > max(max(before, after) / kMostStretch, kTiny) ? after / before : 0.0F;
}

/// The same for a point of a light.
HD float stretch(const World& from, const World& to, uint light) {
  if (to.lights[light].kind() != LightKind::kTriangle) return 1;
  return stretch(from, to, hit_on(to.lights[light], float2(0, 0)));
}

/// The way back from this frame's film to last frame's.
struct Reprojection {
  World last_world;
  Camera camera;
  Camera last_camera;
  uint world_changed;
  uint anything_changed;

  /// Where last frame's camera saw the point that `hit` names and that is now at `position`. See `Camera::project`.
  HD float3 last_seen(const Hit& hit, float3 position) const {
    if (world_changed != 0 && hit.instance != kNone) position = site_at(last_world, hit).position;
    return last_camera.project(position);
  }
};

}  // namespace cistern::kernel
