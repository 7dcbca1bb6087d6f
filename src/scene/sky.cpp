#include <algorithm>

#include "cistern/builtin.h"
#include "kernel/world/environment.h"

namespace cistern {

using kernel::float3;

Image default_sky() {
  Image sky = {256, 128, {}};
  const auto sun = normalize(float3(-0.55F, 0.72F, 0.42F));
  for (std::uint32_t row = 0; row < sky.height; ++row) {
    for (std::uint32_t column = 0; column < sky.width; ++column) {
      const auto direction = kernel::environment_direction(
          {(float(column) + 0.5F) / float(sky.width), (float(row) + 0.5F) / float(sky.height)});
      const auto horizon = float3(0.46F, 0.48F, 0.51F);
      auto radiance = direction.y > 0 ? lerp(float3(0.27F, 0.34F, 0.48F), horizon, std::exp(-4 * direction.y))
                                      : lerp(float3(0.1F, 0.1F, 0.105F), horizon, std::exp(9 * direction.y));
      radiance += float3(1, 0.94F, 0.84F) * (62 * std::exp(160 * (dot(direction, sun) - 1)));
      sky.pixels.push_back({radiance.x, radiance.y, radiance.z});
    }
  }
  return sky;
}

bool needs_sky(const Scene& scene) {
  const auto is_lamp = [](const Material& material) { return std::ranges::max(material.emission) > 1; };
  const auto shines = [&](const Instance& instance) {
    return is_lamp(scene.materials[scene.meshes[instance.mesh].material]);
  };
  constexpr int kSteps = 64;  // at which to look for a lamp that comes on later
  for (int step = 1; scene.animation && !scene.animation->emitters.empty() && step <= kSteps; ++step) {
    if (std::ranges::any_of(scene.animation->pose_at(scene.animation->seconds * step / kSteps).materials, is_lamp))
      return false;
  }
  const bool has_only_suns =
      std::ranges::all_of(scene.lights, [](const Light& light) { return light.type == LightType::kDirectional; });
  return !scene.environment && (scene.lights.empty() || (scene.cameras.empty() && has_only_suns)) &&
         std::ranges::none_of(scene.instances, shines);
}

}  // namespace cistern
