#pragma once

#include <string_view>

#include "cistern/scene.h"

namespace cistern::io {

/// Fails if anything is so far from the origin, or so bright, that single precision would overflow in rendering.
void check_magnitudes(const Scene& scene);

/// The same, for one distance from the origin.
void check_distance(double distance, std::string_view what);

/// The same, for one radiance or intensity.
void check_brightness(const Rgb& colour, std::string_view what);

}  // namespace cistern::io
