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

/// The two texels of a row or column that a point lies between.
struct Straddle {
  uint first, second;
  float weight;  ///< of the second
};

/// `coordinate` runs from 0 to 1 over the texture's `size` texels.
HD Straddle straddle(float coordinate, uint size, Wrap wrap) {
  if (wrap == Wrap::kRepeat) coordinate -= floor(coordinate);
  if (wrap == Wrap::kMirror) coordinate = abs(coordinate - 2 * floor(coordinate / 2 + 0.5F));
  const float place = saturate(coordinate) * float(size) + 0.5F;
  const uint second = uint(place);
  const uint before_start = wrap == Wrap::kRepeat ? size - 1 : 0U;
  return {second > 0 ? second - 1 : before_start, second < size ? second : size - 1 - before_start,
          place - floor(place)};
}

HD float2 uv_at(const World& world, const Hit& hit, bool second) {
  const auto face = world.triangles[hit.triangle];
  if (second) {
    return interpolate(world.second_uvs[face.a], world.second_uvs[face.b], world.second_uvs[face.c], hit.barycentrics);
  }
  return interpolate(world.corners[face.a].uv, world.corners[face.b].uv, world.corners[face.c].uv, hit.barycentrics);
}

/// Texels are decoded before they are filtered. There are no mipmaps: a pixel's samples integrate the texture exactly.
HD_SHARED Rgba filter_texture(const World& world, uint index, Hit hit, bool srgb) {
  const auto texture = world.textures[index];
  const auto uv = uv_at(world, hit, (texture.flags & kTextureSecondUv) != 0);
  auto x = straddle(dot(texture.u_row, float3(uv.x, uv.y, 1)), texture.width, texture.wrap_u);
  auto y = straddle(dot(texture.v_row, float3(uv.x, uv.y, 1)), texture.height, texture.wrap_v);
  if ((texture.flags & kTextureNearest) != 0) {
    x.weight = floor(x.weight + 0.5F);
    y.weight = floor(y.weight + 0.5F);
  }
  const uint top = texture.first_texel + y.first * texture.width;
  const uint bottom = texture.first_texel + y.second * texture.width;
  const auto upper = lerp(decode_texel(world, world.texels[top + x.first], srgb),
                          decode_texel(world, world.texels[top + x.second], srgb), x.weight);
  const auto lower = lerp(decode_texel(world, world.texels[bottom + x.first], srgb),
                          decode_texel(world, world.texels[bottom + x.second], srgb), x.weight);
  return lerp(upper, lower, y.weight);
}

/// White where there is no texture.
HD Rgba texture_at(const World& world, uint index, const Hit& hit, bool srgb) {
  if (index == kNone) return {float3(1), 1};
  return filter_texture(world, index, hit, srgb);
}

/// The same for any texture but base colour.
HD Rgba detail_at(const World& world, uint index, const Hit& hit, bool srgb) {
  return texture_at(world, kBeyondBasic ? index : kNone, hit, srgb);
}

/// The product of factor, texture and vertex colour.
HD Rgba base_colour_at(const World& world, const Material& material, const Hit& hit) {
  auto colour = texture_at(world, material.base_colour_texture, hit, true);
  if (kBeyondBasic && (material.flags & kVertexColours) != 0) {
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
