#pragma once

#include "kernel/world/bsdf.h"
#include "kernel/world/texture.h"

namespace cistern::kernel {

/// The Beer-Lambert law.
HD float3 attenuation_over(float3 absorption, float distance) {
  if (largest(absorption) == 0) return float3(1);
  return exp(absorption * -distance);
}

/// A hit, ready to scatter light towards one view.
struct Surface {
  Site site;  ///< its normal points out of the face's front
  Bsdf bsdf;
  float3 absorption;  ///< of what lies behind the face

  HD bool is_seen_from_behind() const { return dot(site.normal, bsdf.view) < 0; }

  /// The absorption along a ray that leaves here.
  HD float3 absorption_towards(float3 direction) const {
    return dot(site.normal, direction) < 0 ? absorption : float3(0);
  }

  /// Along a segment that arrives here. It is inside a solid if either end says so, which needs no memory of the path.
  HD float3 attenuation_from(float3 absorption_at_start, float distance) const {
    return attenuation_over(max(absorption_at_start, absorption_towards(bsdf.view)), distance);
  }
};

HD Site site_at(const World& world, const Hit& hit) {
  const auto instance = world.instances[hit.instance];
  const auto face = world.triangles[hit.triangle];
  const auto a = instance.place(world.corners[face.a].position);
  const auto b = instance.place(world.corners[face.b].position);
  const auto c = instance.place(world.corners[face.c].position);
  return {interpolate(a, b, c, hit.barycentrics), margin_for(a, b, c),
          unit_or(cross(b - a, c - a), float3(0, 1, 0)) * instance.handedness};
}

/// Interpolated and normal-mapped, on the same side as `front`, the geometric normal.
HD float3 shading_normal_at(const World& world, const Material& material, const Hit& hit, float3 front) {
  const auto instance = world.instances[hit.instance];
  const auto face = world.triangles[hit.triangle];
  const auto a = world.corners[face.a];
  const auto b = world.corners[face.b];
  const auto c = world.corners[face.c];
  auto normal = front;
  if (a.normal != 0) {
    const auto local = interpolate(unpack_direction(a.normal), unpack_direction(b.normal), unpack_direction(c.normal),
                                   hit.barycentrics);
    normal = unit_or(instance.axes.apply_to_normal(local) * instance.handedness, front);
  }
  if (material.normal_texture != kNone && a.tangent != 0) {
    const auto along = instance.axes.apply(interpolate(unpack_direction(a.tangent), unpack_direction(b.tangent),
                                                       unpack_direction(c.tangent), hit.barycentrics));
    const auto tangent = unit_or(along - normal * dot(along, normal), float3(0));
    const float turn = (a.tangent & 1U) != 0 ? -instance.handedness : instance.handedness;
    const Basis basis = {tangent * material.normal_scale, cross(normal, tangent) * (turn * material.normal_scale), normal};
    normal = unit_or(basis.apply(texture_at(world, material.normal_texture, hit, false).rgb * 2 - float3(1)), normal);
  }
  return normal * sign_of(dot(normal, front));
}

HD Finish finish_at(const World& world, const Material& material, const Hit& hit, bool from_behind) {
  const auto metal = texture_at(world, material.metallic_roughness_texture, hit, false).rgb;
  const bool solid = (material.flags & kSolid) != 0;
  return {base_colour_at(world, material, hit).rgb,
          material.dielectric_f0 * texture_at(world, material.specular_colour_texture, hit, true).rgb,
          material.specular * texture_at(world, material.specular_texture, hit, false).alpha,
          material.metallic * metal.z,
          material.roughness * metal.y,
          material.transmission * texture_at(world, material.transmission_texture, hit, false).rgb.x,
          solid && from_behind ? 1 / material.ior : material.ior,
          solid};
}

/// `site` is the hit's, and `view` points away from it.
HD Surface surface_at(const World& world, const Hit& hit, const Site& site, float3 view) {
  const Material& material = world.materials[world.instances[hit.instance].material];
  const float side = sign_of(dot(site.normal, view));
  const auto normal = shading_normal_at(world, material, hit, site.normal);
  const auto finish = finish_at(world, material, hit, side < 0);
  return {site, make_bsdf(finish, view, site.normal * side, normal * side, world.albedo_table), material.absorption};
}

}  // namespace cistern::kernel
