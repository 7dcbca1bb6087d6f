#pragma once

#include "kernel/resampling/pixels.h"
#include "kernel/resampling/technique.h"

namespace cistern::kernel {

/// Lowers the confidence of history where nearby pixels hold copies of the same sample, so that blotches fade sooner
/// (Lin et al. 2026). Biased, since the confidence then depends on the samples.
template <Technique T>
struct DuplicationPass {
  Span<Reservoir<typename T::Sample>> history;
  MutableSpan<Reservoir<typename T::Sample>> thinned;
  PixelGrid grid;
  float cap;
  uint unused;

  HD void run(uint pixel) const {
    auto reservoir = history[pixel];
    const auto at = grid.position(pixel);
    float copies = 0;  // among every other pixel of the 17×17 around
    for (int i = 0; i < 81 && reservoir.weight > 0; ++i) {
      const uint other = grid.pixel(at.x + i % 9 * 2 - 8, at.y + i / 9 * 2 - 8);
      if (other == kNone || other == pixel) continue;
      if (history[other].weight > 0 && T::origin(history[other].sample) == T::origin(reservoir.sample)) copies += 1;
    }
    if (copies > 0) reservoir.confidence = min(reservoir.confidence, lerp(cap, 1.0F, pow(copies / 80, 0.1F)));
    thinned.store(pixel, reservoir);
  }
};

}  // namespace cistern::kernel
