#pragma once

#include "kernel/math/geometry.h"

namespace cistern::kernel {

struct Ray {
  float3 origin;
  float3 direction;  ///< of unit length
  float reach;
  uint alpha_seed;   ///< decides which partly transparent faces it passes
  bool from_camera;  ///< so it passes through the back of single-sided faces
};

/// A point of the scene, named so that it stays the same point when the scene moves.
struct Hit {
  uint instance;  ///< `kNone` for a miss
  uint triangle;  ///< in `World::triangles`
  float2 barycentrics;
};

HD Hit no_hit() { return {kNone, kNone, float2(0, 0)}; }

/// What a path wants to know at a vertex. A ray of reach 0 is not traced.
struct Query {
  Ray shadow;
  Ray onward;
};

struct Answer {
  bool clear;     ///< there was a shadow ray, and nothing blocked it
  bool blocked;   ///< there was one, and something did
  bool followed;  ///< there was an onward ray
  Hit hit;
};

/// A point on a surface, from which rays can start.
struct Site {
  float3 position;
  float margin;   ///< a bound on the rounding error of `position`, and of intersections with its triangle
  float3 normal;  ///< geometric

  /// Just off the surface, on the side that `direction` leaves by.
  HD float3 lifted(float3 direction) const { return position + normal * (sign_of(dot(normal, direction)) * margin); }
};

/// Rounding errors grow with the coordinates involved, and so does the margin: 16 units in their last place.
HD float margin_for(float3 a, float3 b, float3 c) { return largest(max(abs(a), max(abs(b), abs(c)))) * 1.9e-6F; }

HD Ray ray_from(const Site& site, float3 direction, uint alpha_seed) {
  return {site.lifted(direction), direction, kFar, alpha_seed, false};
}

/// The segment between two sites, which touches neither.
HD Ray ray_between(const Site& from, const Site& to, uint alpha_seed) {
  const auto origin = from.lifted(to.position - from.position);
  const Site end = {to.position, max(to.margin, from.margin), to.normal};
  const auto span = end.lifted(origin - to.position) - origin;
  const float reach = sqrt(max(dot(span, span), kTiny));
  return {origin, span / reach, reach * 0.999999F, alpha_seed, false};
}

}  // namespace cistern::kernel
