#pragma once

#include "kernel/math/random.h"
#include "kernel/math/ray.h"
#include "kernel/world/world.h"

namespace cistern::kernel {

struct Rgba {
  float3 rgb;
  float alpha;
};

HD Rgba lerp(const Rgba& a, const Rgba& b, float t) { return {lerp(a.rgb, b.rgb, t), lerp(a.alpha, b.alpha, t)}; }

HD Rgba decode_texel(const World& world, uint texel, bool srgb) {
  const uint r = bit_field(texel, 0, 8);
  const uint g = bit_field(texel, 8, 8);
  const uint b = bit_field(texel, 16, 8);
  const float alpha = float(texel >> 24) * (1.0F / 255);
  if (srgb) return {float3(world.srgb_table[r], world.srgb_table[g], world.srgb_table[b]), alpha};
  return {float3(float(r), float(g), float(b)) * (1.0F / 255), alpha};
}

/// The texel that a whole-numbered coordinate falls on.
HD uint wrap_texel(float coordinate, uint size, Wrap wrap) {
  const float side = float(size);
  if (wrap != Wrap::kClamp) {
    const float period = wrap == Wrap::kMirror ? 2 * side : side;
    coordinate -= floor((coordinate + 0.5F) / period) * period;
    coordinate = min(coordinate, 2 * side - 1 - coordinate);
  }
  return uint(clamp(coordinate, 0, side - 1));
}

HD float2 uv_at(const World& world, const Hit& hit, bool second) {
  const auto face = world.triangles[hit.triangle];
  if (second) {
    return interpolate(world.second_uvs[face.a], world.second_uvs[face.b], world.second_uvs[face.c], hit.barycentrics);
  }
  return interpolate(world.corners[face.a].uv, world.corners[face.b].uv, world.corners[face.c].uv, hit.barycentrics);
}

/// White where there is no texture. Texels are decoded before they are filtered. There are no mipmaps: a pixel's
/// samples integrate the texture exactly.
HD Rgba texture_at(const World& world, uint index, const Hit& hit, bool srgb) {
  if (index == kNone) return {float3(1), 1};
  const auto texture = world.textures[index];
  const auto uv = uv_at(world, hit, (texture.flags & kTextureSecondUv) != 0);
  float x = dot(texture.u_row, float3(uv.x, uv.y, 1)) - 0.5F;
  float y = dot(texture.v_row, float3(uv.x, uv.y, 1)) - 0.5F;
  if ((texture.flags & kTextureNearest) != 0) {
    x = floor(x + 0.5F);
    y = floor(y + 0.5F);
  }
  const uint left = wrap_texel(floor(x), texture.width, texture.wrap_u);
  const uint right = wrap_texel(floor(x) + 1, texture.width, texture.wrap_u);
  const uint top = texture.first_texel + wrap_texel(floor(y), texture.height, texture.wrap_v) * texture.width;
  const uint bottom = texture.first_texel + wrap_texel(floor(y) + 1, texture.height, texture.wrap_v) * texture.width;
  const auto upper = lerp(decode_texel(world, world.texels[top + left], srgb),
                          decode_texel(world, world.texels[top + right], srgb), x - floor(x));
  const auto lower = lerp(decode_texel(world, world.texels[bottom + left], srgb),
                          decode_texel(world, world.texels[bottom + right], srgb), x - floor(x));
  return lerp(upper, lower, y - floor(y));
}

/// The product of factor, texture and vertex colour.
HD Rgba base_colour_at(const World& world, const Material& material, const Hit& hit) {
  auto colour = texture_at(world, material.base_colour_texture, hit, true);
  if ((material.flags & kVertexColours) != 0) {
    const auto face = world.triangles[hit.triangle];
    const auto a = decode_texel(world, world.corners[face.a].colour, true);
    const auto b = decode_texel(world, world.corners[face.b].colour, true);
    const auto c = decode_texel(world, world.corners[face.c].colour, true);
    colour.rgb *= max(interpolate(a.rgb, b.rgb, c.rgb, hit.barycentrics), float3(0));
    colour.alpha *= interpolate(float3(a.alpha), float3(b.alpha), float3(c.alpha), hit.barycentrics).x;
  }
  return {colour.rgb * material.base_colour, colour.alpha * material.alpha};
}

/// Whether a masked or blended face stops a ray. The answer is a function of the seed, so a path that is evaluated
/// again, from any pixel, meets the same scene.
HD bool stops_ray(const World& world, const Hit& hit, uint alpha_seed) {
  const Material& material = world.materials[world.instances[hit.instance].material];
  const float alpha = base_colour_at(world, material, hit).alpha;
  if ((material.flags & kMasked) != 0) return alpha >= material.alpha_cutoff;
  return unit_float(hash(alpha_seed + hit.instance, hit.triangle)) < alpha;
}

}  // namespace cistern::kernel
