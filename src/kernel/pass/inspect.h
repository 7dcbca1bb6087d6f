#pragma once

#include "kernel/resampling/merge.h"

// Passes that note what reuse did, for a viewer to show.
namespace cistern::kernel {

/// The share of the partners' samples that are worth nothing at the pixel, or -1 where no partner has one.
template <Technique T>
struct FailuresPass {
  Merge<T> merge;
  MutableSpan<float> failures;

  HD void run(uint pixel) const {
    float tried = 0;
    float failed = 0;
    for (uint slot = 0; slot < merge.exchange.slots; ++slot) {
      const uint partner = merge.exchange.partner(pixel, slot);
      if (partner == kNone) continue;
      if (merge.theirs[partner].weight == 0) continue;
      tried += 1;
      if (merge.exchange.incoming(pixel, slot).target == 0) failed += 1;
    }
    failures.store(pixel, tried > 0 ? failed / tried : -1.0F);
  }
};

/// Each reservoir's confidence and contribution weight.
template <Technique T>
struct WeightsPass {
  Span<Reservoir<typename T::Sample>> reservoirs;
  MutableSpan<float2> weights;

  HD void run(uint pixel) const {
    weights.store(pixel, float2(reservoirs[pixel].confidence, reservoirs[pixel].weight));
  }
};

}  // namespace cistern::kernel
