#pragma once

#include "kernel/world/microfacet.h"

namespace cistern::kernel {

HD float head_on_reflectance(float eta) { return square((eta - 1) / (eta + 1)); }

/// The colour of the spectrum cos(2π path / λ + phase), with the path in nanometres. The eye's three responses are
/// taken as Gaussians in wavenumber, whose Fourier transforms are known (Belcour and Barla 2017).
HD float3 fringe_colour(float path, float3 phase) {
  const float k = 2 * kPi * path;
  const float x = 0.8466F * cos(1.681e-3F * k + phase.x) * exp(-4.3278e-9F * k * k) +
                  0.1539F * cos(2.2399e-3F * k + phase.x) * exp(-4.5282e-9F * k * k);
  const float y = cos(1.7953e-3F * k + phase.y) * exp(-9.3046e-9F * k * k);
  const float z = cos(2.2084e-3F * k + phase.z) * exp(-6.6121e-9F * k * k);
  return {3.2405F * x - 1.5371F * y - 0.4985F * z, -0.9693F * x + 1.876F * y + 0.0416F * z,
          0.0556F * x - 0.204F * y + 1.0572F * z};
}

/// Iridescence: a clear film over a base, whose two faces' reflections interfere.
struct ThinFilm {
  float weight;
  float ior;
  float thickness;  ///< nanometres

  /// The amplitude that the film's lower face reflects head on; negative where the base is the denser.
  HD float3 lower_amplitude(float3 base_f0) const {
    const auto root = min(sqrt(base_f0), float3(0.9999F));
    const auto base_ior = (float3(1) + root) / (float3(1) - root);
    return (float3(ior) - base_ior) / (float3(ior) + base_ior);
  }

  /// An f0 whose Schlick curve `reflectance` never exceeds: the amplitudes in step, and some room for colour.
  HD float peak(float3 base_f0) const {
    return min(1.3F * square(sqrt(head_on_reflectance(ior)) + largest(abs(lower_amplitude(base_f0)))), 1.0F);
  }

  /// Airy's sum: its mean over wavelengths, and its first two harmonics.
  HD float3 reflectance(float3 base_f0, float cosine) const {
    const float inside = refracted_cosine(cosine, ior);
    const float upper = lerp(head_on_reflectance(ior), 1.0F, schlick(cosine));
    const auto amplitude = lower_amplitude(base_f0);
    const auto lower = lerp(amplitude * amplitude, float3(1), schlick(inside));
    const auto round_trip = min(lower * upper, float3(0.9999F));
    const auto emerging = lower * square(1 - upper) / (float3(1) - round_trip);

    const float path = 2 * ior * thickness * inside;
    const auto phase = float3(amplitude.x < 0 ? kPi : 0.0F, amplitude.y < 0 ? kPi : 0.0F, amplitude.z < 0 ? kPi : 0.0F);
    const auto fringes =
        fringe_colour(path, phase) * sqrt(round_trip) + fringe_colour(2 * path, phase * 2) * round_trip;
    const auto total = float3(upper) + emerging + (emerging - float3(1 - upper)) * fringes * 2;
    return min(max(total, float3(0)), float3(lerp(peak(base_f0), 1.0F, schlick(cosine))));
  }
};

}  // namespace cistern::kernel
