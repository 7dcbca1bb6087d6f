#include "render/pairing.h"

#include "kernel/resampling/neighbours.h"

namespace cistern {
namespace {

using namespace kernel;

std::vector<int2> match_texels(float radius) {
  constexpr uint kTexels = kPairingSide * kPairingSide;
  constexpr uint kTries = 64;
  std::vector<int2> table(kTexels);
  const auto is_free = [&](uint index) { return table[index].x == 0 && table[index].y == 0; };
  Random random = {0};
  // Each texel in turn, in a scattered order, looks for one that is still free. About 1% find none.
  for (uint turn = 0; turn < kTexels; ++turn) {
    const uint index = scramble_reversed(reversebits(turn) >> 16, 0x9e3779b9U) % kTexels;
    for (uint tried = 0; tried < kTries && is_free(index); ++tried) {
      const int2 offset = random_offset(radius, random);
      const uint other = pairing_index(int(index % kPairingSide) + offset.x, int(index / kPairingSide) + offset.y);
      if (!is_free(other)) continue;
      table[index] = offset;
      table[other] = {-offset.x, -offset.y};
    }
  }
  return table;
}

}  // namespace

const std::vector<int2>& pairing_table(float radius) {
  // Making one takes longer than rendering a small image.
  thread_local std::pair<float, std::vector<int2>> latest;
  if (latest.first != radius) latest = {radius, match_texels(radius)};
  return latest.second;
}

}  // namespace cistern
