#pragma once

#include "kernel/math/geometry.h"

namespace cistern::kernel {

/// A permutation of the 32-bit numbers in which every input bit flips half of the output.
HD uint hash(uint x) {
  x = (x ^ (x >> 16)) * 0x21f0aaadU;
  x = (x ^ (x >> 15)) * 0x735a2d97U;
  return x ^ (x >> 15);
}

HD uint hash(uint a, uint b) { return hash(hash(a + 0x9e3779b9U) + b); }

/// The upper 24 bits as a number in [0, 1).
HD float unit_float(uint bits) { return float(bits >> 8) * (1.0F / 16777216); }

/// Independent uniform numbers. Start it from a hash.
struct Random {
  uint state;

  HD uint bits() {
    state += 0x9e3779b9U;
    return hash(state);
  }
  HD float next() { return unit_float(bits()); }
  HD uint below(uint count) { return bits() % count; }
};

/// Owen's scrambling, for a fraction whose digits are in reverse: each bit flips as a function of the lower ones
/// (Laine and Karras 2011, with Vegdahl's constants).
HD uint scramble_reversed(uint x, uint seed) {
  x ^= x * 0x3d20adeaU;
  x = (x + seed) * ((seed >> 16) | 1U);
  x ^= x * 0x05526c56U;
  return x ^ (x * 0x53a22864U);
}

/// Point `index` of the first two Sobol dimensions, shuffled and scrambled (Burley 2020). Each point is uniform, each
/// aligned run of 2^k points is a net, and different seeds are independent.
HD float2 sobol_point(uint index, uint seed) {
  const uint x = reversebits(scramble_reversed(reversebits(index), seed));
  uint y = x;  // times Pascal's triangle modulo 2
  y ^= (y >> 1) & 0x55555555U;
  y ^= (y >> 2) & 0x33333333U;
  y ^= (y >> 4) & 0x0f0f0f0fU;
  y ^= (y >> 8) & 0x00ff00ffU;
  y ^= y >> 16;
  return {unit_float(reversebits(scramble_reversed(x, hash(seed + 1)))),
          unit_float(reversebits(scramble_reversed(y, hash(seed + 2))))};
}

/// What a path draws random numbers for. Each use at each bounce is an independent stream.
enum class Use { kCamera, kScatter, kLight, kChoice, kAlpha, kRoulette, kResampling };

inline constexpr uint kSequenceIndexBits = 12;
inline constexpr uint kSequenceIndexMask = (1U << kSequenceIndexBits) - 1;

/// All the random numbers of one path. `seed` is enough to replay them from any pixel, in any frame of the same run.
struct Sequence {
  uint run;   ///< a hash of the user's seed
  uint seed;  ///< the pixel's scrambling above, and the frame's place in the sequence below

  /// Member `member` of a stratified set of `count` points.
  HD float2 point(Use use, uint bounce, uint member, uint count) const {
    const uint scrambling = hash(hash((seed & ~kSequenceIndexMask) ^ run) + bounce * 8 + uint(use));
    return sobol_point((seed & kSequenceIndexMask) * count + member, scrambling);
  }
  HD float2 point(Use use, uint bounce) const { return point(use, bounce, 0, 1); }
  HD Random random(Use use, uint bounce) const { return {hash(hash(seed ^ ~run) + bounce * 8 + uint(use))}; }
};

HD Sequence pixel_sequence(uint run, uint pixel, uint frame) {
  const uint scrambling = hash(hash(run, frame >> kSequenceIndexBits) + pixel);
  return {run, (scrambling & ~kSequenceIndexMask) | (frame & kSequenceIndexMask)};
}

}  // namespace cistern::kernel
