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

}  // namespace cistern
