#pragma once

#include "kernel/resampling/pixels.h"
#include "kernel/world/light_proposal.h"
#include "kernel/world/surface.h"

namespace cistern::kernel {

/// What a pixel's camera ray found. It fixes the pixel's domain for one frame.
struct alignas(16) PrimaryHit {
  Hit hit;
  float3 view;
  float distance;
};

/// All that a technique knows about one frame. Last frame's is another of these.
struct Frame {
  World world;
  LightSampling lights;
  Span<PrimaryHit> primary;
  Span<LightCandidate> first_lights;  ///< each primary hit's light sample, chosen ahead by `FirstLightPass`
  uint run;                           ///< see `Sequence`
  uint number;
  uint bounces;          ///< at most
  float roulette;        ///< paths that carry less than this share of their light face it; 0 for none
  float first_survival;  ///< the chance that a path goes on from a rough lobe of its first vertex
  uint retraces;         ///< whether paths must follow from their seed and second vertex alone; see `IndirectLight`

  HD Sequence sequence(uint pixel) const { return pixel_sequence(run, pixel, number); }

  HD bool has_hit(uint pixel) const { return primary[pixel].hit.instance != kNone; }

  /// Whether roulette ends the pixel's path at its first vertex, unless that scatters it by a smooth lobe.
  HD bool ends_at_once(uint pixel) const { return sequence(pixel).point(Use::kRoulette, 1).x >= first_survival; }

  HD Surface primary_surface(uint pixel) const {
    const auto seen = primary[pixel];
    return surface_at(world, seen.hit, site_at(world, seen.hit), seen.view);
  }
};

HD uint alpha_seed(const Sequence& sequence, uint bounce) { return sequence.random(Use::kAlpha, bounce).state; }

}  // namespace cistern::kernel
