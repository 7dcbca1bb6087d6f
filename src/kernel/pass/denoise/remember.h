#pragma once

#include "kernel/pass/denoise/signal.h"

namespace cistern::kernel {

/// One kind of light, over the frames so far.
struct alignas(16) Track {
  float3 mean;
  float frames;
  float variance;  ///< of one frame's brightness
  float slow;      ///< the neighbourhood's `Moments::level`, over as many frames
  float fast;      ///< the same over the last few
  float unrest;    ///< the variance of one frame's level about `fast`

  HD void add(const Track& other, float weight) {
    mean += other.mean * weight;
    frames += other.frames * weight;
    variance += other.variance * weight;
    slow += other.slow * weight;
    fast += other.fast * weight;
    unrest += other.unrest * weight;
  }
};

struct Memory {
  Track diffuse;
  Track glossy;
};

/// Weighted moments of brightness.
struct Moments {
  float weight, roots, sum, squares;

  HD void add(const Shine& shine, float share) {
    if (!shine.exists()) return;
    const float value = brightness(shine.light);
    weight += share;
    roots += share * sqrt(max(value, 0.0F));
    sum += share * value;
    squares += share * square(value);
  }
  /// The mean of the square roots, which outliers move less than they do the mean.
  HD float level() const { return roots / max(weight, kTiny); }
  HD float mean() const { return sum / max(weight, kTiny); }
  HD float variance() const { return max(squares / max(weight, kTiny) - square(mean()), 0.0F); }
};

/// Averages each pixel's light with its past, and estimates how noisy that leaves it. Where the light around a pixel
/// has moved further from its past than noise explains, the past counts for less.
struct RememberPass {
  Span<Signal> frame;
  Span<Spot> spots;
  Span<Flow> flows;
  Span<Guide> guides;
  Span<uint> history;
  Span<Memory> last_memory;
  MutableSpan<Memory> memory;
  MutableSpan<Signal> averaged;
  GuideImage last;
  float pixel_size;   ///< over the depth
  float most_frames;  ///< of the past; 0 if there is none
  float persistence;  ///< for how many frames the same noise lasts
  uint may_have_changed;

  /// Interpolated among the pixels that saw the same surface, or else from the one that reuse found.
  HD Memory recall(uint pixel, int2 at) const {
    Memory past = {};
    if (most_frames == 0) return past;
    const auto flow = flows[pixel];
    const Guide expected = {guides[pixel].normal, flow.depth, guides[pixel].material};
    const auto place =
        float2(clamp(float(at.x) + flow.offset.x, -2, 1e6F), clamp(float(at.y) + flow.offset.y, -2, 1e6F));
    const auto corner = float2(floor(place.x), floor(place.y));
    auto totals = float2(0, 0);
    for (int tap = 0; tap < 5; ++tap) {
      uint source = history[pixel];
      float weight = 1e-3F;
      if (tap < 4) {
        const auto there = corner + float2(float(tap % 2), tap < 2 ? 0.0F : 1.0F);
        source = last.match(expected, int(there.x), int(there.y));
        weight = (1 - abs(place.x - there.x)) * (1 - abs(place.y - there.y));
      } else if (totals.x + totals.y > 0.01F) {
        break;
      }
      if (source == kNone || weight == 0) continue;
      const auto stored = last_memory[source];
      const auto shares = float2(stored.diffuse.frames > 0 ? weight : 0.0F, stored.glossy.frames > 0 ? weight : 0.0F);
      past.diffuse.add(stored.diffuse, shares.x);
      past.glossy.add(stored.glossy, shares.y);
      totals = totals + shares;
    }
    Memory mean = {};
    mean.diffuse.add(past.diffuse, 1 / max(totals.x, 1e-6F));
    mean.glossy.add(past.glossy, 1 / max(totals.y, 1e-6F));
    return mean;
  }

  /// How many of a track's frames still count, now that the last few have the level `fast`.
  static HD float frames_left(const Track& past, float frames, float fast, const Moments& around) {
    const float noise = 0.3F * past.unrest + 0.1F * max(around.mean() - square(around.level()), 0.0F) +
                        0.01F * square(past.slow) / max(frames, 1.0F);
    const float surprise = square(fast - past.slow) / max(noise, kTiny);
    return frames / max(2 * surprise - 1, 1.0F);
  }

  HD Track updated(const Track& past, const Shine& now, const Moments& around, float longest) const {
    const Track none = {};
    if (!now.exists()) return none;
    float frames = min(past.frames, longest);
    const float fast = lerp(past.fast, around.level(), 1 / (min(frames, 1.5F) + 1));
    if (may_have_changed != 0) frames = frames_left(past, frames, fast, around);
    const float share = 1 / (frames + 1);
    // Neighbours also differ for good reasons, so the longer its past, the more a pixel is judged by that.
    const float variance = around.variance() * lerp(0.3F, 1.0F, share) +
                           square(brightness(now.light) - lerp(brightness(past.mean), around.mean(), share)) / 2;
    return {lerp(past.mean, now.light, share),
            frames + 1,
            lerp(past.variance, variance, share),
            lerp(past.slow, around.level(), share),
            fast,
            lerp(past.unrest, square(around.level() - fast), 1 / (min(past.frames, most_frames) + 1))};
  }

  HD Shine shine_of(const Track& track) const {
    return {track.mean, track.frames > 0 ? track.variance / (1 + (track.frames - 1) / persistence) : -1.0F};
  }

  HD void run(uint pixel) const {
    const auto grid = last.grid;
    const auto at = grid.position(pixel);
    const auto spot = spots[pixel];
    Memory kept = {};
    if (spot.depth > 0) {
      Moments diffuse = {};
      Moments glossy = {};
      for (int tap = 0; tap < 9; ++tap) {  // a 3×3 grid, turned and stretched to span 5×5
        const int2 place = {tap % 3 - 1, tap / 3 - 1};
        const uint other = grid.pixel(at.x + place.x + place.y, at.y + place.x - place.y);
        if (other == kNone) continue;
        const float weight = other == pixel ? 1.0F : kinship(spot, spots[other], 4 * pixel_size);
        diffuse.add(frame[other].diffuse, weight);
        glossy.add(frame[other].glossy, weight);
      }
      const auto past = recall(pixel, at);
      // A sharp reflection does not move with its surface.
      const float sharp = may_have_changed != 0 ? min(most_frames, 16 + 100 * spot.roughness) : most_frames;
      kept.diffuse = updated(past.diffuse, frame[pixel].diffuse, diffuse, most_frames);
      kept.glossy = updated(past.glossy, frame[pixel].glossy, glossy, sharp);
    }
    memory.store(pixel, kept);
    const Signal result = {shine_of(kept.diffuse), shine_of(kept.glossy)};
    averaged.store(pixel, result);
  }
};

}  // namespace cistern::kernel
