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
  uint pixels;
  /// With two jobs for each pixel: the first if its path is brief, and the second if not. The brief ones then run
  /// together. They go first, since a few turn out long, and the launch would end waiting for those.
  uint sorts;

  HD uint pixel_of(uint job) const { return job < pixels ? job : job - pixels; }

  HD bool admits(uint job) const {
    const uint pixel = pixel_of(job);
    if (sorts != 0 && technique.is_brief(pixel) != (job < pixels)) return false;
    if (technique.has_domain(pixel)) return true;
    Reservoir<typename T::Sample> empty = {};
    empty.confidence = 1;
    reservoirs.store(pixel, empty);
    return false;
  }

  HD typename T::State begin(uint job) const { return technique.begin(pixel_of(job)); }
  HD Query ask(typename T::State& state) const { return technique.ask(state); }
  HD bool resume(typename T::State& state, const Answer& answer) const { return technique.resume(state, answer); }

  /// A fresh reservoir has confidence 1, however many candidates it happened to see.
  HD void finish(uint job, const typename T::State& state) const {
    const uint pixel = pixel_of(job);
    reservoirs.store(pixel, state.draw.candidates.result(1));
    if (largest(state.draw.unreused) > 0) colour.store(pixel, colour[pixel] + state.draw.unreused);
  }
};

}  // namespace cistern::kernel
