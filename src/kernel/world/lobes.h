#pragma once

#include "kernel/world/microfacet.h"

namespace cistern::kernel {

// Lobes, as bits of a set.
inline constexpr uint kDiffuseLobe = 1;
inline constexpr uint kReflectionLobe = 2;
inline constexpr uint kTransmissionLobe = 4;
inline constexpr uint kClearcoatLobe = 8;
inline constexpr uint kSheenLobe = 16;
inline constexpr uint kTranslucentLobe = 32;  ///< diffuse transmission
inline constexpr uint kAllLobes = 63;
inline constexpr uint kCosineLobes = kDiffuseLobe | kSheenLobe | kTranslucentLobe;
inline constexpr uint kFarSideLobes = kTransmissionLobe | kTranslucentLobe;

/// Of sampling each lobe.
struct LobeChances {
  float diffuse, reflection, transmission, clearcoat, sheen, translucency;

  HD float extra() const { return kExtraLobes ? clearcoat + sheen + translucency : 0.0F; }

  /// Makes them add up to 1, unless all are 0, and returns what they were divided by.
  HD float normalise() {
    const float total = max(diffuse + reflection + transmission + extra(), 1 / kFar);
    diffuse /= total;
    reflection /= total;
    transmission /= total;
    if (kExtraLobes) {
      clearcoat /= total;
      sheen /= total;
      translucency /= total;
    }
    return total;
  }

  /// The lobes that have any.
  HD uint present() const {
    return (diffuse > 0 ? kDiffuseLobe : 0U) | (reflection > 0 ? kReflectionLobe : 0U) |
           (transmission > 0 ? kTransmissionLobe : 0U) | (clearcoat > 0 ? kClearcoatLobe : 0U) |
           (sheen > 0 ? kSheenLobe : 0U) | (translucency > 0 ? kTranslucentLobe : 0U);
  }

  /// 0 if there is none. Leaves `u` uniform again.
  HD uint pick(float& u) const {
    float base = 1;
    if (extra() > 0) {
      if (decide(extra(), u)) {
        if (decide(clearcoat / extra(), u)) return kClearcoatLobe;
        return decide(sheen / max(sheen + translucency, kTiny), u) ? kSheenLobe : kTranslucentLobe;
      }
      base = max(diffuse + reflection + transmission, kTiny);
    }
    if (decide(diffuse / base, u)) return kDiffuseLobe;
    if (reflection + transmission == 0) return 0;
    return decide(transmission / (reflection + transmission), u) ? kTransmissionLobe : kReflectionLobe;
  }
};

/// Of some of the lobes that are not smooth, in one direction.
struct Response {
  float3 value;     ///< f |cos|
  float pdf;        ///< that `Bsdf::sample` picks one of these lobes, and this direction
  float total_pdf;  ///< the same over all lobes

  HD void add(uint lobe, uint wanted, float3 lobe_value, float lobe_pdf) {
    total_pdf += lobe_pdf;
    if ((lobe & wanted) == 0) return;
    value += lobe_value;
    pdf += lobe_pdf;
  }
};

struct Scatter {
  float3 direction;
  uint lobe;      ///< 0 if the path ends here
  float3 weight;  ///< f |cos| / pdf
  float pdf;      ///< as in `Response`; both are 0 for a smooth lobe
  float total_pdf;
};

}  // namespace cistern::kernel
