#pragma once

#include "kernel/math/vector.h"

namespace cistern::kernel {

/// Khronos PBR Neutral, in a form that leaves the compiler no branches.
HD float3 tone_map(float3 colour) {
  const float reflectance = 0.04F;  // of a common dielectric, whose sheen is taken off
  const float knee = 0.8F - reflectance;
  const float desaturation = 0.15F;

  const float toe = min(min(colour.x, colour.y), min(colour.z, 2 * reflectance));
  const float offset = toe - toe * toe * (0.25F / reflectance);
  const float peak = max(max(colour.x, colour.y), max(colour.z, knee + offset)) - offset;
  const float new_peak = 1 - (1 - knee) * (1 - knee) / (peak + 1 - 2 * knee);
  const float saturation = 1 / (desaturation * (peak - new_peak) + 1);
  return (colour - float3(offset)) * (new_peak / peak * saturation) + float3(new_peak * (1 - saturation));
}

}  // namespace cistern::kernel
