#pragma once

#include "kernel/world/fresnel.h"
#include "kernel/world/lobes.h"

namespace cistern::kernel {

inline constexpr float kClearcoatF0 = 0.04F;

/// glTF's material as seen from one direction. Each layer gets only the light that those above it do not reflect
/// towards the view, so no energy is gained. `make_bsdf` fills it in.
struct Bsdf {
  float3 view;
  float3 face;    ///< the geometric normal, on the view's side; no lobe leaks through it
  float3 normal;  ///< the shading normal, on the same side
  LobeChances chances;
  float albedo;  ///< roughly
  float3 diffuse;
  float uncoated;  ///< the share of `diffuse` that this view sees
  Ggx facets;
  Fresnel fresnel;
  bool solid;
  float clearcoat;
  Ggx clearcoat_facets;
  float3 sheen;
  float sheen_roughness;
  float3 translucent;

  /// Of the roughest of `lobes` that it has: 0 if all are smooth.
  HD float roughness(uint lobes) const {
    lobes &= chances.present();
    if ((lobes & kCosineLobes) != 0) return 1;
    return sqrt(max((lobes & ~kClearcoatLobe) != 0 ? facets.alpha : 0.0F,
                    (lobes & kClearcoatLobe) != 0 ? clearcoat_facets.alpha : 0.0F));
  }

  /// The lobes that are no rougher than `limit`.
  HD uint lobes_up_to(float limit) const {
    if (limit >= 1) return kAllLobes;
    return (facets.alpha <= square(limit) ? kReflectionLobe | kTransmissionLobe : 0U) |
           (clearcoat_facets.alpha <= square(limit) ? kClearcoatLobe : 0U);
  }

  HD bool diffuses_towards(float3 light) const {
    return chances.diffuse > 0 && min(dot(face, light), dot(normal, light)) > 0;
  }

  /// Radiance is denser by the square of the index of refraction.
  HD float compression() const { return solid ? 1 / square(fresnel.eta) : 1.0F; }

  /// f |cos| of the diffuse lobe without `uncoated`, which is the same from every view on this side.
  HD float3 lambertian(float3 light) const {
    return diffuses_towards(light) ? diffuse * (dot(normal, light) / kPi) : float3(0);
  }

  /// `lambertian` as a BSDF of its own.
  HD Bsdf matte() const {
    Bsdf part = {};
    part.view = face;
    part.face = face;
    part.normal = normal;
    part.diffuse = diffuse;
    part.uncoated = 1;
    part.chances.diffuse = brightness(diffuse);
    part.albedo = part.chances.normalise();
    return part;
  }

  HD void remove_diffuse() {
    diffuse = float3(0);
    chances.diffuse = 0;
    albedo *= chances.normalise();
  }

  /// What a glossy lobe passes on from a facet at this cosine to the view.
  HD float3 facet_colour(uint lobe, float cosine) const {
    if (kExtraLobes && lobe == kClearcoatLobe) return float3(clearcoat * lerp(kClearcoatF0, 1.0F, schlick(cosine)));
    const bool through = lobe == kTransmissionLobe;
    return fresnel.passed_on(cosine, through) * (through ? compression() : 1.0F);
  }

  HD float glossy_chance(uint lobe) const {
    return lobe == kClearcoatLobe      ? chances.clearcoat
           : lobe == kTransmissionLobe ? chances.transmission
                                       : chances.reflection;
  }

  /// A thin wall transmits the mirror image of its reflection.
  HD void add_glossy(Response& response, uint lobe, uint wanted, const Ggx& ggx, float3 light) const {
    const bool through = lobe == kTransmissionLobe;
    const float light_cosine = dot(ggx.normal, light) * (through ? -1.0F : 1.0F);
    if (ggx.is_smooth() || glossy_chance(lobe) == 0 || light_cosine <= 0) return;
    const bool refracts = through && solid;
    auto facet = view + light * (refracts ? fresnel.eta : 1.0F);
    if (through && !solid) facet += ggx.normal * (2 * light_cosine);
    const float spread = max(dot(facet, facet), kTiny);
    facet *= rsqrt(spread) * sign_of(dot(facet, ggx.normal));
    const float cosine = dot(view, facet);
    if (cosine <= 0 || (refracts && dot(light, facet) >= 0)) return;

    const float jacobian = refracts ? -cosine * square(fresnel.eta) * dot(light, facet) / spread : 0.25F;
    const float pdf = ggx.density(facet) * ggx.visibility(view) * jacobian;
    response.add(lobe, wanted, facet_colour(lobe, cosine) * (pdf * ggx.unshadowed(view, light)),
                 pdf * glossy_chance(lobe));
  }

  HD Response evaluate(float3 light, uint lobes) const {
    Response response = {};
    const bool through = dot(face, light) < 0;
    const float cosine_pdf = max(dot(normal, light) * (through ? -1.0F : 1.0F), 0.0F) / kPi;
    add_glossy(response, through ? kTransmissionLobe : kReflectionLobe, lobes, facets, light);
    if (!through) response.add(kDiffuseLobe, lobes, diffuse * (uncoated * cosine_pdf), chances.diffuse * cosine_pdf);
    if (chances.extra() == 0) return response;
    if (through) {
      response.add(kTranslucentLobe, lobes, translucent * cosine_pdf, chances.translucency * cosine_pdf);
      return response;
    }
    add_glossy(response, kClearcoatLobe, lobes, clearcoat_facets, light);
    if (chances.sheen > 0 && cosine_pdf > 0) {
      const float shape = sheen_brdf(normal, view, light, sheen_roughness);
      response.add(kSheenLobe, lobes, sheen * (shape * kPi * cosine_pdf), chances.sheen * cosine_pdf);
    }
    return response;
  }

  /// Zero under total reflection.
  HD float3 transmitted(float3 facet) const {
    if (!solid) return -mirror(mirror(view, facet), facets.normal);
    const float cosine = dot(view, facet);
    const float other = refracted_cosine(cosine, fresnel.eta);
    return other > 0 ? normalize(facet * (cosine / fresnel.eta - other) - view / fresnel.eta) : float3(0);
  }

  /// With `by_lobe`, the weight and pdf are the chosen lobe's alone, as path reuse needs. Otherwise they cover all
  /// rough lobes, which is less noisy.
  HD Scatter sample(float2 u, bool by_lobe) const {
    const Scatter absorbed = {};
    Scatter scatter = {};
    scatter.lobe = chances.pick(u.x);
    if (scatter.lobe == 0) return absorbed;
    const float side = (scatter.lobe & kFarSideLobes) != 0 ? -1.0F : 1.0F;
    if ((scatter.lobe & kCosineLobes) != 0) {
      scatter.direction = basis_around(normal).apply(cosine_hemisphere(u)) * side;
    } else {
      auto ggx = facets;
      if (scatter.lobe == kClearcoatLobe) ggx = clearcoat_facets;
      const auto facet = ggx.is_smooth() ? ggx.normal : ggx.visible_facet(view, u);
      scatter.direction = side < 0 ? transmitted(facet) : mirror(view, facet);
      if (min(dot(ggx.normal, scatter.direction) * side, dot(face, scatter.direction) * side) <= 0) return absorbed;
      if (ggx.is_smooth()) {
        scatter.weight = facet_colour(scatter.lobe, dot(view, facet)) / glossy_chance(scatter.lobe);
        return scatter;
      }
    }
    const auto response = evaluate(scatter.direction, by_lobe ? scatter.lobe : kAllLobes);
    if (dot(face, scatter.direction) * side <= 0 || response.pdf < 1 / kFar) return absorbed;
    scatter.weight = response.value / response.pdf;
    scatter.pdf = response.pdf;
    scatter.total_pdf = response.total_pdf;
    return scatter;
  }
};

}  // namespace cistern::kernel
