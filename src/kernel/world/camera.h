#pragma once

#include "kernel/math/ray.h"
#include "kernel/math/sampling.h"

namespace cistern::kernel {

/// Film coordinates run from (0, 0) at the top left to (1, 1).
struct Camera {
  Basis axes;  ///< right, up and back
  float3 origin;
  float2 half_extent;  ///< of the film: at unit distance, or in scene units when orthographic
  float near;
  uint orthographic;
  float lens_radius;
  float focus;  ///< the depth that is sharp

  /// `lens` is uniform in the unit square, with the lens's centre at zero.
  HD Ray ray(float2 film, float2 lens, uint alpha_seed) const {
    const auto on_film = float3((2 * film.x - 1) * half_extent.x, (1 - 2 * film.y) * half_extent.y, 0);
    auto start = orthographic != 0 ? on_film : float3(0);
    auto direction = on_film - start - float3(0, 0, 1);
    if (lens_radius > 0) {
      const auto disc = uniform_disc(lens) * lens_radius;
      start += float3(disc.x, disc.y, 0);
      direction += float3(disc.x, disc.y, 0) / -focus;
    }
    return {origin + axes.apply(start + direction * near), unit_or(axes.apply(direction), -axes.z), kFar, alpha_seed,
            true};
  }

  /// Where a point appears, and its depth, which is not positive behind the camera.
  HD float3 project(float3 point) const {
    const auto seen = axes.project(point - origin);
    const float scale = orthographic != 0 ? 0.5F : 0.5F / max(-seen.z, 1 / kFar);
    return {0.5F + seen.x * scale / half_extent.x, 0.5F - seen.y * scale / half_extent.y, -seen.z};
  }
};

}  // namespace cistern::kernel
