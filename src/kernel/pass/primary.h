#pragma once

#include "kernel/resampling/neighbours.h"
#include "kernel/technique/frame.h"
#include "kernel/world/camera.h"

namespace cistern::kernel {

/// Traces camera rays, starts the frame's colour with the light that they see directly, and finds each pixel's history.
struct PrimaryPass {
  World world;
  MutableSpan<PrimaryHit> primary;
  MutableSpan<float3> colour;
  MutableSpan<Guide> guides;
  MutableSpan<uint> history;  ///< the pixel of last frame that saw the same surface
  GuideImage last;
  Camera camera;
  Camera last_camera;
  uint run_seed;
  uint frame;
  uint probe;  ///< each square of this side samples only its first pixel
  uint needs_guides;
  uint needs_history;
  uint transparent;

  HD void run(uint pixel) const {
    const auto grid = last.grid;
    const auto at = grid.position(pixel);
    const auto sequence = pixel_sequence(run_seed, pixel, frame);
    const auto jitter = sequence.point(Use::kCamera, 0);
    const uint2 corner = {uint(at.x) / probe * probe, uint(at.y) / probe * probe};
    const auto film =
        float2((float(corner.x) + jitter.x) / float(grid.width), (float(corner.y) + jitter.y) / float(grid.height));
    const auto ray = camera.ray(film, sequence.point(Use::kCamera, 1), alpha_seed(sequence, 0));
    PrimaryHit seen = {{kNone, kNone, float2(0, 0)}, -ray.direction, 0};
    if (grid.pixel(at.x, at.y) != kNone) seen.hit = closest_hit(world, ray);

    const auto light = light_at(world, seen.hit, ray.direction);
    auto emitted = float3(0);
    if (light.light != kNone && (transparent == 0 || seen.hit.instance != kNone))
      emitted = incident_light(world, light, ray.origin).radiance;
    colour.store(pixel, emitted);

    Guide guide = {};
    uint earlier = kNone;
    if (seen.hit.instance != kNone && needs_guides != 0) {
      const auto site = site_at(world, seen.hit);
      seen.distance = length(site.position - ray.origin);
      guide.material = world.instances[seen.hit.instance].material;
      guide.normal =
          pack_direction(shading_normal_at(world, world.materials[guide.material], seen.hit, site.normal, seen.view));
      guide.depth = camera.project(site.position).z;
      if (needs_history != 0) earlier = find_history(guide, site.position);
    }
    primary.store(pixel, seen);
    if (needs_guides != 0) guides.store(pixel, guide);
    if (needs_history != 0) history.store(pixel, earlier);
  }

  HD uint find_history(const Guide& guide, float3 position) const {
    const auto then = last_camera.project(position);
    const Guide expected = {guide.normal, then.z, guide.material};
    const int2 at = {int(floor(clamp(then.x, -1, 2) * float(last.grid.width))),
                     int(floor(clamp(then.y, -1, 2) * float(last.grid.height)))};
    return last.history(expected, at);
  }
};

}  // namespace cistern::kernel
