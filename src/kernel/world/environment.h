#pragma once

#include "kernel/math/sampling.h"
#include "kernel/world/texture.h"

// The environment is a map by longitude and latitude. Its coordinates run from (0, 0) to (1, 1).
namespace cistern::kernel {

/// About +Y, anticlockwise from above.
HD float3 turned(float3 a, float cosine, float sine) {
  return {a.x * cosine + a.z * sine, a.y, a.z * cosine - a.x * sine};
}

HD float3 environment_direction(float2 at) {
  const float longitude = 2 * kPi * at.x - kPi;
  const float latitude = kPi / 2 - kPi * at.y;
  return {cos(latitude) * sin(longitude), sin(latitude), -cos(latitude) * cos(longitude)};
}

HD float2 environment_coordinates(float3 direction) {
  return {0.5F + atan2(direction.x, -direction.z) / (2 * kPi),
          atan2(sqrt(square(direction.x) + square(direction.z)), direction.y) / kPi};
}

HD float3 environment_radiance(const World& world, float2 at) {
  const auto x = straddle(at.x, world.environment_width, Wrap::kRepeat);
  const auto y = straddle(at.y, world.environment_height, Wrap::kClamp);
  const uint top = y.first * world.environment_width;
  const uint bottom = y.second * world.environment_width;
  return lerp(lerp(world.environment[top + x.first], world.environment[top + x.second], x.weight),
              lerp(world.environment[bottom + x.first], world.environment[bottom + x.second], x.weight), y.weight);
}

HD float environment_texel_solid_angle(uint row, uint width, uint height) {
  const float step = kPi / float(height);
  return 4 * kPi / float(width) * sin((float(row) + 0.5F) * step) * sin(step / 2);
}

/// Picks a texel by its power, and a direction uniformly within it. Multiplies `pdf` by the density in solid angle.
HD float2 sample_environment(const World& world, float2 u, Random& random, float& pdf) {
  const uint width = world.environment_width;
  const uint height = world.environment_height;
  const auto row = choose(world.environment_totals, 0, height, u.y, random);
  const auto column = choose(world.environment_totals, height + row.index * width, width, u.x, random);
  pdf *= row.chance * column.chance / environment_texel_solid_angle(row.index, width, height);
  const float step = kPi / float(height);
  const float up = lerp(cos(float(row.index) * step), cos(float(row.index + 1) * step), u.y);
  const float y = clamp(acos(clamp(up, -1, 1)) / step, float(row.index), float(row.index + 1));
  return {(float(column.index) + u.x) / float(width), y / float(height)};
}

}  // namespace cistern::kernel
