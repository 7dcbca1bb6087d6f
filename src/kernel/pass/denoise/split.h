#pragma once

#include "kernel/pass/denoise/signal.h"
#include "kernel/technique/walk.h"
#include "kernel/world/motion.h"

namespace cistern::kernel {

/// One technique's estimate, and the winner that stands for its inputs.
struct alignas(16) Part {
  float3 light;
  Lead lead;
};

/// Moves a technique's estimate out of `reused`, which the next one then finds empty.
template <Technique T>
struct PartPass {
  Span<Reservoir<typename T::Sample>> reservoirs;
  MutableSpan<float3> reused;
  MutableSpan<Part> parts;

  HD void run(uint pixel) const {
    Part part = {reused[pixel], T::lead(reservoirs[pixel].sample)};
    if (reservoirs[pixel].weight == 0) part.light = float3(0);
    parts.store(pixel, part);
    reused.store(pixel, float3(0));
  }
};

/// Divides a frame's reflected light into diffuse and glossy, as the BSDF does in the direction that it came from, and
/// takes the albedos out, so that filtering leaves textures sharp.
struct SplitPass {
  Frame frame;
  Reprojection views;
  Span<Part> parts;        ///< by technique, then pixel
  Span<float3> scattered;  ///< what came along the pixel's first BSDF ray, and was not reused
  Span<float3> lit;        ///< likewise for its first light sample
  MutableSpan<Signal> signal;
  MutableSpan<Albedos> albedos;
  MutableSpan<Spot> spots;
  MutableSpan<Flow> flows;
  PixelGrid grid;
  uint techniques;
  uint unused;

  HD Part part(uint pixel, uint index) const {
    if (index < techniques) return parts[index * grid.count() + pixel];
    if (index == techniques) return {scattered[pixel], {no_hit(), frame.sequence(pixel).seed}};
    const auto light = frame.first_lights[pixel].sample;
    return {lit[pixel], {{kNone, light.light, light.where}, 0}};
  }

  HD float3 diffuse_share(const Surface& surface, const Lead& lead) const {
    auto direction = float3(0);
    if (lead.towards.triangle == kNone) {
      const Sequence sequence = {frame.run, lead.seed};
      const auto scatter = surface.bsdf.sample(sequence.point(Use::kScatter, 1), true);
      if (scatter.total_pdf == 0) return float3(0);
      direction = scatter.direction;
    } else if (lead.towards.instance == kNone) {
      const LightSample light = {lead.towards.triangle, lead.towards.barycentrics};
      direction = incident_light(frame.world, light, surface.site.position).direction;
    } else {
      direction = unit_or(site_at(frame.world, lead.towards).position - surface.site.position, surface.bsdf.normal);
    }
    const auto all = max(surface.bsdf.evaluate(direction, kAllLobes).value, float3(kTiny));
    return min(surface.bsdf.lambertian(direction) * surface.bsdf.uncoated / all, float3(1));
  }

  static HD Albedos albedos_of(const Bsdf& bsdf) {
    auto glossy = bsdf.sheen + bsdf.translucent + float3(bsdf.clearcoat * kClearcoatF0);
    // Rough facets see the view less steeply than their mean does.
    const float cosine = lerp(saturate(dot(bsdf.facets.normal, bsdf.view)), 1.0F, bsdf.facets.alpha);
    if (bsdf.chances.reflection > 0) glossy += bsdf.fresnel.passed_on(cosine, false);
    if (bsdf.chances.transmission > 0) glossy += bsdf.fresnel.passed_on(cosine, true);
    // A channel that is nearly black would magnify noise and rounding.
    const auto diffuse = bsdf.diffuse * bsdf.uncoated;
    return {max(diffuse, float3(largest(diffuse) / 256 + 1e-6F)), max(glossy, float3(largest(glossy) / 16 + 1e-6F))};
  }

  HD Flow flow(const Hit& hit, float3 position) const {
    const auto now = views.camera.project(position);
    auto then = now;
    if (views.anything_changed != 0) then = views.last_seen(hit, position);
    return {float2((then.x - now.x) * float(grid.width), (then.y - now.y) * float(grid.height)), then.z,
            1 / max(now.z, 1 / kFar)};
  }

  HD void run(uint pixel) const {
    const auto seen = frame.primary[pixel];
    Signal split = {{float3(0), -1}, {float3(0), -1}};
    Albedos albedo = {};
    Spot spot = {};
    auto position = views.camera.origin - seen.view * 1e12F;
    if (seen.hit.instance != kNone) {
      const auto surface = frame.primary_surface(pixel);
      for (uint i = 0; i < techniques + 2; ++i) {
        const auto found = part(pixel, i);
        if (largest(found.light) == 0) continue;
        const auto diffuse = found.light * diffuse_share(surface, found.lead);
        split.diffuse.light += diffuse;
        split.glossy.light += found.light - diffuse;
      }
      albedo = albedos_of(surface.bsdf);
      split.diffuse.light = split.diffuse.light / albedo.diffuse;
      split.glossy.light = split.glossy.light / albedo.glossy;
      if (surface.bsdf.chances.diffuse > 0) split.diffuse.variance = 0;
      if ((surface.bsdf.chances.present() & ~kDiffuseLobe) != 0) split.glossy.variance = 0;
      position = surface.site.position;
      spot.position = position;
      spot.depth = max(views.camera.project(position).z, 1 / kFar);
      spot.normal = surface.bsdf.normal;
      spot.roughness = surface.bsdf.roughness(kAllLobes & ~kDiffuseLobe);
    }
    signal.store(pixel, split);
    albedos.store(pixel, albedo);
    spots.store(pixel, spot);
    flows.store(pixel, flow(seen.hit, position));
  }
};

}  // namespace cistern::kernel
