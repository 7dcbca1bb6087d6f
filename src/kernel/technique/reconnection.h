#pragma once

#include "kernel/technique/walk.h"

// The test that picks a path's reconnection vertex. It looks at a segment and the lobes at both its ends, in two
// halves: the second waits until the direction out of the far end is known. Tracing and shifting share it, as they
// must.
namespace cistern::kernel {

/// All zero accepts every segment between rough lobes, which is pure reconnection.
struct ReconnectionTest {
  float roughness_before;  ///< the least for the lobe that the segment leaves by; above 1 gives pure replay
  float roughness_after;   ///< the least for the lobe at its far end
  float distance;          ///< its least length, over the primary hit's distance
  float footprint;         ///< the least area that a ray stands for at either end, over `Scale::footprint`
};

/// What a pixel measures segments by.
struct Scale {
  float distance;   ///< of its primary hit
  float footprint;  ///< 4π d² / cos there
};

HD Scale scale_of(const PrimaryHit& seen, const Site& site) {
  return {seen.distance, 4 * kPi * square(seen.distance) / max(abs(dot(site.normal, seen.view)), 1e-3F)};
}

/// How a path left a vertex.
struct Departure {
  uint lobes;
  float roughness;  ///< 0 for a smooth lobe
  float pdf;        ///< of lobe and direction together
  float total_pdf;
  float cosine;  ///< against the geometric normal
};

HD Departure departure(const Surface& surface, float3 direction, uint lobes, float pdf, float total_pdf) {
  return {lobes, surface.bsdf.roughness(lobes), pdf, total_pdf, abs(dot(surface.site.normal, direction))};
}

/// The test after its first half.
struct Gate {
  bool open;
  float least_roughness;
  float narrowness;  ///< the next departure's pdf must stay below its inverse

  HD bool admits(const Departure& next) const {
    return open && next.roughness > 0 && next.roughness >= least_roughness && next.total_pdf * narrowness <= 1;
  }
};

/// `geometry` is cos / d² at the far end. A segment that ends the path needs only to be `open`.
HD Gate gate_after(const ReconnectionTest& test, const Scale& scale, const Departure& before, float distance,
                   float geometry) {
  const float least_area = test.footprint * scale.footprint;
  const bool rough = before.roughness > 0 && before.roughness >= test.roughness_before;
  const bool far =
      distance >= kFar || (distance >= test.distance * scale.distance && before.total_pdf * geometry * least_area <= 1);
  return {rough && far, test.roughness_after, before.cosine * least_area / max(square(distance), 1 / kFar)};
}

}  // namespace cistern::kernel
