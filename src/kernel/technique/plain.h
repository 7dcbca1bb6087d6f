#pragma once

#include "kernel/technique/walk.h"

namespace cistern::kernel {

struct PlainState {
  Walk walk;
  float3 throughput;
  float3 radiance;
  float3 unshadowed;  ///< what the shadow ray brings, if it is clear
  float pdf;          ///< of the onward ray
  bool first;         ///< whether these rays start at the primary hit
};

/// The path tracer that everything else is measured against: light and BSDF sampling under MIS, and roulette.
struct PlainPaths {
  Frame frame;
  uint direct_only;  ///< ends paths at their first rough bounce, which leaves what ReSTIR DI computes
  uint unused;

  HD PlainState begin(uint pixel) const {
    return {begin_walk(frame, pixel, frame.sequence(pixel)), float3(1), float3(0), float3(0), 0, true};
  }

  HD Query ask(PlainState& path) const {
    Query query = {};
    const auto here = path.walk.arrive(frame.world);
    path.throughput *= here.attenuation;
    const auto ending = path.walk.sample_light(frame, here.surface);
    path.unshadowed = path.throughput * ending.value() * (ending.weight / path.walk.survival);
    query.shadow = path.walk.shadow_ray_to(frame.world, here.surface.site, ending);

    const auto scatter = path.walk.scatter(here.surface, false);
    path.throughput *= scatter.weight;
    path.pdf = scatter.total_pdf;
    if (path.walk.survives(frame, here.surface.bsdf, scatter))
      query.onward = path.walk.leave(here.surface, scatter.direction);
    return query;
  }

  HD bool resume(PlainState& path, const Answer& answer) const {
    if (answer.clear) path.radiance += path.unshadowed;
    path.first = false;
    if (!answer.followed) return false;
    path.walk.hit = answer.hit;
    path.radiance += path.throughput * path.walk.emission(frame).value(path.pdf) / path.walk.survival;
    return path.walk.can_go_on(frame) && (direct_only == 0 || path.pdf == 0);
  }
};

}  // namespace cistern::kernel
