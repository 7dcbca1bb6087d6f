#pragma once

#include "kernel/world/finish.h"
#include "kernel/world/texture.h"

namespace cistern::kernel {

/// The Beer-Lambert law.
HD float3 attenuation_over(float3 absorption, float distance) {
  if (!kBeyondBasic || largest(absorption) == 0) return float3(1);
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

/// The interpolated normal. `front` is the geometric one, which a flat face keeps.
HD float3 smooth_normal_at(const World& world, const Hit& hit, float3 front) {
  const auto face = world.triangles[hit.triangle];
  if (world.corners[face.a].normal == 0) return front;
  const auto local =
      interpolate(unpack_direction(world.corners[face.a].normal), unpack_direction(world.corners[face.b].normal),
                  unpack_direction(world.corners[face.c].normal), hit.barycentrics);
  const auto instance = world.instances[hit.instance];
  return unit_or(instance.axes.apply_to_normal(local) * instance.handedness, front);
}

/// Tangent, bitangent and `normal`. The first two are zero where the mesh has no tangents.
HD Basis tangent_space_at(const World& world, const Hit& hit, float3 normal) {
  const auto instance = world.instances[hit.instance];
  const auto face = world.triangles[hit.triangle];
  const uint first = world.corners[face.a].tangent;
  const auto along =
      instance.axes.apply(interpolate(unpack_direction(first), unpack_direction(world.corners[face.b].tangent),
                                      unpack_direction(world.corners[face.c].tangent), hit.barycentrics));
  const auto tangent = unit_or(along - normal * dot(along, normal), float3(0));
  return {tangent, cross(normal, tangent) * ((first & 1U) != 0 ? -instance.handedness : instance.handedness), normal};
}

/// `smooth` under a normal texture, and turned to the same side as `side`.
HD float3 mapped_normal(const World& world, const Hit& hit, float3 smooth, uint texture, float scale, float3 side) {
  auto normal = smooth;
  if (kBeyondBasic && texture != kNone) {
    const auto local = (detail_at(world, texture, hit, false).rgb * 2 - float3(1)) * float3(scale, scale, 1);
    normal = unit_or(tangent_space_at(world, hit, smooth).apply(local), smooth);
  }
  return normal * sign_of(dot(normal, side));
}

/// On the side of `view`.
HD float3 shading_normal_at(const World& world, const Material& material, const Hit& hit, float3 front, float3 view) {
  return mapped_normal(world, hit, smooth_normal_at(world, hit, front), material.normal_texture, material.normal_scale,
                       front * sign_of(dot(front, view)));
}

HD Finish finish_at(const World& world, const Material& material, const Hit& hit, bool from_behind) {
  const auto metal = detail_at(world, material.metallic_roughness_texture, hit, false).rgb;
  const bool solid = (material.flags & kSolid) != 0;
  return {base_colour_at(world, material, hit).rgb * ((material.flags & kUnlit) != 0 ? 0.0F : 1.0F),
          material.dielectric_f0 * detail_at(world, material.specular_colour_texture, hit, true).rgb,
          material.specular * detail_at(world, material.specular_texture, hit, false).alpha,
          material.metallic * metal.z,
          material.roughness * metal.y,
          material.transmission * detail_at(world, material.transmission_texture, hit, false).rgb.x,
          solid && from_behind ? 1 / material.ior : material.ior,
          solid};
}

/// `face` is the geometric normal `front`, on the view's side.
HD Extras extras_at(const World& world, const MaterialExtras& more, const Hit& hit, float3 front, float3 face) {
  const auto smooth = smooth_normal_at(world, hit, front);
  auto brushing = float3(1, 0, 1);
  if (more.anisotropy_texture != kNone)
    brushing = detail_at(world, more.anisotropy_texture, hit, false).rgb * float3(2, 2, 1) - float3(1, 1, 0);
  const auto grain = float3(more.grain.x * brushing.x - more.grain.y * brushing.y,
                            more.grain.y * brushing.x + more.grain.x * brushing.y, 0);
  const float thickness =
      lerp(more.film_thinnest, more.film_thickest, detail_at(world, more.film_thickness_texture, hit, false).rgb.y);
  // A film fades out as it thins to nothing.
  const ThinFilm film = {more.film * detail_at(world, more.film_texture, hit, false).rgb.x * saturate(thickness),
                         more.film_ior, thickness};
  return {more.clearcoat * detail_at(world, more.clearcoat_texture, hit, false).rgb.x,
          more.clearcoat_roughness * detail_at(world, more.clearcoat_roughness_texture, hit, false).rgb.y,
          mapped_normal(world, hit, smooth, more.clearcoat_normal_texture, more.clearcoat_normal_scale, face),
          more.sheen_colour * detail_at(world, more.sheen_colour_texture, hit, true).rgb,
          more.sheen_roughness * detail_at(world, more.sheen_roughness_texture, hit, false).alpha,
          more.anisotropy * brushing.z,
          tangent_space_at(world, hit, smooth).apply(grain),
          more.translucency * detail_at(world, more.translucency_texture, hit, false).alpha,
          more.translucent_colour * detail_at(world, more.translucent_colour_texture, hit, true).rgb,
          film};
}

/// Enough for rays to start from: it has no BSDF.
HD Surface bare_surface_at(const World& world, const Hit& hit) {
  const Bsdf none = {};
  return {site_at(world, hit), none, world.materials[world.instances[hit.instance].material].absorption};
}

/// `site` is the hit's, and `view` points away from it.
HD Surface surface_at(const World& world, const Hit& hit, const Site& site, float3 view) {
  const uint index = world.instances[hit.instance].material;
  const Material& material = world.materials[index];
  const float side = sign_of(dot(site.normal, view));
  const auto normal = shading_normal_at(world, material, hit, site.normal, view);
  const auto finish = finish_at(world, material, hit, side < 0);
  Extras extras = {};
  if (kExtraLobes && (material.flags & kHasExtras) != 0)
    extras = extras_at(world, world.extras[index], hit, site.normal, site.normal * side);
  return {site, make_bsdf(finish, extras, view, site.normal * side, normal, world.albedo_table), material.absorption};
}

}  // namespace cistern::kernel
