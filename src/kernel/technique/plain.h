#pragma once

#include "kernel/technique/walk.h"

namespace cistern::kernel {

struct PlainState {
  Walk walk;
  float3 throughput;
  float3 radiance;
};

/// The path tracer that everything else is measured against: light and BSDF sampling under MIS, and roulette.
struct PlainPaths {
  Frame frame;
  uint direct_only;  ///< ends paths at their first rough bounce, which leaves what ReSTIR DI computes
  uint unused;

  HD PlainState begin(uint pixel) const { return {begin_walk(frame, pixel, frame.sequence(pixel)), float3(1), float3(0)}; }

  HD bool step(PlainState& path) const {
    if (!path.walk.has_hit()) return false;
    const auto here = path.walk.arrive(frame.world);
    path.throughput *= here.attenuation;
    const auto ending = path.walk.sample_light(frame, here.surface);
    const auto scatter = path.walk.scatter(here.surface, false);
    if (path.walk.reaches(frame.world, here.surface.site, ending)) {
      path.radiance += path.throughput * ending.value() * (ending.weight / path.walk.survival);
    }
    if (!path.walk.survives(frame, here.surface.bsdf, scatter)) return false;

    path.throughput *= scatter.weight;
    path.walk.follow(frame.world, here.surface, scatter.direction);
    path.radiance += path.throughput * path.walk.emission(frame).value(scatter.total_pdf) / path.walk.survival;
    return path.walk.can_go_on(frame) && (direct_only == 0 || scatter.total_pdf == 0);
  }
};

}  // namespace cistern::kernel
