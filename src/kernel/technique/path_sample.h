#pragma once

#include "kernel/world/light.h"

namespace cistern::kernel {

/// What a shift finds at x_k, after replaying the path up to x_(k-1).
enum class Junction {
  kSurface,       ///< a vertex, left by `lobes_after` in `direction`
  kLitSurface,    ///< a vertex, left by a light sample in `direction`
  kHitLight,      ///< a light that BSDF sampling found
  kSampledLight,  ///< a light sample
  kNothing        ///< the whole path is replayed, and ends on whatever light it hits as x_k
};

HD uint pack_shape(Junction junction, uint k, uint lobes_before, uint lobes_after) {
  return uint(junction) | lobes_before << 4 | lobes_after << 12 | k << 20;
}

/// A path of any length, as a seed and the one vertex x_k where it reconnects.
struct PathSample {
  Hit vertex;           ///< for a light: its index as the triangle, and its coordinates
  float3 direction;     ///< out of x_k
  float density;        ///< D: primary sample space per unit of what a shift keeps; Jacobians are ratios of it
  float3 radiance;      ///< the rest of the integrand, beyond x_k's BSDF and MIS weight
  float light_density;  ///< for that MIS weight; 0 if the path goes on after x_(k+1)
  uint seed;
  uint shape;

  HD Junction junction() const { return Junction(bit_field(shape, 0, 4)); }
  HD uint lobes_before() const { return bit_field(shape, 4, 8); }
  HD uint lobes_after() const { return bit_field(shape, 12, 8); }
  HD uint k() const { return shape >> 20; }
  HD bool needs_replay() const { return k() > 2 || junction() == Junction::kNothing; }
  HD LightSample light() const { return {vertex.triangle, vertex.barycentrics}; }
};

HD PathSample path_to_light(uint seed, uint shape, const LightSample& light, float density) {
  return {{kNone, light.light, light.where}, float3(0), density, float3(0), 0, seed, shape};
}

}  // namespace cistern::kernel
