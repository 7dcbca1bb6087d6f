#pragma once

#include "kernel/math/random.h"

namespace cistern::kernel {

HD float2 uniform_disc(float2 u) {
  const float angle = 2 * kPi * u.y - kPi;
  return float2(cos(angle), sin(angle)) * sqrt(u.x);
}

/// About +z, with density cos / π.
HD float3 cosine_hemisphere(float2 u) {
  const auto disc = uniform_disc(u);
  return {disc.x, disc.y, safe_sqrt(1 - u.x)};
}

/// Barycentrics, uniform by area (Heitz 2019).
HD float2 uniform_triangle(float2 u) {
  return u.y > u.x ? float2(u.x / 2, u.y - u.x / 2) : float2(u.x - u.y / 2, u.y / 2);
}

/// True with probability `chance`. Leaves `u` uniform again, so that one stratified number serves several decisions.
HD bool decide(float chance, float& u) {
  const bool yes = u < chance;
  u = min(yes ? u / chance : (u - chance) / (1 - chance), kBelowOne);
  return yes;
}

/// The share of a sample that goes to the strategy of density `own`, by the power heuristic.
HD float power_heuristic(float own, float other) { return own > 0 ? 1 / (1 + square(min(other / own, kFar))) : 0.0F; }

struct Choice {
  uint index;
  float chance;
};

inline constexpr uint kDistributionTotal = 1U << 31;

/// Draws from `count` running totals that begin at `totals[first]` and end in `kDistributionTotal`. They are integers,
/// so that the chances are exact even among millions. Leaves `u` uniform again.
HD Choice choose(const Span<uint>& totals, uint first, uint count, float& u, Random& random) {
  const uint bits = uint(u * 16777216.0F) << 7 | random.bits() >> 25;
  uint index = 0;
  for (uint left = count; left > 1; left -= left / 2) {
    if (totals[first + index + left / 2 - 1] <= bits) index += left / 2;
  }
  const uint start = index > 0 ? totals[first + index - 1] : 0U;
  const auto width = float(totals[first + index] - start);
  u = min((float(bits - start) + random.next()) / width, kBelowOne);
  return {index, width * (1.0F / float(kDistributionTotal))};
}

}  // namespace cistern::kernel
