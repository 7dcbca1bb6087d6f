#include <algorithm>

#include "cistern/builtin.h"
#include "kernel/world/environment.h"

namespace cistern {

using kernel::float3;

Image default_sky() {
  Image sky = {256, 128, {}};
  const auto sun = normalize(float3(-0.45F, 0.7F, 0.55F));
  for (std::uint32_t row = 0; row < sky.height; ++row) {
    for (std::uint32_t column = 0; column < sky.width; ++column) {
      const auto direction = kernel::environment_direction(
          {(float(column) + 0.5F) / float(sky.width), (float(row) + 0.5F) / float(sky.height)});
      const auto far_from_horizon = direction.y > 0 ? float3(0.35F, 0.48F, 0.75F) : float3(0.2F, 0.195F, 0.19F);
      auto radiance = lerp(far_from_horizon, float3(0.72F, 0.75F, 0.78F), std::exp(-5 * std::abs(direction.y)));
      radiance += float3(1, 0.9F, 0.72F) * (60 * std::exp(160 * (dot(direction, sun) - 1)));
      sky.pixels.push_back({radiance.x, radiance.y, radiance.z});
    }
  }
  return sky;
}

bool needs_sky(const Scene& scene) {
  const auto shines = [&](const Instance& instance) {
    return std::ranges::max(scene.materials[scene.meshes[instance.mesh].material].emission) > 1;
  };
  return !scene.environment && scene.lights.empty() && std::ranges::none_of(scene.instances, shines);
}

}  // namespace cistern
