#pragma once

#include "kernel/resampling/technique.h"

namespace cistern::kernel {

/// Draws each pixel's canonical reservoir.
template <Technique T>
struct InitialPass {
  T technique;
  MutableSpan<Reservoir<typename T::Sample>> reservoirs;
  MutableSpan<float3> colour;

  HD typename T::State begin(uint pixel) const { return technique.begin(pixel); }
  HD bool step(typename T::State& state) const { return technique.step(state); }

  /// A fresh reservoir has confidence 1, however many candidates it happened to see.
  HD void finish(uint pixel, const typename T::State& state) const {
    reservoirs.store(pixel, state.draw.candidates.result(1));
    if (largest(state.draw.unreused) > 0) colour.store(pixel, colour[pixel] + state.draw.unreused);
  }
};

}  // namespace cistern::kernel
