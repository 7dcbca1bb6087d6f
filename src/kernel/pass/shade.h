#pragma once

#include "kernel/resampling/pixels.h"
#include "kernel/resampling/technique.h"

namespace cistern::kernel {

/// Adds f(Y) W to each pixel.
template <Technique T>
struct ShadePass {
  Span<Reservoir<typename T::Sample>> reservoirs;
  Span<Shift> exact;  ///< from `Route::kHome`, where reservoirs hold only a stand-in for f
  MutableSpan<float3> colour;
  uint uses_exact;
  uint unused;

  HD void run(uint pixel) const {
    const auto integrand = uses_exact != 0 ? exact[pixel].integrand : reservoirs[pixel].integrand;
    colour.store(pixel, colour[pixel] + integrand * reservoirs[pixel].weight);
  }
};

/// Folds a finished frame into a mean, which is laid out row by row.
struct AccumulatePass {
  Span<float3> colour;
  MutableSpan<float3> mean;
  PixelGrid grid;
  uint frames_before;
  uint unused;

  HD void run(uint pixel) const {
    const auto at = grid.position(pixel);
    if (grid.pixel(at.x, at.y) == kNone) return;
    const uint index = uint(at.y) * grid.width + uint(at.x);
    auto value = colour[pixel];
    if (frames_before > 0) value = lerp(mean[index], value, 1 / float(frames_before + 1));
    mean.store(index, value);
  }
};

}  // namespace cistern::kernel
