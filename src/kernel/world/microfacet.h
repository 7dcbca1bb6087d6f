#pragma once

#include "kernel/math/sampling.h"
#include "kernel/world/tier.h"

namespace cistern::kernel {

/// Schlick's weight of the grazing reflectance.
HD float schlick(float cosine) {
  const float x = saturate(1 - cosine);
  return square(square(x)) * x;
}

/// The cosine of the refracted ray; 0 under total reflection. `eta` is the far side's index over the near side's.
HD float refracted_cosine(float cosine, float eta) { return safe_sqrt(1 - (1 - square(cosine)) / square(eta)); }

/// Fresnel's reflectance of unpolarised light.
HD float fresnel_reflectance(float cosine, float eta) {
  const float other = refracted_cosine(cosine, eta);
  if (other == 0) return 1;
  return (square((cosine - eta * other) / (cosine + eta * other)) +
          square((eta * cosine - other) / (eta * cosine + other))) /
         2;
}

/// The GGX distribution of facet normals, with Smith's height-correlated masking.
struct Ggx {
  float3 normal;
  float alpha;
  float3 grain;
  float alpha_along;  ///< the grain; 0 if the same all round

  HD bool is_smooth() const { return alpha == 0; }
  HD bool has_grain() const { return kExtraLobes && alpha_along > 0; }
  HD float3 alphas() const { return {has_grain() ? alpha_along : alpha, alpha, 1}; }
  HD Basis basis() const {
    if (!has_grain()) return basis_around(normal);
    return {grain, cross(normal, grain), normal};
  }

  /// D. The sine comes from a cross product, since 1 - cos² has no digits left in a sharp lobe.
  HD float density(float3 facet) const {
    if (has_grain()) {
      const auto scaled = basis().project(facet) / alphas();
      return 1 / (kPi * alpha * alpha_along * square(dot(scaled, scaled)));
    }
    const auto sine = cross(normal, facet);
    return square(alpha / (dot(sine, sine) + square(alpha * dot(normal, facet)))) / kPi;
  }

  HD float stretched(float3 direction) const {
    if (has_grain()) return length(basis().project(direction) * alphas());
    return sqrt(lerp(square(dot(normal, direction)), 1.0F, square(alpha)));
  }

  /// G1 / cos, for the view.
  HD float visibility(float3 view) const { return 2 / (abs(dot(normal, view)) + stretched(view)); }

  /// G2 / G1: of the facets that the view sees, the share that the light reaches too.
  HD float unshadowed(float3 view, float3 light) const {
    const float out = abs(dot(normal, view));
    const float into = abs(dot(normal, light));
    return into * (out + stretched(view)) / (into * stretched(view) + out * stretched(light));
  }

  /// A facet in proportion to its area as seen from `view` (Dupuy and Benyoub 2023).
  HD float3 visible_facet(float3 view, float2 u) const {
    const auto axes = basis();
    const auto seen = normalize(axes.project(view) * alphas());
    const float height = (1 - u.x) * (1 + seen.z);
    const auto around = uniform_disc(float2(max(1 - square(height - seen.z), 0.0F), u.y));
    return normalize(axes.apply(float3(around.x + seen.x, around.y + seen.y, height) * alphas()));
  }
};

/// Any less, and sheen is a rim too thin for cosine sampling, or its albedo table, to find.
inline constexpr float kLeastSheenRoughness = 0.2F;

/// White cloth: Estevez and Kulla's distribution of fibres, with Neubelt and Pettineo's visibility.
HD float sheen_brdf(float3 normal, float3 view, float3 light, float roughness) {
  const float exponent = 1 / square(roughness);
  view = unit_or(view - normal * min(dot(normal, view), 0.0F), normal);  // from below, as from the horizon
  const float sine_squared = max(1 - square(dot(normal, unit_or(view + light, normal))), 1e-6F);
  const float out = saturate(dot(normal, view));
  const float into = dot(normal, light);
  return (2 + exponent) * pow(sine_squared, exponent / 2) / (8 * kPi * max(out + into - out * into, 1e-6F));
}

inline constexpr uint kAlbedoSide = 64;

/// Reads a square of the albedo table. Its rows go by roughness, and its columns by the square root of the view's
/// cosine, both from 0 to 1.
HD float2 albedo_from(const Span<float2>& table, uint square_index, float cosine, float roughness) {
  const float x = min(sqrt(cosine), 1.0F) * float(kAlbedoSide - 1);
  const float y = min(roughness, 1.0F) * float(kAlbedoSide - 1);
  const uint column = min(uint(x), kAlbedoSide - 2);
  const uint row = min(uint(y), kAlbedoSide - 2);
  const uint first = (square_index * kAlbedoSide + row) * kAlbedoSide + column;
  return lerp(lerp(table[first], table[first + 1], x - float(column)),
              lerp(table[first + kAlbedoSide], table[first + kAlbedoSide + 1], x - float(column)), y - float(row));
}

/// A GGX lobe with Schlick's Fresnel term reflects f0 × x + f90 × y of the light.
HD float2 glossy_albedo(const Span<float2>& table, float cosine, float roughness) {
  return albedo_from(table, 0, cosine, roughness);
}

/// Of `sheen_brdf`, which can reflect more than it receives.
HD float sheen_albedo(const Span<float2>& table, float cosine, float roughness) {
  return albedo_from(table, 1, cosine, roughness).x;
}

}  // namespace cistern::kernel
