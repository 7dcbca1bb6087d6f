#pragma once

#include "kernel/technique/frame.h"
#include "kernel/world/motion.h"

namespace cistern::kernel {

/// The public `Layers`, word for word.
struct PixelLayers {
  float3 albedo;
  float3 normal;
  float depth;
  float3 position;
  float2 motion;
  uint object;
};

/// Folds a frame's primary hits into the means of coverage, albedo and normal, which are laid out row by row. The first
/// frame also traces each pixel's centre, for the layers that must not be averaged.
struct LayersPass {
  Frame frame;
  MutableSpan<float> coverage;
  MutableSpan<PixelLayers> layers;
  PixelGrid grid;
  Reprojection views;
  uint frames_before;
  uint needs_layers;

  HD PixelLayers centre(int2 at) const {
    PixelLayers found = {};
    const auto size = float2(float(grid.width), float(grid.height));
    const auto film = float2((float(at.x) + 0.5F) / size.x, (float(at.y) + 0.5F) / size.y);
    const auto hit = closest_hit(frame.world, views.camera.ray(film, float2(0, 0), 0));
    if (hit.instance == kNone) return found;
    found.position = site_at(frame.world, hit).position;
    const auto now = views.camera.project(found.position);
    const auto then = views.last_seen(hit, found.position);
    found.depth = now.z;
    found.motion = float2((then.x - now.x) * size.x, (then.y - now.y) * size.y);
    found.object = frame.world.instances[hit.instance].object;
    return found;
  }

  HD void run(uint pixel) const {
    const auto at = grid.position(pixel);
    if (grid.pixel(at.x, at.y) == kNone) return;
    const uint index = uint(at.y) * grid.width + uint(at.x);
    const float weight = 1 / float(frames_before + 1);
    const auto hit = frame.primary[pixel].hit;
    coverage.store(index,
                   lerp(frames_before > 0 ? coverage[index] : 0.0F, hit.instance != kNone ? 1.0F : 0.0F, weight));
    if (needs_layers == 0) return;

    auto means = layers[index];
    if (frames_before == 0) means = centre(at);
    auto albedo = float3(0);
    auto normal = float3(0);
    if (hit.instance != kNone) {
      albedo =
          base_colour_at(frame.world, frame.world.materials[frame.world.instances[hit.instance].material], hit).rgb;
      normal = frame.primary_surface(pixel).bsdf.normal;
    }
    means.albedo = lerp(means.albedo, albedo, weight);
    means.normal = lerp(means.normal, normal, weight);
    layers.store(index, means);
  }
};

}  // namespace cistern::kernel
