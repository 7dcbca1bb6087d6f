#pragma once

#include "kernel/technique/plain.h"

namespace cistern::kernel {

/// Adds one plain path to each pixel.
struct ReferencePass {
  World world;
  PlainPaths paths;
  MutableSpan<float3> first_light;  ///< gains what the first light sample brings
  MutableSpan<float3> colour;       ///< gains the rest; may be the same

  HD bool admits(uint pixel) const { return paths.frame.has_hit(pixel); }
  HD PlainState begin(uint pixel) const { return paths.begin(pixel); }
  HD Query ask(PlainState& state) const { return paths.ask(state); }
  HD bool resume(PlainState& state, const Answer& answer) const {
    if (state.first && answer.clear) {
      first_light.store(state.walk.pixel, first_light[state.walk.pixel] + state.unshadowed);
      state.unshadowed = float3(0);
    }
    return paths.resume(state, answer);
  }
  HD void finish(uint pixel, const PlainState& state) const { colour.store(pixel, colour[pixel] + state.radiance); }
};

}  // namespace cistern::kernel
