#pragma once

#include "kernel/world/bsdf.h"

namespace cistern::kernel {

/// Below this roughness a glossy lobe is perfectly smooth: it can be sampled, but not evaluated.
inline constexpr float kSmoothRoughness = 0.03F;

/// A material at one point, with its textures applied.
struct Finish {
  float3 base_colour;
  float3 dielectric_f0;
  float specular, metallic, roughness, transmission;
  float eta;  ///< the far side's index over the view's side's
  bool solid;
};

/// The rest of it, which few materials have. All zero is none.
struct Extras {
  float clearcoat, clearcoat_roughness;
  float3 clearcoat_normal;
  float3 sheen_colour;
  float sheen_roughness;
  float anisotropy;
  float3 grain;  ///< the direction in which highlights stretch
  float translucency;
  float3 translucent_colour;
  ThinFilm film;
};

/// Facets about a shading normal, bent where it would reflect the view into the surface and so look black.
HD Ggx facets_for(float3 normal, const Bsdf& bsdf, float roughness) {
  const auto reflection = mirror(bsdf.view, normal);
  const float shortfall = min(0.05F, dot(bsdf.face, bsdf.view) / 2) - dot(bsdf.face, reflection);
  if (shortfall > 0) normal = unit_or(bsdf.view + unit_or(reflection + bsdf.face * shortfall, bsdf.face), bsdf.face);
  return {normal, roughness < kSmoothRoughness ? 0.0F : square(roughness), float3(0), 0};
}

/// See `glossy_albedo`.
HD float2 albedo_of(const Ggx& facets, float3 view, const Span<float2>& table) {
  const float cosine = saturate(dot(facets.normal, view));
  if (facets.is_smooth()) return {1 - schlick(cosine), schlick(cosine)};
  return glossy_albedo(table, cosine, sqrt(facets.alpha));
}

/// Stretches the facets along the grain, and returns a bound on their albedo: the table knows only round lobes.
HD float2 stretch_facets(Ggx& facets, const Extras& extras, float3 view, const Span<float2>& table) {
  facets.alpha = max(facets.alpha, 2 * square(kSmoothRoughness));
  facets.alpha_along = lerp(facets.alpha, 1.0F, square(extras.anisotropy));
  facets.grain =
      unit_or(extras.grain - facets.normal * dot(extras.grain, facets.normal), basis_around(facets.normal).x);
  const float cosine = saturate(dot(facets.normal, view));
  const auto sharp = glossy_albedo(table, cosine, sqrt(facets.alpha));
  const auto broad = glossy_albedo(table, cosine, sqrt(facets.alpha_along));
  return {max(sharp.x, broad.x), max(sharp.y, broad.y)};
}

/// The factor that gives back what one scattering among the facets loses (Turquin 2019).
HD float3 multiple_scattering(float3 f0, float2 albedo) {
  return float3(1) + f0 * max(1 / (albedo.x + albedo.y) - 1, 0.0F);
}

/// Adds the reflection and transmission lobes. `coated` is the share of the blend that is neither metal nor glass.
HD void add_gloss(Bsdf& bsdf, const Finish& finish, const Extras& extras, float coated, const Span<float2>& table) {
  bsdf.facets = facets_for(bsdf.normal, bsdf, finish.roughness);
  auto albedo = albedo_of(bsdf.facets, bsdf.view, table);
  const auto coat_f0 = min(finish.dielectric_f0, float3(1)) * finish.specular;
  auto coat = multiple_scattering(coat_f0, albedo);
  auto metal = multiple_scattering(finish.base_colour, albedo);
  if (extras.anisotropy > 0) {
    albedo = stretch_facets(bsdf.facets, extras, bsdf.view, table);
    coat = float3(1);
    metal = float3(1);
  }
  bsdf.fresnel.coat_f0 = coat_f0;
  bsdf.fresnel.coat_f90 = finish.specular;
  bsdf.fresnel.base_colour = finish.base_colour;
  bsdf.fresnel.coat = coat * coated;
  bsdf.fresnel.metal = metal * finish.metallic;
  bsdf.fresnel.film = extras.film;

  const auto coat_albedo = bsdf.fresnel.coat_albedo(albedo);
  bsdf.uncoated = saturate(1 - largest(coat_albedo * coat));
  // Rough glass both reflects and transmits, whatever its mean normal would do.
  float reflected = largest(bsdf.fresnel.glass_reflectance(saturate(dot(bsdf.facets.normal, bsdf.view))));
  if (!bsdf.facets.is_smooth()) reflected = clamp(reflected, 0.05F, 0.8F);
  const auto metal_albedo = finish.base_colour * albedo.x + float3(albedo.y + 0.05F * extras.film.weight);
  bsdf.chances.reflection =
      brightness(coat_albedo * bsdf.fresnel.coat + metal_albedo * bsdf.fresnel.metal) + bsdf.fresnel.glass * reflected;
  bsdf.chances.transmission = brightness(finish.base_colour) * bsdf.fresnel.glass * (1 - reflected);
}

/// Lays sheen and then clearcoat over the base. Each takes its albedo from what lies below.
HD void add_coatings(Bsdf& bsdf, const Extras& extras, const Span<float2>& table) {
  float through = 1;
  if (extras.clearcoat > 0) {
    bsdf.clearcoat = extras.clearcoat;
    bsdf.clearcoat_facets = facets_for(extras.clearcoat_normal, bsdf, extras.clearcoat_roughness);
    const auto albedo = albedo_of(bsdf.clearcoat_facets, bsdf.view, table);
    bsdf.chances.clearcoat = extras.clearcoat * (kClearcoatF0 * albedo.x + albedo.y);
    through = saturate(1 - bsdf.chances.clearcoat);
  }
  if (largest(extras.sheen_colour) > 0) {
    bsdf.sheen_roughness = max(extras.sheen_roughness, kLeastSheenRoughness);
    const float albedo = sheen_albedo(table, saturate(dot(bsdf.normal, bsdf.view)), bsdf.sheen_roughness);
    bsdf.sheen = extras.sheen_colour * (through / max(albedo, 1.0F));
    bsdf.chances.sheen = brightness(bsdf.sheen) * max(albedo, 0.01F);
    through *= 1 - largest(extras.sheen_colour) * min(albedo, 1.0F);
  }
  bsdf.uncoated *= through;
  bsdf.fresnel.coat *= through;
  bsdf.fresnel.metal *= through;
  bsdf.fresnel.glass *= through;
  bsdf.chances.reflection *= through;
  bsdf.chances.transmission *= through;
}

/// `face` and `normal`, and the clearcoat's normal, are on the side of `view`.
HD Bsdf make_bsdf(const Finish& finish, const Extras& extras, float3 view, float3 face, float3 normal,
                  const Span<float2>& albedo_table) {
  Bsdf bsdf = {};
  bsdf.view = view;
  bsdf.face = face;
  bsdf.normal = normal;
  bsdf.facets.normal = normal;
  bsdf.solid = finish.solid;
  bsdf.fresnel.eta = finish.eta;
  bsdf.fresnel.glass = (1 - finish.metallic) * finish.transmission;
  const float coated = (1 - finish.metallic) * (1 - finish.transmission);
  bsdf.diffuse = finish.base_colour * (coated * (1 - extras.translucency));
  bsdf.uncoated = 1;
  if (finish.specular > 0 || coated < 1) add_gloss(bsdf, finish, extras, coated, albedo_table);
  if (kExtraLobes) {
    add_coatings(bsdf, extras, albedo_table);
    bsdf.translucent = extras.translucent_colour * (coated * extras.translucency * bsdf.uncoated);
    bsdf.chances.translucency = brightness(bsdf.translucent);
  }
  bsdf.chances.diffuse = brightness(bsdf.diffuse) * bsdf.uncoated;
  bsdf.albedo = bsdf.chances.normalise();
  return bsdf;
}

}  // namespace cistern::kernel
