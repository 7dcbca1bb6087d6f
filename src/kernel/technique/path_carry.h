#pragma once

#include "kernel/technique/path_sample.h"
#include "kernel/technique/walk.h"
#include "kernel/world/motion.h"

namespace cistern::kernel {

/// Ends a path's tail on the light that its last ray hit. So far, its `radiance` is the throughput since x_k.
HD void end_on(PathSample& path, const Emission& found, float total_pdf) {
  if (path.tail() == 1) {
    path.radiance = found.radiance;
    path.light_density = found.density;
  } else {
    path.radiance *= found.value(total_pdf);
  }
}

/// A path on its way into another frame's scene. x_k and a sampled light move with their surfaces. The tail is traced
/// again: in the same direction out of x_k, then by the same random numbers to the same length, without roulette.
struct PathCarry {
  PathSample sample;
  float jacobian;
  Walk walk;
  float pdf;  ///< of the onward ray

  HD bool is_at_end() const { return walk.bounce == sample.k() + sample.tail(); }

  HD Ray join_last_light(const Frame& frame, const Surface& surface) {
    const Ray none = {};
    const LightCandidate candidate = {{sample.last_light, unpack_coordinates(sample.last_coordinates)}, 1};
    const auto ending = join_light(frame, surface, candidate, walk.bounce);
    if (sample.tail() == 0) {
      sample.leaving = pack_direction(ending.incident.direction);
      sample.radiance = ending.light;
      sample.light_density = ending.density;
    } else {
      sample.radiance *= ending.value();
    }
    if (largest(sample.radiance) == 0) return none;
    return shadow_ray(frame.world, surface.site, ending.sample, ending.incident,
                      alpha_seed(walk.sequence, walk.bounce));
  }

  HD Query ask(const Frame& frame) {
    Query query = {};
    if (!walk.has_hit()) return query;
    const bool is_first = walk.bounce == sample.k();  // whose BSDF is the shift's concern
    Surface surface = {};
    if (is_first) {
      surface = bare_surface_at(frame.world, walk.hit);
    } else {
      const auto here = walk.arrive(frame.world);
      surface = here.surface;
      sample.radiance *= here.attenuation;
    }
    if (is_at_end()) {
      query.shadow = join_last_light(frame, surface);
      return query;
    }
    auto direction = sample.direction();
    if (!is_first) {
      const auto scatter = walk.scatter(surface, true);
      if (scatter.lobe == 0) return query;
      direction = scatter.direction;
      sample.radiance *= scatter.weight;
      pdf = scatter.total_pdf;
    }
    query.onward = walk.leave(surface, direction);
    return query;
  }

  HD bool resume(const Frame& frame, const Answer& answer) {
    if (!walk.has_hit() || answer.clear) return false;
    bool exists = false;
    if (answer.followed) {
      walk.hit = answer.hit;
      if (is_at_end() && sample.last_light == kNone) {
        end_on(sample, walk.emission(frame), pdf);
        exists = largest(sample.radiance) > 0;
      } else if (walk.has_hit()) {
        return true;
      }
    }
    if (!exists) jacobian = 0;
    return false;
  }
};

HD PathCarry begin_path_carry(const Frame& frame, const World& from, const PathSample& path) {
  const Sequence sequence = {frame.run, path.seed};
  PathCarry carry = {path, 1, walk_from(sequence, path.k(), path.vertex, float3(0)), 0};
  if (path.junction() == Junction::kNothing) return carry;
  const bool has_tail = path.vertex.instance != kNone;
  const uint light = has_tail ? path.last_light : path.light().light;
  if (light != kNone) carry.jacobian = stretch(from, frame.world, light);
  if (has_tail) {
    carry.jacobian *= path.tail() < kLongestTail ? stretch(from, frame.world, path.vertex) : 0.0F;
    carry.sample.radiance = float3(1);
  }
  return carry;
}

}  // namespace cistern::kernel
