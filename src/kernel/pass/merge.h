#pragma once

#include "kernel/resampling/merge.h"

namespace cistern::kernel {

template <Technique T>
struct MergePass {
  Merge<T> merge;
  MutableSpan<Reservoir<typename T::Sample>> merged;  ///< may be `merge.own`, unless partners read that too
  MutableSpan<float3> colour;
  uint shades;  ///< whether to add the estimate from all inputs to `colour`
  uint unused;

  HD void run(uint pixel) const {
    auto estimate = float3(0);
    merged.store(pixel, merge.run(pixel, estimate));
    if (shades != 0) colour.store(pixel, colour[pixel] + estimate);
  }
};

/// The last step of `Weighting::kSupport`.
template <Technique T>
struct SupportPass {
  Merge<T> merge;
  MutableSpan<Reservoir<typename T::Sample>> merged;

  HD void run(uint pixel) const {
    auto reservoir = merged[pixel];
    reservoir.weight *= merge.support_correction(pixel);
    merged.store(pixel, reservoir);
  }
};

}  // namespace cistern::kernel
