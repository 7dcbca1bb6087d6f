#pragma once

#include "kernel/math/geometry.h"

namespace cistern::kernel {

inline constexpr uint kBlockPixels = 64;

/// The order of every per-pixel buffer: 8×8 blocks, row by row, so that threads that run together are close together.
/// Blocks at the right and bottom edges may reach past the image.
struct PixelGrid {
  uint width;
  uint height;

  HD uint blocks_across() const { return (width + 7) / 8; }
  HD uint count() const { return blocks_across() * ((height + 7) / 8) * kBlockPixels; }

  HD int2 position(uint pixel) const {
    const uint block = pixel / kBlockPixels;
    return {int(block % blocks_across() * 8 + pixel % 8), int(block / blocks_across() * 8 + pixel / 8 % 8)};
  }

  /// `kNone` outside the image.
  HD uint pixel(int column, int row) const {
    const uint x = uint(column);
    const uint y = uint(row);
    if (x >= width || y >= height) return kNone;
    return (y / 8 * blocks_across() + x / 8) * kBlockPixels + y % 8 * 8 + x % 8;
  }
};

}  // namespace cistern::kernel
