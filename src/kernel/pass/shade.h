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

/// Adds a finished frame to a sum, which is laid out row by row.
struct AccumulatePass {
  Span<float3> colour;
  MutableSpan<float3> sum;
  PixelGrid grid;

  HD void run(uint pixel) const {
    const auto at = grid.position(pixel);
    if (grid.pixel(at.x, at.y) == kNone) return;
    const uint index = uint(at.y) * grid.width + uint(at.x);
    sum.store(index, sum[index] + colour[pixel]);
  }
};

}  // namespace cistern::kernel
