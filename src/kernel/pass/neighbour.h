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
  int stride;  ///< the radius is multiplied by it
  uint unused;

  /// Squares of `stride` pixels pair up by the table, and their pixels by a reflection that both squares agree on.
  HD int2 mutual_partner(int2 at, uint slot) const {
    const int2 own = {at.x / stride, at.y / stride};
    const auto offset = paired_offset(pairing, own, hash(seed + slot));
    const uint mirror = hash(seed + uint(2 * own.x + offset.x), uint(2 * own.y + offset.y));
    return {(own.x + offset.x) * stride + (int(mirror % 4096) + stride - at.x % stride) % stride,
            (own.y + offset.y) * stride + (int(mirror >> 20) + stride - at.y % stride) % stride};
  }

  HD uint partner(uint pixel, const Guide& guide, uint slot) const {
    const auto at = image.grid.position(pixel);
    Random random = {hash(seed + slot, pixel)};
    // A pixel that chooses alone can try again.
    for (uint tries = mutual != 0 ? 1U : 4U; tries > 0; --tries) {
      int2 there = {};
      if (mutual != 0) {
        there = mutual_partner(at, slot);
      } else {
        const auto offset = random_offset(radius * float(stride), random);
        there.x = at.x + offset.x;
        there.y = at.y + offset.y;
      }
      const uint other = image.match(guide, there.x, there.y);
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
