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
  return uint(junction) | lobes_before << 3 | lobes_after << 9 | k << 15;
}

/// A tail this long stands for any longer one too, so it cannot be traced again.
inline constexpr uint kLongestTail = 127;

/// A path of any length, as a seed and the one vertex x_k where it reconnects.
struct PathSample {
  Hit vertex;           ///< for a light: its index as the triangle, and its coordinates
  uint leaving;         ///< the direction out of x_k, packed
  float density;        ///< D: primary sample space per unit of what a shift keeps; Jacobians are ratios of it
  float3 radiance;      ///< the rest of the integrand, beyond x_k's BSDF and MIS weight
  float light_density;  ///< for that MIS weight; 0 if the path goes on after x_(k+1)
  uint last_light;      ///< of the light sample that ends the path beyond x_k, or `kNone`
  uint last_coordinates;
  uint seed;
  uint shape;

  HD Junction junction() const { return Junction(bit_field(shape, 0, 3)); }
  HD uint lobes_before() const { return bit_field(shape, 3, 6); }
  HD uint lobes_after() const { return bit_field(shape, 9, 6); }
  HD uint k() const { return bit_field(shape, 15, 10); }
  /// How many BSDF rays follow x_k.
  HD uint tail() const { return shape >> 25; }
  HD uint shape_up_to(uint last_vertex) const { return shape | min(last_vertex - k(), kLongestTail) << 25; }
  HD float3 direction() const { return unpack_direction(leaving); }
  HD bool is_replayed_past(uint bounce) const { return k() > bounce + 1 || junction() == Junction::kNothing; }
  HD bool needs_replay() const { return is_replayed_past(1); }
  HD LightSample light() const { return {vertex.triangle, vertex.barycentrics}; }
};

HD PathSample path_to_light(uint seed, uint shape, const LightSample& light, float density) {
  return {{kNone, light.light, light.where}, 0, density, float3(0), 0, kNone, 0, seed, shape};
}

}  // namespace cistern::kernel
