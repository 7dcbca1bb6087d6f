#pragma once

#include <algorithm>

#include "kernel/math/random.h"

namespace cistern::test {

using kernel::float2;
using kernel::float3;
using kernel::uint;

inline float2 any_pair(kernel::Random& random) { return {random.next(), random.next()}; }

/// Uniform over the sphere.
inline float3 any_direction(kernel::Random& random) {
  const float z = 2 * random.next() - 1;
  const float angle = 2 * kernel::kPi * random.next();
  const float radius = std::sqrt(1 - z * z);
  return {radius * std::cos(angle), radius * std::sin(angle), z};
}

/// The cell of a point of the unit square, among `side` × `side`.
inline size_t cell_of(float2 point, size_t side) {
  const auto step = [&](float x) { return std::min(size_t(std::max(x, 0.0F) * float(side)), side - 1); };
  return step(point.y) * side + step(point.x);
}

/// The angle about +z, as a share of a turn.
inline float turn_of(float3 direction) { return std::atan2(direction.y, direction.x) / (2 * kernel::kPi) + 0.5F; }

/// Takes points that are uniform in a triangle to points that are uniform in the unit square.
inline float2 unfold_triangle(float2 barycentrics) {
  const float sum = barycentrics.x + barycentrics.y;
  return {sum * sum, barycentrics.x / std::max(sum, kernel::kTiny)};
}

}  // namespace cistern::test
