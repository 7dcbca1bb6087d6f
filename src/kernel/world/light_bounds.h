#pragma once

#include "kernel/world/light.h"

// Making the records that `choose_from_tree` reads, on the host or on a device.
namespace cistern::kernel {

/// A triangle's light, but for its `chance`.
HD Light triangle_light(const TreeTriangle& face, const Material& material) {
  uint traits = (face.flags & kMirrored) != 0 ? kLightBack : kLightFront;
  if ((face.flags & kDoubleSided) != 0) traits |= kLightFront | kLightBack;
  if ((face.flags & kSeeThrough) != 0) traits |= kLightSeeThrough;
  if (material.emission_texture != kNone) traits |= kLightTextured;
  if ((face.flags & kUnlit) != 0) traits |= kLightTextured | kLightUnlit;
  return {face.a,
          uint(LightKind::kTriangle) | traits,
          face.b - face.a,
          0,
          face.c - face.a,
          face.instance,
          material.emission,
          face.triangle};
}

/// One local light or several. `axis` and `spread` are as in `LightCluster`.
struct LightBound {
  Box box;
  float3 centre;
  float radius;
  float3 axis;
  float spread;
  float intensity;  ///< at most
  float cosine;     ///< from the axis, of the edge of a lone light's cone
};

/// An estimate. It never says that a textured triangle is dark, since it may have missed a bright texel.
HD float mean_brightness(const World& world, const Light& light) {
  if (!light.is(kLightTextured)) return brightness(light.emission);
  float sum = 0;
  for (uint i = 0; i < 32; ++i) {
    sum += brightness(triangle_emission(world, light, uniform_triangle(sobol_point(i, light.triangle))));
  }
  return sum / 32 + brightness(light.emission) * 1e-3F;
}

HD LightBound bound_of(const World& world, const Light& light) {
  const auto at = light.position;
  if (light.kind() == LightKind::kPoint) {
    const float ramp = length(light.first);
    if (ramp == 0) return {{at, at}, at, 0, float3(0), 1, brightness(light.emission), -1};
    return {{at, at}, at, 0, light.first / ramp, 0, brightness(light.emission), -light.second.x / ramp};
  }
  const auto normal = cross(light.first, light.second);
  const float side =
      ((light.traits & kLightFront) != 0 ? 1.0F : 0.0F) - ((light.traits & kLightBack) != 0 ? 1.0F : 0.0F);
  const auto middle = (light.first + light.second) / 3;
  const Box box = {at + min(min(light.first, light.second), float3(0)),
                   at + max(max(light.first, light.second), float3(0))};
  return {box,
          at + middle,
          max(length(middle), max(length(light.first - middle), length(light.second - middle))),
          unit_or(normal, float3(0)) * side,
          1 - abs(side),
          mean_brightness(world, light) * safe_length(normal) / 2,
          abs(side) - 1};
}

/// Lights that are out take no room.
HD LightBound bound_around(const LightBound& a, const LightBound& b) {
  if (b.intensity == 0) return a;
  if (a.intensity == 0) return b;
  const float share = b.intensity / (a.intensity + b.intensity);
  const auto box = box_around(a.box, b.box);
  const auto centre = lerp(a.centre, b.centre, share);
  const auto axis = lerp(a.axis, b.axis, share);
  const float by_spheres = max(length(a.centre - centre) + a.radius, length(b.centre - centre) + b.radius);
  return {box,
          centre,
          min(by_spheres, length(max(box.high - centre, centre - box.low))),
          axis,
          max(length(a.axis - axis) + a.spread, length(b.axis - axis) + b.spread),
          a.intensity + b.intensity,
          -1};
}

/// A lone spot's importance falls from its axis to 0 at its cone. In a crowd it is known only to shine forwards.
HD LightCluster cluster_of(const LightBound& bound, uint link) {
  const float cosine = max(bound.cosine, 0.0F);
  const float ramp = 1 / max(1 - cosine, 1e-3F);
  const auto axis = bound.axis * ramp;
  const uint packed = pack_coarsely(axis.x, axis.y);
  const auto xy = unpack_coarsely(packed);
  const float rounding = length(float3(xy.x, xy.y, unpack_coarsely(pack_coarsely(axis.z, 0)).x) - axis);
  const float spread = bound.spread + rounding - cosine * ramp;
  return {bound.centre, bound.radius, packed, pack_coarsely(axis.z, spread + abs(spread) / 64), bound.intensity, link};
}

}  // namespace cistern::kernel
