#pragma once

#include "kernel/math/vector.h"

namespace cistern::kernel {

inline constexpr float kPi = 3.14159265358979F;
/// Stands in for infinity, which WGSL cannot be trusted with. Its square is still a float.
inline constexpr float kFar = 1e18F;
inline constexpr float kTiny = 1e-30F;
inline constexpr float kBelowOne = 0.99999994F;
/// An index that refers to nothing.
inline constexpr uint kNone = 0xffffffffU;

HD float square(float x) { return x * x; }
HD float sign_of(float x) { return x < 0 ? -1.0F : 1.0F; }
HD float safe_sqrt(float x) { return sqrt(max(x, 0.0F)); }
HD float largest(float3 a) { return max(a.x, max(a.y, a.z)); }
HD float smallest(float3 a) { return min(a.x, min(a.y, a.z)); }

/// A colour as one number. The plain mean, unlike luminance, does not starve saturated blue light of samples.
HD float brightness(float3 colour) { return (colour.x + colour.y + colour.z) * (1.0F / 3); }

/// `a` at unit length, or `fallback` where it has none. Safe for any magnitude.
HD float3 unit_or(float3 a, float3 fallback) {
  const float scale = largest(abs(a));
  return scale > kTiny ? normalize(a / scale) : fallback;
}

/// Like `length`, but safe for a cross product of very short or very long edges.
HD float safe_length(float3 a) { return dot(a, unit_or(a, float3(0))); }

/// The point of a triangle whose second and third corners weigh `at.x` and `at.y`.
HD float3 interpolate(float3 a, float3 b, float3 c, float2 at) { return a + (b - a) * at.x + (c - a) * at.y; }
HD float2 interpolate(float2 a, float2 b, float2 c, float2 at) { return a + (b - a) * at.x + (c - a) * at.y; }

/// `direction` turned half a revolution about `normal`.
HD float3 mirror(float3 direction, float3 normal) { return normal * (2 * dot(direction, normal)) - direction; }

/// Three axes.
struct Basis {
  float3 x, y, z;

  HD float3 apply(float3 a) const { return x * a.x + y * a.y + z * a.z; }
  HD float3 project(float3 a) const { return {dot(a, x), dot(a, y), dot(a, z)}; }
  /// Where a normal goes, up to its length and the determinant's sign.
  HD float3 apply_to_normal(float3 a) const { return cross(y, z) * a.x + cross(z, x) * a.y + cross(x, y) * a.z; }
  /// -1 if it mirrors.
  HD float handedness() const { return sign_of(dot(cross(unit_or(x, float3(0)), unit_or(y, float3(0))), z)); }
};

/// Orthonormal, with the given unit z (Duff et al. 2017).
HD Basis basis_around(float3 z) {
  const float sign = sign_of(z.z);
  const float a = -1 / (sign + z.z);
  const float b = z.x * z.y * a;
  return {float3(1 + sign * z.x * z.x * a, sign * b, -sign * z.x), float3(b, sign + z.y * z.y * a, -z.y), z};
}

}  // namespace cistern::kernel
