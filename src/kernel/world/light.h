#pragma once

#include "kernel/world/environment.h"
#include "kernel/world/trace.h"

namespace cistern::kernel {

/// A point of the lights' domain, which means the same from everywhere. The domain's measure is area on a triangle,
/// solid angle in the environment, and 1 for each other light.
struct LightSample {
  uint light;    ///< `kNone` for none
  float2 where;  ///< barycentrics, or environment coordinates
};

/// A light sample as seen from one point, whatever lies between.
struct Incident {
  float3 direction;  ///< towards the light
  float distance;    ///< `kFar` if it is distant
  float3 radiance;   ///< for a light without extent, its intensity
  float geometry;    ///< cos / r² at the light, or what remains of that
  float extent;      ///< 1 / the pdf of this point within its light; 0 for a light without extent
  float chance;      ///< of drawing the light by power
  Site site;
};

HD Hit hit_on(const Light& light, float2 barycentrics) { return {light.instance, light.triangle, barycentrics}; }

/// The light that a ray found, if any.
HD LightSample light_at(const World& world, const Hit& hit, float3 direction) {
  if (hit.instance == kNone) {
    if (!kBeyondBasic || world.environment_width == 0) return {kNone, float2(0, 0)};
    const auto turn = world.lights[0].second;
    return {0, environment_coordinates(turned(direction, turn.x, -turn.y))};
  }
  const Instance& instance = world.instances[hit.instance];
  const bool emits = (world.materials[instance.material].flags & kEmits) != 0;
  return {emits ? instance.light_offset + hit.triangle : kNone, hit.barycentrics};
}

HD float3 triangle_emission(const World& world, const Light& light, float2 barycentrics) {
  if (!light.is(kLightTextured)) return light.emission;
  const Material& material = world.materials[world.instances[light.instance].material];
  if (light.is(kLightUnlit)) return base_colour_at(world, material, hit_on(light, barycentrics)).rgb;
  return light.emission * texture_at(world, material.emission_texture, hit_on(light, barycentrics), true).rgb;
}

HD Incident incident_light(const World& world, const LightSample& sample, float3 position) {
  const auto light = world.lights[sample.light];
  Incident incident = {light.first, kFar, light.emission, 1, 0, light.chance, {light.position, 0, float3(0)}};
  if (light.kind() == LightKind::kDirectional) return incident;
  if (light.kind() == LightKind::kEnvironment) {
    incident.direction = turned(environment_direction(sample.where), light.second.x, light.second.y);
    incident.radiance = environment_radiance(world, sample.where);
    incident.extent = 1 / max(brightness(incident.radiance) * light.first.x, 1 / kFar);
    return incident;
  }

  if (light.kind() == LightKind::kTriangle) {
    const auto normal = cross(light.first, light.second);
    incident.site.position += light.first * sample.where.x + light.second * sample.where.y;
    incident.site.margin = margin_for(light.position, light.position + light.first, light.position + light.second);
    incident.site.normal = unit_or(normal, float3(0));
    incident.extent = dot(normal, incident.site.normal) / 2;
  }
  const auto span = incident.site.position - position;
  const float inverse = rsqrt(max(dot(span, span), 1 / kFar));
  incident.direction = span * inverse;
  incident.distance = 1 / inverse;
  incident.geometry = square(inverse);
  if (light.kind() == LightKind::kTriangle) {
    const float cosine = -dot(incident.site.normal, incident.direction);
    const bool emits = (light.traits & (cosine > 0 ? kLightFront : kLightBack)) != 0;
    incident.geometry *= abs(cosine);
    incident.radiance = emits ? triangle_emission(world, light, sample.where) : float3(0);
  } else {
    // KHR_lights_punctual's cone and range. The shadow ray stops just short, so that a light may sit on a surface.
    incident.radiance *= square(saturate(light.second.x - dot(light.first, incident.direction))) *
                         saturate(1 - square(square(min(incident.distance * light.second.y, 1.0F))));
    incident.site.margin = margin_for(light.position, light.position, position);
    incident.site.normal = incident.direction;
  }
  return incident;
}

/// Its reach is 0 where the light's own face lets rays of this seed through, so that there is no light to reach.
HD Ray shadow_ray(const World& world, const Site& site, const LightSample& sample, const Incident& incident,
                  uint alpha_seed) {
  if (kBeyondBasic && incident.distance >= kFar) return ray_from(site, incident.direction, alpha_seed);
  auto ray = ray_between(site, incident.site, alpha_seed);
  const Light& light = world.lights[sample.light];
  if (light.is(kLightSeeThrough)) {
    if (!stops_ray(world, hit_on(light, sample.where), alpha_seed)) ray.reach = 0;
  }
  return ray;
}

}  // namespace cistern::kernel
