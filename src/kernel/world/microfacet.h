#pragma once

#include "kernel/math/sampling.h"

namespace cistern::kernel {

/// Schlick's weight of the grazing reflectance.
HD float schlick(float cosine) {
  const float x = saturate(1 - cosine);
  return square(square(x)) * x;
}

/// The cosine of the refracted ray; 0 under total reflection. `eta` is the far side's index over the near side's.
HD float refracted_cosine(float cosine, float eta) { return safe_sqrt(1 - (1 - square(cosine)) / square(eta)); }

/// Fresnel's reflectance of unpolarised light.
HD float fresnel(float cosine, float eta) {
  const float other = refracted_cosine(cosine, eta);
  if (other == 0) return 1;
  return (square((cosine - eta * other) / (cosine + eta * other)) +
          square((eta * cosine - other) / (eta * cosine + other))) /
         2;
}

/// The isotropic GGX distribution of facet normals, with Smith's height-correlated masking.
struct Ggx {
  float3 normal;
  float alpha;

  /// D. The sine comes from a cross product, since 1 - cos² has no digits left in a sharp lobe.
  HD float density(float3 facet) const {
    const auto sine = cross(normal, facet);
    return square(alpha / (dot(sine, sine) + square(alpha * dot(normal, facet)))) / kPi;
  }

  HD float stretched(float cosine) const { return sqrt(lerp(square(cosine), 1.0F, square(alpha))); }

  /// G1 / cos, for the view.
  HD float visibility(float view) const { return 2 / (view + stretched(view)); }

  /// G2 / G1: of the facets that the view sees, the share that the light reaches too.
  HD float unshadowed(float view, float light) const {
    return light * (view + stretched(view)) / (light * stretched(view) + view * stretched(light));
  }

  /// A facet in proportion to its area as seen from `view` (Dupuy and Benyoub 2023).
  HD float3 visible_facet(float3 view, float2 u) const {
    const auto basis = basis_around(normal);
    const auto stretch = float3(alpha, alpha, 1);
    const auto seen = normalize(basis.project(view) * stretch);
    const float height = (1 - u.x) * (1 + seen.z);
    const auto around = uniform_disc(float2(max(1 - square(height - seen.z), 0.0F), u.y));
    return normalize(basis.apply(float3(around.x + seen.x, around.y + seen.y, height) * stretch));
  }
};

inline constexpr uint kAlbedoSide = 64;

/// A GGX lobe with Schlick's Fresnel term reflects f0 × x + f90 × y of the light. The table's rows go by roughness, and
/// its columns by the square root of the view's cosine, both from 0 to 1.
HD float2 glossy_albedo(const Span<float2>& table, float cosine, float roughness) {
  const float x = min(sqrt(cosine), kBelowOne) * float(kAlbedoSide - 1);
  const float y = min(roughness, kBelowOne) * float(kAlbedoSide - 1);
  const uint column = min(uint(x), kAlbedoSide - 2);
  const uint row = min(uint(y), kAlbedoSide - 2);
  const uint first = row * kAlbedoSide + column;
  return lerp(lerp(table[first], table[first + 1], x - float(column)),
              lerp(table[first + kAlbedoSide], table[first + kAlbedoSide + 1], x - float(column)), y - float(row));
}

}  // namespace cistern::kernel
