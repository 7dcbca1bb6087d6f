#pragma once

#include "kernel/math/geometry.h"

namespace cistern::kernel {

HD uint bit_field(uint word, uint first, uint count) { return (word >> first) & ((1U << count) - 1); }

/// Swaps the lower half of the octahedron with the corners of its square; its own inverse.
HD float2 fold_octahedron(float2 a) { return {(1 - abs(a.y)) * sign_of(a.x), (1 - abs(a.x)) * sign_of(a.y)}; }

/// A direction to within 0.004 degrees. The zero vector, and nothing else, becomes 0.
HD uint pack_direction(float3 direction) {
  const float size = abs(direction.x) + abs(direction.y) + abs(direction.z);
  if (size < kTiny) return 0;
  float2 flat = float2(direction.x / size, direction.y / size);
  if (direction.z < 0) flat = fold_octahedron(flat);
  return uint(flat.x * 32767 + 32768.5F) | uint(flat.y * 32767 + 32768.5F) << 16;
}

HD float3 unpack_direction(uint packed) {
  if (packed == 0) return float3(0);
  float2 flat = float2(float(packed & 0xffffU) - 32768, float(packed >> 16) - 32768) * (1.0F / 32767);
  const float z = 1 - abs(flat.x) - abs(flat.y);
  if (z < 0) flat = fold_octahedron(flat);
  return normalize(float3(flat.x, flat.y, z));
}

/// A point of the unit square, to within 2^-17.
HD uint pack_coordinates(float2 at) {
  return min(uint(saturate(at.x) * 65536), 0xffffU) | min(uint(saturate(at.y) * 65536), 0xffffU) << 16;
}
HD float2 unpack_coordinates(uint packed) {
  return float2(float(packed & 0xffffU) + 0.5F, float(packed >> 16) + 0.5F) * (1.0F / 65536);
}

/// Two floats cut to their upper 16 bits: rounded towards zero, by less than 1/128 of their size.
HD uint pack_coarsely(float a, float b) { return (asuint(a) & 0xffff0000U) | asuint(b) >> 16; }
HD float2 unpack_coarsely(uint packed) { return {asfloat(packed & 0xffff0000U), asfloat(packed << 16)}; }

}  // namespace cistern::kernel
