#pragma once

#include "render/pipeline.h"

namespace cistern {

/// Where reuse does not pay, about this many samples of the path tracer take as long as one frame with it.
inline constexpr kernel::uint kSamplesPerFrame = 8;

/// Whether the settings leave it open to render a still by plain paths.
bool may_fall_back(const Settings& settings);

/// Whether a still has less error by `reusing` than by `plain` in the same time. It is judged on scattered tiles, with
/// random numbers that the image does not use, so the choice brings no bias. No clock has a say, so it is repeatable.
bool reuse_pays(Device& device, DeviceScene& scene, const Plan& reusing, const Plan& plain, kernel::uint seed,
                const Pulse& pulse);

}  // namespace cistern
