#pragma once

#include "kernel/pass/denoise/signal.h"

namespace cistern::kernel {

struct alignas(16) Shown {
  float3 colour;
  float alpha;
};

/// Catmull and Rom's cubic, at a distance of up to 2.
HD float cubic_weight(float distance) {
  const float x = abs(distance);
  return x < 1 ? (1.5F * x - 2.5F) * x * x + 1 : (1 - x) * square(x - 2) / 2;
}

/// Temporal anti-aliasing: each pixel's samples, which fall anywhere within it, are averaged over frames. While things
/// move, the past is kept within the range of the present neighbourhood, so that it leaves no trails.
struct AntialiasPass {
  Span<float3> colour;
  Span<Spot> spots;
  Span<Flow> flows;
  // These are laid out row by row.
  Span<Shown> last_shown;
  MutableSpan<Shown> shown;
  MutableSpan<float3> film;
  MutableSpan<float> coverage;
  PixelGrid grid;
  float frames_before;
  uint may_have_changed;
  uint needs_coverage;
  uint unused;

  /// Colour is interpolated by its square root, or a small lamp would swell a little with every frame.
  HD Shown resample(float2 place) const {
    Shown sum = {};
    for (int tap = 0; tap < 16; ++tap) {
      const int2 offset = {tap % 4 - 1, tap / 4 - 1};
      const auto there = float2(floor(place.x) + float(offset.x), floor(place.y) + float(offset.y));
      const float weight = cubic_weight(there.x - place.x) * cubic_weight(there.y - place.y);
      if (weight == 0) continue;
      const auto past = last_shown[uint(clamp(there.y, 0, float(grid.height - 1))) * grid.width +
                                   uint(clamp(there.x, 0, float(grid.width - 1)))];
      sum.colour += sqrt(past.colour) * weight;
      sum.alpha += past.alpha * weight;
    }
    sum.colour = max(sum.colour, float3(0));
    return {sum.colour * sum.colour, sum.alpha};
  }

  HD Shown past_of(uint pixel, int2 at, const Shown& now) const {
    if (may_have_changed == 0) return last_shown[uint(at.y) * grid.width + uint(at.x)];
    auto low = now;
    auto high = now;
    auto flow = flows[pixel];  // of the nearest surface around, so that its edge moves with it
    for (int tap = 0; tap < 9; ++tap) {
      const uint other = grid.pixel(at.x + tap % 3 - 1, at.y + tap / 3 - 1);
      if (other == kNone) continue;
      const float alpha = spots[other].depth > 0 ? 1.0F : 0.0F;
      low.colour = min(low.colour, colour[other]);
      high.colour = max(high.colour, colour[other]);
      low.alpha = min(low.alpha, alpha);
      high.alpha = max(high.alpha, alpha);
      if (flows[other].nearness > flow.nearness) flow = flows[other];
    }
    const auto place = float2(float(at.x), float(at.y)) + flow.offset;
    if (min(place.x, place.y) < -1 || place.x > float(grid.width) || place.y > float(grid.height)) return now;
    const auto past = resample(place);
    return {min(max(past.colour, low.colour), high.colour), clamp(past.alpha, low.alpha, high.alpha)};
  }

  HD void run(uint pixel) const {
    const auto at = grid.position(pixel);
    if (grid.pixel(at.x, at.y) == kNone) return;
    Shown result = {colour[pixel], spots[pixel].depth > 0 ? 1.0F : 0.0F};
    result.colour = max(result.colour, float3(0));
    if (frames_before > 0) {
      const auto past = past_of(pixel, at, result);
      result.colour = lerp(past.colour, result.colour, 1 / (frames_before + 1));
      result.alpha = lerp(past.alpha, result.alpha, 1 / (frames_before + 1));
    }
    const uint index = uint(at.y) * grid.width + uint(at.x);
    shown.store(index, result);
    film.store(index, result.colour);
    if (needs_coverage != 0) coverage.store(index, result.alpha);
  }
};

}  // namespace cistern::kernel
