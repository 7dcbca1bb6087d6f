#pragma once

#include "kernel/pass/denoise/signal.h"

namespace cistern::kernel {

/// A weighted mean of one kind of light, which favours neighbours that differ from the pixel by no more than noise.
struct Blend {
  float centre;    ///< the pixel's brightness
  float variance;  ///< the pixel's
  float weight;
  float3 light;
  float apart;     ///< the mean's variance, were the neighbours' errors independent
  float together;  ///< and were they all the same

  HD void add(const Shine& other, float share) {
    if (!other.exists()) return;
    const float difference = square(brightness(other.light) - centre);
    share *= exp(-difference / max(8 * variance + 4 * other.variance, 1 / kFar));
    weight += share;
    light += other.light * share;
    apart += square(share) * other.variance;
    together += share * other.variance;
  }

  HD Shine result(float correlation) const {
    if (variance < 0) return {float3(0), -1};
    return {light / weight, lerp(apart / weight, together, correlation) / weight};
  }
};

HD Blend begin_blend(const Shine& own) {
  return {brightness(own.light), own.variance, 1, own.light, own.variance, own.variance};
}

/// One level of the variance-guided à-trous filter (Schied et al. 2017). The last also puts the albedos back.
struct BlurPass {
  Span<Signal> signal;
  Span<Spot> spots;
  Span<Albedos> albedos;
  MutableSpan<Signal> blurred;
  MutableSpan<float3> colour;  ///< gains the last level
  PixelGrid grid;
  int step;
  float pixel_size;   ///< over the depth
  float correlation;  ///< of the noise in pixels that are `step` apart
  uint is_last;

  /// Two glossy lobes see the same light if they overlap. Their views and their normals both turn them apart.
  HD float glossy_kinship(const Spot& own, const Spot& other) const {
    const float turn = square(2 * pixel_size * float(step)) + saturate(1 - dot(own.normal, other.normal)) / 2;
    return saturate(1 - 4 * abs(other.roughness - own.roughness)) / (1 + turn / square(square(own.roughness) + 0.02F));
  }

  HD void run(uint pixel) const {
    const auto spot = spots[pixel];
    auto result = signal[pixel];
    if (spot.depth > 0) {
      const auto at = grid.position(pixel);
      auto diffuse = begin_blend(result.diffuse);
      auto glossy = begin_blend(result.glossy);
      for (int tap = 0; tap < 9; ++tap) {
        const uint other = grid.pixel(at.x + (tap % 3 - 1) * step, at.y + (tap / 3 - 1) * step);
        if (tap == 4 || other == kNone) continue;
        const auto there = spots[other];
        const float weight = (tap % 2 == 0 ? 0.25F : 0.5F) * kinship(spot, there, float(step + 1) * pixel_size);
        const auto theirs = signal[other];
        diffuse.add(theirs.diffuse, weight);
        glossy.add(theirs.glossy, weight * glossy_kinship(spot, there));
      }
      result.diffuse = diffuse.result(correlation);
      result.glossy = glossy.result(correlation);
    }
    if (is_last == 0) {
      blurred.store(pixel, result);
    } else {
      const auto albedo = albedos[pixel];
      colour.store(pixel, colour[pixel] + result.diffuse.light * albedo.diffuse + result.glossy.light * albedo.glossy);
    }
  }
};

}  // namespace cistern::kernel
