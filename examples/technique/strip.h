#pragma once

#include <cistern/resampling/passes.h>

// Inside this namespace `float3` is Cistern's, also where CUDA has one of its own.
namespace cistern::kernel {

struct StripSample {
  float x;       ///< a point of the strip
  float spread;  ///< dθ / dx, as seen from the pixel that holds it
};

/// In a flat world, a strip from x = -1 to 1 glows above a staircase. Pixel i is on step i, and integrates cos θ over
/// the angles at which it sees the strip. A shift keeps the point of the strip.
struct Strip {
  using Sample = StripSample;
  uint seed;

  static HD float2 place(uint pixel) { return {0.25F * float(pixel), 0.5F + 0.25F * float(pixel)}; }

  HD Shift shift_to(const Sample& sample, uint pixel) const {
    const auto from = place(pixel);
    const float squared_distance = square(sample.x - from.x) + square(from.y);
    const float cosine = from.y * rsqrt(squared_distance);
    return {float3(cosine), cosine, from.y / squared_distance / sample.spread};
  }

  static HD Sample moved(const Sample& sample, uint /*pixel*/, float jacobian) {
    return {sample.x, sample.spread * jacobian};
  }

  /// Two candidates, uniform along the strip.
  HD Resampler<Sample> draw(uint pixel) const {
    Resampler<Sample> candidates = {};
    candidates.selection.random.state = hash(seed, pixel);
    for (uint i = 0; i < 2; ++i) {
      const Sample point = {2 * candidates.selection.random.next() - 1, 1};
      const auto seen = shift_to(point, pixel);
      const float pdf = 0.5F / seen.jacobian;
      if (candidates.offer(seen.integrand, seen.target, 1 / (2 * pdf)))
        candidates.held.sample = moved(point, pixel, seen.jacobian);
    }
    return candidates;
  }
};

}  // namespace cistern::kernel
