#pragma once

#include "kernel/resampling/neighbours.h"

namespace cistern::kernel {

/// Chooses the partners for a round of spatial reuse.
struct NeighbourPass {
  GuideImage image;
  MutableSpan<uint> partners;
  Span<int2> pairing;  ///< see `paired_offset`
  uint mutual;
  uint slots;
  float radius;
  uint seed;
  int stride;  ///< offsets are multiplied by it
  uint unused;

  HD uint partner(uint pixel, const Guide& guide, uint slot) const {
    const auto at = image.grid.position(pixel);
    const int2 coarse = {at.x / stride, at.y / stride};
    Random random = {hash(seed + slot, pixel)};
    // A pixel that chooses alone can try again.
    for (uint tries = mutual != 0 ? 1U : 4U; tries > 0; --tries) {
      const auto offset =
          mutual != 0 ? paired_offset(pairing, coarse, hash(seed + slot, uint(at.x % stride + at.y % stride * stride)))
                      : random_offset(radius, random);
      const uint other = image.match(guide, at.x + offset.x * stride, at.y + offset.y * stride);
      if (other != kNone && other != pixel) return other;
    }
    return kNone;
  }

  HD void run(uint pixel) const {
    const auto guide = image.guides[pixel];
    for (uint slot = 0; slot < slots; ++slot) {
      partners.store(slot * image.grid.count() + pixel, partner(pixel, guide, slot));
    }
  }
};

}  // namespace cistern::kernel
