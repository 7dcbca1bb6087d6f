#pragma once

#include "kernel/math/ray.h"

namespace cistern::kernel {

/// Film coordinates run from (0, 0) at the top left to (1, 1).
struct Camera {
  Basis axes;  ///< right, up and back
  float3 origin;
  float2 half_extent;  ///< of the film: at unit distance, or in scene units when orthographic
  float near;
  uint orthographic;

  HD Ray ray(float2 film, uint alpha_seed) const {
    const auto on_film = float3((2 * film.x - 1) * half_extent.x, (1 - 2 * film.y) * half_extent.y, 0);
    if (orthographic != 0) return {origin + axes.apply(on_film) - axes.z * near, -axes.z, kFar, alpha_seed, true};
    const auto direction = axes.apply(on_film) - axes.z;
    return {origin + direction * near, normalize(direction), kFar, alpha_seed, true};
  }

  /// Where a point appears, and its depth, which is not positive behind the camera.
  HD float3 project(float3 point) const {
    const auto seen = axes.project(point - origin);
    const float scale = orthographic != 0 ? 0.5F : 0.5F / max(-seen.z, 1 / kFar);
    return {0.5F + seen.x * scale / half_extent.x, 0.5F - seen.y * scale / half_extent.y, -seen.z};
  }
};

}  // namespace cistern::kernel
