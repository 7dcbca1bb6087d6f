#pragma once

#include "kernel/world/microfacet.h"

namespace cistern::kernel {

// Lobes, as bits of a set.
inline constexpr uint kDiffuseLobe = 1;
inline constexpr uint kReflectionLobe = 2;
inline constexpr uint kTransmissionLobe = 4;
inline constexpr uint kAllLobes = 7;

/// Below this roughness, reflection and transmission are perfectly smooth: they can be sampled, but not evaluated.
inline constexpr float kSmoothRoughness = 0.03F;

/// A material at one point, with its textures applied.
struct Finish {
  float3 base_colour;
  float3 dielectric_f0;
  float specular, metallic, roughness, transmission;
  float eta;  ///< the far side's index over the view's side's
  bool solid;
};

/// Of some of the lobes that are not smooth, in one direction.
struct Response {
  float3 value;     ///< f |cos|
  float pdf;        ///< that `sample` picks one of these lobes, and this direction
  float total_pdf;  ///< the same over all lobes
};

struct Scatter {
  float3 direction;
  uint lobe;      ///< 0 if the path ends here
  float3 weight;  ///< f |cos| / pdf
  float pdf;      ///< as in `Response`; both are 0 for a smooth lobe
  float total_pdf;
};

/// glTF's material as seen from one direction: a blend of metal, coated diffuse and glass. The diffuse lobe gets only
/// the light that the coat does not reflect towards the view, so no energy is gained.
struct Bsdf {
  float3 view;
  float3 face;    ///< the geometric normal, on the view's side; no lobe leaks through it
  float3 normal;  ///< the shading normal, on the same side
  Ggx facets;     ///< about the shading normal, bent until the view is above it
  float3 diffuse;
  float uncoated;  ///< the share of `diffuse` that this view sees
  float3 f0, f90;  ///< of the metal and the coat together
  float glass;     ///< its share of the blend
  float3 glass_f0;
  float glass_f90;
  float3 tint;
  float eta;
  bool solid;
  float3 chances;  ///< of sampling the diffuse, reflection and transmission lobes
  float albedo;    ///< roughly

  HD bool is_smooth() const { return facets.alpha == 0; }
  HD bool transmits_roughly() const { return chances.z > 0 && !is_smooth(); }
  HD bool has_rough_lobe() const { return chances.x > 0 || (!is_smooth() && chances.y + chances.z > 0); }
  HD bool diffuses_towards(float3 light) const { return chances.x > 0 && min(dot(face, light), dot(normal, light)) > 0; }

  /// Of the roughest among `lobes`.
  HD float roughness(uint lobes) const { return (lobes & kDiffuseLobe) != 0 && chances.x > 0 ? 1.0F : sqrt(facets.alpha); }

  /// Fresnel's curve, stretched to the reflectances that the material asks for.
  HD float3 glass_reflectance(float cosine) const {
    if (glass == 0) return float3(0);
    const float plain = fresnel(cosine, eta);
    const float head_on = square((eta - 1) / (eta + 1));
    if (plain >= 1) return float3(1);
    return lerp(glass_f0, float3(glass_f90), saturate((plain - head_on) / (1 - head_on)));
  }
  HD float3 reflectance(float cosine) const { return lerp(f0, f90, schlick(cosine)) + glass_reflectance(cosine) * glass; }
  HD float3 transmittance(float cosine) const { return tint * (glass * (1 - largest(glass_reflectance(cosine)))); }

  /// Radiance is denser by the square of the index of refraction.
  HD float compression() const { return solid ? 1 / square(eta) : 1.0F; }

  /// f |cos| of the diffuse lobe without `uncoated`, which is the same from every view on this side.
  HD float3 lambertian(float3 light) const {
    return diffuses_towards(light) ? diffuse * (dot(normal, light) / kPi) : float3(0);
  }

  HD float diffuse_pdf(float3 light) const { return diffuses_towards(light) ? chances.x * dot(normal, light) / kPi : 0.0F; }

  /// The reflection or transmission lobe, whichever reaches `light`. A thin wall transmits its reflection's image.
  HD Response glossy(float3 light, bool through) const {
    const Response nothing = {};
    const float chance = through ? chances.z : chances.y;
    const float light_cosine = dot(facets.normal, light) * (through ? -1.0F : 1.0F);
    if (is_smooth() || chance == 0 || light_cosine <= 0) return nothing;
    const bool refracts = through && solid;
    auto facet = view + light * (refracts ? eta : 1.0F);
    if (through && !solid) facet += facets.normal * (2 * light_cosine);
    const float spread = max(dot(facet, facet), kTiny);
    facet *= rsqrt(spread) * sign_of(dot(facet, facets.normal));
    const float cosine = dot(view, facet);
    if (cosine <= 0 || (refracts && dot(light, facet) >= 0)) return nothing;

    const float view_cosine = dot(facets.normal, view);
    const float jacobian = refracts ? -cosine * square(eta) * dot(light, facet) / spread : 0.25F;
    const float pdf = facets.density(facet) * facets.visibility(view_cosine) * jacobian;
    const auto colour = through ? transmittance(cosine) * compression() : reflectance(cosine);
    return {colour * (pdf * facets.unshadowed(view_cosine, light_cosine)), pdf * chance, pdf * chance};
  }

  HD Response evaluate(float3 light, uint lobes) const {
    const bool through = dot(face, light) < 0;
    auto response = glossy(light, through);
    if ((lobes & (through ? kTransmissionLobe : kReflectionLobe)) == 0) {
      response.value = float3(0);
      response.pdf = 0;
    }
    if (!diffuses_towards(light)) return response;
    const float pdf = diffuse_pdf(light);
    response.total_pdf += pdf;
    if ((lobes & kDiffuseLobe) != 0) {
      response.value += lambertian(light) * uncoated;
      response.pdf += pdf;
    }
    return response;
  }

  /// Zero under total reflection.
  HD float3 transmitted(float3 facet) const {
    if (!solid) return -mirror(mirror(view, facet), facets.normal);
    const float cosine = dot(view, facet);
    const float other = refracted_cosine(cosine, eta);
    return other > 0 ? normalize(facet * (cosine / eta - other) - view / eta) : float3(0);
  }

  /// With `by_lobe`, the weight and pdf are the chosen lobe's alone, as path reuse needs. Otherwise they cover all rough
  /// lobes, which is less noisy.
  HD Scatter sample(float2 u, bool by_lobe) const {
    const Scatter absorbed = {};
    float pick = u.x;
    Scatter scatter = {};
    if (decide(chances.x, pick)) {
      scatter.lobe = kDiffuseLobe;
      scatter.direction = basis_around(normal).apply(cosine_hemisphere(float2(pick, u.y)));
    } else {
      if (chances.y + chances.z == 0) return absorbed;
      const bool through = decide(chances.z / (chances.y + chances.z), pick);
      const auto facet = is_smooth() ? facets.normal : facets.visible_facet(view, float2(pick, u.y));
      scatter.lobe = through ? kTransmissionLobe : kReflectionLobe;
      scatter.direction = through ? transmitted(facet) : mirror(view, facet);
    }
    const float side = scatter.lobe == kTransmissionLobe ? -1.0F : 1.0F;
    if (dot(face, scatter.direction) * side <= 0) return absorbed;

    if (scatter.lobe != kDiffuseLobe) {
      if (dot(facets.normal, scatter.direction) * side <= 0) return absorbed;
      if (is_smooth()) {
        const float cosine = dot(view, facets.normal);
        scatter.weight = side < 0 ? transmittance(cosine) * (compression() / chances.z) : reflectance(cosine) / chances.y;
        return scatter;
      }
    }
    const auto response = evaluate(scatter.direction, by_lobe ? scatter.lobe : kAllLobes);
    if (response.pdf < 1 / kFar) return absorbed;
    scatter.weight = response.value / response.pdf;
    scatter.pdf = response.pdf;
    scatter.total_pdf = response.total_pdf;
    return scatter;
  }
};

/// The factor that gives back what one scattering among the facets loses (Turquin 2019).
HD float3 multiple_scattering(float3 f0, float2 albedo) { return float3(1) + f0 * (1 / (albedo.x + albedo.y) - 1); }

/// `face` and `normal` are on the side of `view`.
HD Bsdf make_bsdf(const Finish& finish, float3 view, float3 face, float3 normal, const Span<float2>& albedo_table) {
  Bsdf bsdf = {};
  bsdf.view = view;
  bsdf.face = face;
  bsdf.normal = normal;
  bsdf.facets.normal = normal;
  bsdf.facets.alpha = finish.roughness < kSmoothRoughness ? 0.0F : square(finish.roughness);
  bsdf.glass = (1 - finish.metallic) * finish.transmission;
  const float coated = (1 - finish.metallic) * (1 - finish.transmission);
  bsdf.diffuse = finish.base_colour * coated;
  bsdf.uncoated = 1;
  bsdf.eta = finish.eta;
  bsdf.solid = finish.solid;

  if (finish.specular > 0 || coated < 1) {
    const float shortfall = 0.01F - dot(normal, view);
    if (shortfall > 0) bsdf.facets.normal = unit_or(normal + view * shortfall, view);
    const float cosine = saturate(dot(bsdf.facets.normal, view));
    const auto albedo = bsdf.is_smooth() ? float2(1 - schlick(cosine), schlick(cosine))
                                         : glossy_albedo(albedo_table, cosine, finish.roughness);
    const auto coat_f0 = min(finish.dielectric_f0, float3(1)) * finish.specular;
    const auto coat = multiple_scattering(coat_f0, albedo);
    const auto metal = multiple_scattering(finish.base_colour, albedo) * finish.metallic;
    bsdf.f0 = coat_f0 * coat * coated + finish.base_colour * metal;
    bsdf.f90 = coat * (finish.specular * coated) + metal;
    bsdf.uncoated = saturate(1 - largest((coat_f0 * albedo.x + float3(finish.specular * albedo.y)) * coat));
    bsdf.glass_f0 = coat_f0;
    bsdf.glass_f90 = finish.specular;
    bsdf.tint = finish.base_colour;
    // Rough glass both reflects and transmits, whatever its mean normal would do.
    float reflected = largest(bsdf.glass_reflectance(cosine));
    if (!bsdf.is_smooth()) reflected = clamp(reflected, 0.05F, 0.8F);
    bsdf.chances.y = brightness(bsdf.f0 * albedo.x + bsdf.f90 * albedo.y) + bsdf.glass * reflected;
    bsdf.chances.z = brightness(bsdf.tint) * bsdf.glass * (1 - reflected);
  }
  bsdf.chances.x = brightness(bsdf.diffuse) * bsdf.uncoated;
  bsdf.albedo = max(bsdf.chances.x + bsdf.chances.y + bsdf.chances.z, 1 / kFar);
  bsdf.chances = bsdf.chances / bsdf.albedo;
  return bsdf;
}

}  // namespace cistern::kernel
