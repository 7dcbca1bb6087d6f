#pragma once

#include "kernel/technique/plain.h"

namespace cistern::kernel {

/// Adds one plain path to each pixel.
struct ReferencePass {
  PlainPaths paths;
  MutableSpan<float3> colour;

  HD PlainState begin(uint pixel) const { return paths.begin(pixel); }
  HD bool step(PlainState& state) const { return paths.step(state); }
  HD void finish(uint pixel, const PlainState& state) const { colour.store(pixel, colour[pixel] + state.radiance); }
};

}  // namespace cistern::kernel
