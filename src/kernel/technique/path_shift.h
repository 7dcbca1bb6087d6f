#pragma once

#include "kernel/technique/path_sample.h"
#include "kernel/technique/reconnection.h"

namespace cistern::kernel {

/// The shifted path's integrand from x_(k-1) on, and its D. Zero where the shift fails.
struct Suffix {
  float3 value;
  float density;
  Ray ray;  ///< which must be clear
};

/// The hybrid shift (Lin et al. 2022) of one path into one pixel: replay up to x_(k-1), then reconnect to x_k. To be
/// invertible, it fails unless x_k is the first vertex of the new path to pass the reconnection test.
struct HybridShift {
  ReconnectionTest test;
  Walk walk;
  Scale scale;
  float albedo;  ///< of the primary hit
  Gate gate;     ///< of the segment that led to the walk's vertex

  /// Leaves x_(k-1) by the path's own lobe. `weight` is f |cos| / pdf.
  HD bool depart(const PathSample& path, const Surface& from, float3 direction, Departure& leaving,
                 float3& weight) const {
    const auto response = from.bsdf.evaluate(direction, path.lobes_before());
    leaving = departure(from, direction, path.lobes_before(), response.pdf, response.total_pdf);
    weight = response.value / max(response.pdf, 1 / kFar);
    return response.pdf >= 1 / kFar && !gate.admits(leaving);
  }

  HD Suffix to_light(const Frame& frame, const PathSample& path, const Surface& from) {
    const Suffix failed = {};
    const LightCandidate candidate = {path.light(), 1};
    const auto ending = join_light(frame, from, candidate, walk.bounce);
    if (ending.weight == 0) return failed;
    const auto ray = walk.shadow_ray_to(frame.world, from.site, ending);
    const auto direction = ending.incident.direction;
    if (path.junction() == Junction::kSampledLight) {
      if (gate.admits(departure(from, direction, kAllLobes, 0, ending.response.total_pdf))) return failed;
      return {ending.value(), 1, ray};
    }
    Departure leaving = {};
    auto weight = float3(0);
    if (!depart(path, from, direction, leaving, weight)) return failed;
    const float geometry = ending.incident.geometry;
    if (!gate_after(test, scale, leaving, ending.incident.distance, geometry).open) return failed;
    return {weight * ending.light * (power_heuristic(leaving.total_pdf, ending.density) / geometry),
            leaving.pdf * geometry, ray};
  }

  HD Suffix to_surface(const Frame& frame, const PathSample& path, const Surface& from) {
    const Suffix failed = {};
    const uint seed = alpha_seed(walk.sequence, walk.bounce);
    Departure leaving = {};
    auto weight = float3(0);
    if (!depart(path, from, walk.leave_for(frame.world, from, path.vertex), leaving, weight)) return failed;
    const auto there = walk.arrive(frame.world);
    const auto direction = path.direction();
    const auto response = there.surface.bsdf.evaluate(direction, path.lobes_after());
    const auto onward = departure(there.surface, direction, path.lobes_after(), response.pdf, response.total_pdf);
    if (!gate_after(test, scale, leaving, there.distance, there.geometry()).admits(onward)) return failed;

    Suffix suffix = {weight * there.attenuation * response.value * path.radiance, leaving.pdf * there.geometry(),
                     ray_between(from.site, there.surface.site, seed)};
    if (path.junction() == Junction::kLitSurface) {
      suffix.value *= power_heuristic(path.light_density, response.total_pdf);
    } else {
      if (response.pdf < 1 / kFar) return failed;
      suffix.value *= power_heuristic(response.total_pdf, path.light_density) / response.pdf;
      suffix.density *= response.pdf;
    }
    return suffix;
  }

  /// From x_(k-1), which the walk has reached with this throughput.
  HD Trial reconnect(const Frame& frame, const PathSample& path, const Surface& from, float3 throughput, bool shadows) {
    const Trial failed = {};
    Suffix suffix = {};
    if (path.vertex.instance == kNone) {
      suffix = to_light(frame, path, from);
    } else {
      suffix = to_surface(frame, path, from);
    }
    throughput *= suffix.value;
    const Shift shift = {throughput, brightness(throughput) / albedo, suffix.density / path.density};
    if (shift.target < kTiny || suffix.density < kTiny) return failed;
    return subject_to(shift, suffix.ray, shadows);
  }
};

/// A replay, between two of its rays.
struct PathDetour {
  Hit hit;
  Walk walk;  ///< at bounce 0 until it has begun
  float3 throughput;
  Scale scale;
  float albedo;
  Departure last;
};

/// Ends a path that is replayed all the way to a light.
HD Trial replayed_ending(const Frame& frame, const ReconnectionTest& test, const PathDetour& detour) {
  Trial trial = {};
  const auto found = detour.walk.emission(frame);
  if (!found.exists() || gate_after(test, detour.scale, detour.last, found.distance, found.geometry).open) return trial;
  trial.shift.integrand = detour.throughput * found.value(detour.last.total_pdf);
  trial.shift.target = brightness(trial.shift.integrand) / detour.albedo;
  trial.shift.jacobian = 1;
  return trial;
}

/// Takes the shifted path through one vertex.
HD Trial shift_path(const Frame& frame, const ReconnectionTest& test, const PathSample& path, uint pixel, bool shadows,
                    PathDetour& detour) {
  Trial trial = {};
  const bool is_first = detour.walk.bounce == 0;
  if (is_first) {
    const Sequence sequence = {frame.run, path.seed};
    detour.walk = begin_walk(frame, pixel, sequence);
    detour.throughput = float3(1);
  } else {
    detour.walk.hit = detour.hit;
    if (detour.walk.bounce == path.k()) return replayed_ending(frame, test, detour);
    if (!detour.walk.has_hit()) return trial;
  }
  const auto here = detour.walk.arrive(frame.world);
  if (is_first) {
    detour.albedo = here.surface.bsdf.albedo;
    detour.scale = scale_of(frame.primary[pixel], here.surface.site);
  }
  detour.throughput *= here.attenuation;
  const auto gate = gate_after(test, detour.scale, detour.last, here.distance, here.geometry());
  if (!path.is_replayed_past(detour.walk.bounce)) {
    HybridShift shift = {test, detour.walk, detour.scale, detour.albedo, gate};
    return shift.reconnect(frame, path, here.surface, detour.throughput, shadows);
  }
  const auto scatter = detour.walk.scatter(here.surface, true);
  detour.last = departure(here.surface, scatter.direction, scatter.lobe, scatter.pdf, scatter.total_pdf);
  if (scatter.lobe == 0 || gate.admits(detour.last)) return trial;
  detour.throughput *= scatter.weight;
  trial.rays.onward = detour.walk.leave(here.surface, scatter.direction);
  return trial;
}

}  // namespace cistern::kernel
