#pragma once

#include "kernel/world/thin_film.h"

namespace cistern::kernel {

/// What one facet of the base reflects and transmits. It is a blend of metal, the coat over a diffuse layer, and glass.
struct Fresnel {
  float3 coat;  ///< this and the next two are shares of the blend
  float3 metal;
  float glass;
  float3 base_colour;
  float3 coat_f0;  ///< of the glass too
  float coat_f90;
  float eta;
  ThinFilm film;

  /// `plain` under the film, if there is one.
  HD float3 filmed(float3 plain, float3 f0, float f90, float cosine) const {
    if (!kExtraLobes || film.weight == 0) return plain;
    return lerp(plain, film.reflectance(f0, cosine) * f90, film.weight);
  }

  /// Fresnel's curve, stretched to the reflectances that the material asks for.
  HD float3 glass_reflectance(float cosine) const {
    if (glass == 0) return float3(0);
    const float exact = fresnel_reflectance(cosine, eta);
    if (exact >= 1) return float3(1);
    const float head_on = head_on_reflectance(eta);
    return filmed(lerp(coat_f0, float3(coat_f90), saturate((exact - head_on) / (1 - head_on))), coat_f0, coat_f90,
                  cosine);
  }

  /// The transmittance, or else the reflectance.
  HD float3 passed_on(float cosine, bool through) const {
    const auto by_glass = glass_reflectance(cosine);
    if (through) return base_colour * (glass * (1 - largest(by_glass)));
    const float grazing = schlick(cosine);
    return coat * filmed(lerp(coat_f0, float3(coat_f90), grazing), coat_f0, coat_f90, cosine) +
           metal * filmed(lerp(base_colour, float3(1), grazing), base_colour, 1, cosine) + by_glass * glass;
  }

  /// At most, from `glossy_albedo`'s pair.
  HD float3 coat_albedo(float2 albedo) const {
    auto f0 = coat_f0;
    if (kExtraLobes && film.weight > 0) f0 = lerp(f0, float3(film.peak(coat_f0) * coat_f90), film.weight);
    return f0 * albedo.x + float3(coat_f90 * albedo.y);
  }
};

}  // namespace cistern::kernel
