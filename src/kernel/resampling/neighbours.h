#pragma once

#include "kernel/math/packing.h"
#include "kernel/math/sampling.h"
#include "kernel/resampling/pixels.h"

namespace cistern::kernel {

/// What decides who reuses whom. It comes from primary hits alone: a choice that looked at samples would be biased.
struct Guide {
  uint normal;  ///< packed; 0 where the pixel has no domain
  float depth;
  uint material;
};

/// Within 10% in depth and 25° in normal. Partners must get the same answer, so this is exactly symmetric.
HD bool are_alike(const Guide& a, const Guide& b) {
  return min(a.depth, b.depth) >= 0.9F * max(a.depth, b.depth) &&
         dot(unpack_direction(a.normal), unpack_direction(b.normal)) > 0.906F;
}

/// A frame's guides.
struct GuideImage {
  Span<Guide> guides;
  PixelGrid grid;

  /// The pixel there if it is like `guide`, or `kNone`.
  HD uint match(const Guide& guide, int column, int row) const {
    const uint pixel = grid.pixel(column, row);
    if (pixel == kNone) return kNone;
    return are_alike(guide, guides[pixel]) ? pixel : kNone;
  }

  /// Where last frame saw a surface that projects to `at`. Jitter moves edges from frame to frame, so the pixels
  /// around are tried too.
  HD uint history(const Guide& guide, int2 at) const {
    for (int tried = 0; tried < 9; ++tried) {
      const uint pixel = match(guide, at.x + (tried + 1) % 3 - 1, at.y + (tried / 3 + 1) % 3 - 1);
      if (pixel == kNone) continue;
      if (guides[pixel].material == guide.material) return pixel;
    }
    return kNone;
  }
};

HD int2 random_offset(float radius, Random& random) {
  const float u = random.next();
  const auto offset = uniform_disc(float2(u, random.next())) * radius;
  return {int(floor(offset.x + 0.5F)), int(floor(offset.y + 0.5F))};
}

inline constexpr uint kPairingSide = 256;

HD uint pairing_index(int x, int y) { return uint(y) % kPairingSide * kPairingSide + uint(x) % kPairingSide; }

/// The offset to a pixel's partner, whose own offset leads back. `table` tiles the plane with such pairs, and `variant`
/// picks one of its translations and reflections. A few pixels have no partner, and get zero.
HD int2 paired_offset(const Span<int2>& table, int2 at, uint variant) {
  const int flip_x = int(bit_field(variant, 16, 1)) * 2 - 1;
  const int flip_y = int(bit_field(variant, 17, 1)) * 2 - 1;
  const auto offset = table[pairing_index(at.x * flip_x + int(bit_field(variant, 0, 8)),
                                          at.y * flip_y + int(bit_field(variant, 8, 8)))];
  return {offset.x * flip_x, offset.y * flip_y};
}

}  // namespace cistern::kernel
