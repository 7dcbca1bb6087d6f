#pragma once

#include "kernel/technique/light_choice.h"

namespace cistern::kernel {

/// A light that a scattered ray has hit: the other way for a path to end.
struct Emission {
  LightSample sample;
  float3 radiance;  ///< that arrives; zero if there is no light
  float distance;
  float geometry;
  float density;  ///< of light sampling, for MIS

  HD bool exists() const { return largest(radiance) > 0; }

  /// Weighted against light sampling, which a smooth lobe, of pdf 0, does not take part in.
  HD float3 value(float total_pdf) const {
    return radiance * (total_pdf > 0 ? power_heuristic(total_pdf, density) : 1.0F);
  }
};

/// A vertex, and the segment that led to it.
struct Arrival {
  Surface surface;
  float3 attenuation;
  float distance;

  /// cos / d², at the vertex: solid angle per unit of its area.
  HD float geometry() const {
    return abs(dot(surface.site.normal, surface.bsdf.view)) / max(square(distance), 1 / kFar);
  }
};

/// The most that a path's chance to go on can be. Even one that loses no light must end, since a whole launch waits for
/// it. Light that is trapped in glass is the usual cause.
HD float most_survival(uint bounce, bool is_smooth) {
  if (is_smooth) return bounce < 12 ? 1.0F : 0.85F;
  return bounce < 24 ? 1.0F : 0.97F;
}

/// A path being traced from a pixel. Every technique, and every replay, moves by these steps; what it carries is theirs
/// to keep.
struct Walk {
  Sequence sequence;
  uint pixel;
  uint bounce;  ///< the number of the vertex at `hit`, from 1
  Hit hit;
  float3 view;
  float3 start;       ///< of the segment that led to `hit`
  float3 absorption;  ///< along it
  float vigour;       ///< the share of light that the path carries, after the first vertex and over `survival`
  float survival;     ///< the chance of having come through all roulettes so far

  HD bool has_hit() const { return hit.instance != kNone; }
  HD bool can_go_on(const Frame& frame) const { return has_hit() && bounce <= frame.bounces; }

  HD Arrival arrive(const World& world) const {
    const auto surface = surface_at(world, hit, site_at(world, hit), view);
    const float distance = length(surface.site.position - start);
    return {surface, bounce > 1 ? surface.attenuation_from(absorption, distance) : float3(1), distance};
  }

  HD LightEnding sample_light(const Frame& frame, const Surface& surface) const {
    LightCandidate candidate = {};
    if (bounce == 1) {
      candidate = frame.first_lights[pixel];
    } else {
      candidate = choose_light(frame, surface, sequence, pixel, bounce, Target::kFull);
    }
    return join_light(frame, surface, candidate, bounce);
  }

  HD Ray shadow_ray_to(const World& world, const Site& site, const LightEnding& ending) const {
    const Ray none = {};
    if (ending.weight == 0) return none;
    return shadow_ray(world, site, ending.sample, ending.incident, alpha_seed(sequence, bounce));
  }

  HD Scatter scatter(const Surface& surface, bool by_lobe) const {
    return surface.bsdf.sample(sequence.point(Use::kScatter, bounce), by_lobe);
  }

  /// Russian roulette. What the first vertex absorbs does not count, since a dark pixel needs its light as much as a
  /// bright one.
  HD bool survives(const Frame& frame, const Bsdf& bsdf, const Scatter& scatter) {
    if (scatter.lobe == 0) return false;
    float chance = scatter.total_pdf > 0 ? frame.first_survival : 1.0F;
    if (bounce > 1) {
      vigour *= largest(scatter.weight) / (scatter.lobe == kTransmissionLobe ? bsdf.compression() : 1.0F);
      chance = frame.roulette > 0 ? min(vigour / frame.roulette, most_survival(bounce, scatter.total_pdf == 0)) : 1.0F;
      vigour /= max(chance, kTiny);
    }
    survival *= chance;
    return sequence.point(Use::kRoulette, bounce).x < chance;
  }

  /// Leaves a vertex in a direction. The caller sets `hit` to what the ray finds.
  HD Ray leave(const Surface& surface, float3 direction) {
    const auto ray = ray_from(surface.site, direction, alpha_seed(sequence, bounce));
    view = -direction;
    start = surface.site.position;
    absorption = surface.absorption_towards(direction);
    bounce += 1;
    return ray;
  }

  /// Goes straight to a given point, whatever lies between, and returns the direction.
  HD float3 leave_for(const World& world, const Surface& surface, const Hit& next) {
    leave(surface, unit_or(site_at(world, next).position - surface.site.position, float3(0)));
    hit = next;
    return -view;
  }

  /// The light at `hit`.
  HD Emission emission(const Frame& frame) const {
    const Emission none = {};
    const auto sample = light_at(frame.world, hit, -view);
    if (sample.light == kNone) return none;
    const auto incident = incident_light(frame.world, sample, start);
    return {sample, incident.radiance * attenuation_over(absorption, incident.distance), incident.distance,
            incident.geometry, frame.lights.density(frame.world, incident, bounce - 1)};
  }
};

/// From the middle of a path, whose pixel is not known.
HD Walk walk_from(const Sequence& sequence, uint bounce, const Hit& hit, float3 view) {
  return {sequence, 0, bounce, hit, view, float3(0), float3(0), 1, 1};
}

HD Walk begin_walk(const Frame& frame, uint pixel, const Sequence& sequence) {
  const auto seen = frame.primary[pixel];
  return {sequence, pixel, 1, seen.hit, seen.view, float3(0), float3(0), 1, 1};
}

}  // namespace cistern::kernel
