#pragma once

#include "cistern/scene.h"
#include "kernel/math/geometry.h"

// From the public types to the kernels'.
namespace cistern {

inline kernel::float3 to_kernel(const Vec3& a) { return {a[0], a[1], a[2]}; }

/// One of a transform's axes.
inline kernel::float3 column(const Transform& transform, size_t index) {
  return {float(transform[4 * index]), float(transform[4 * index + 1]), float(transform[4 * index + 2])};
}

inline kernel::Basis axes_of(const Transform& transform) {
  return {column(transform, 0), column(transform, 1), column(transform, 2)};
}

/// Where a transform takes a point, less `shift`, which is subtracted before any digits are lost.
inline kernel::float3 placed(const Transform& transform, const Vec3& point, const std::array<double, 3>& shift) {
  const auto row = [&](size_t i) {
    return float(transform[i] * point[0] + transform[4 + i] * point[1] + transform[8 + i] * point[2] +
                 transform[12 + i] - shift[i]);
  };
  return {row(0), row(1), row(2)};
}

inline kernel::float3 between(const std::array<double, 3>& from, const std::array<double, 3>& to) {
  return {float(to[0] - from[0]), float(to[1] - from[1]), float(to[2] - from[2])};
}

/// The direction in which a camera or light looks.
inline kernel::float3 forward_of(const Transform& transform) { return -unit_or(column(transform, 2), {0, 0, 1}); }

/// Right, up and back, for a unit direction of view.
inline kernel::Basis axes_looking(kernel::float3 forward, kernel::float3 up) {
  const auto right = unit_or(cross(forward, up), unit_or(cross(forward, {0, 0, -1}), {1, 0, 0}));
  return {right, cross(right, forward), -forward};
}

}  // namespace cistern
