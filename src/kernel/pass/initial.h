#pragma once

#include "kernel/resampling/technique.h"
#include "kernel/world/world.h"

namespace cistern::kernel {

/// Draws each pixel's canonical reservoir.
template <Technique T>
struct InitialPass {
  World world;  ///< where its rays go
  T technique;
  MutableSpan<Reservoir<typename T::Sample>> reservoirs;
  MutableSpan<float3> colour;

  HD typename T::State begin(uint pixel) const { return technique.begin(pixel); }
  HD Query ask(typename T::State& state) const { return technique.ask(state); }
  HD bool resume(typename T::State& state, const Answer& answer) const { return technique.resume(state, answer); }

  /// A fresh reservoir has confidence 1, however many candidates it happened to see.
  HD void finish(uint pixel, const typename T::State& state) const {
    reservoirs.store(pixel, state.draw.candidates.result(1));
    if (largest(state.draw.unreused) > 0) colour.store(pixel, colour[pixel] + state.draw.unreused);
  }
};

}  // namespace cistern::kernel
