#pragma once

#include "kernel/resampling/neighbours.h"
#include "kernel/technique/frame.h"
#include "kernel/world/motion.h"

namespace cistern::kernel {

inline constexpr uint kTileSide = 32;

/// Traces camera rays, starts the frame's colour with the light that they see directly, and finds each pixel's history.
struct PrimaryPass {
  World world;
  MutableSpan<PrimaryHit> primary;
  MutableSpan<float3> colour;
  MutableSpan<Guide> guides;
  MutableSpan<uint> history;  ///< the pixel of last frame that saw the same surface
  GuideImage last;
  Span<PrimaryHit> last_primary;
  Reprojection views;
  uint run_seed;
  uint frame;
  uint probe;         ///< each square of this side samples only its first pixel
  uint tile_spacing;  ///< above 1, the grid holds one tile in this many, each way, of a larger image
  uint unused;
  uint needs_guides;
  uint needs_history;
  uint transparent;

  /// From 0 to 1 along a side of this many pixels.
  HD float on_film(uint place, float jitter, uint side) const {
    const uint corner = place / probe * probe + place / kTileSide * kTileSide * (tile_spacing - 1);
    return (float(corner) + jitter) / float(side * tile_spacing);
  }

  HD void run(uint pixel) const {
    const auto grid = last.grid;
    const auto at = grid.position(pixel);
    const auto sequence = pixel_sequence(run_seed, pixel, frame);
    const auto jitter = sequence.point(Use::kCamera, 0);
    const auto film = float2(on_film(uint(at.x), jitter.x, grid.width), on_film(uint(at.y), jitter.y, grid.height));
    const auto ray = views.camera.ray(film, sequence.point(Use::kCamera, 1), alpha_seed(sequence, 0));
    PrimaryHit seen = {no_hit(), -ray.direction, 0};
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
      guide.depth = views.camera.project(site.position).z;
      if (needs_history != 0) earlier = find_history(at, guide, views.last_seen(seen.hit, site.position));
    }
    primary.store(pixel, seen);
    if (needs_guides != 0) guides.store(pixel, guide);
    if (needs_history != 0) history.store(pixel, earlier);
  }

  HD int2 pixel_at(float3 projected) const {
    return {int(floor(clamp(projected.x, -1, 2) * float(last.grid.width))),
            int(floor(clamp(projected.y, -1, 2) * float(last.grid.height)))};
  }

  /// A point that was hidden takes history as if it had moved with what hid it (Zeng et al. 2021).
  HD uint find_history(int2 here, const Guide& guide, float3 then) const {
    const Guide expected = {guide.normal, then.z, guide.material};
    const auto at = pixel_at(then);
    const uint found = last.history(expected, at);
    if (found != kNone || views.anything_changed == 0) return found;
    const uint covered = last.grid.pixel(at.x, at.y);
    if (covered == kNone) return kNone;
    const auto occluder = last_primary[covered].hit;
    if (occluder.instance == kNone || last.guides[covered].depth >= then.z) return kNone;
    const auto now = pixel_at(views.camera.project(site_at(world, occluder).position));
    const int2 dual = {here.x + at.x - now.x, here.y + at.y - now.y};
    return last.history(expected, dual);
  }
};

}  // namespace cistern::kernel
