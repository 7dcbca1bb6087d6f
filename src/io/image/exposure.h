#pragma once

#include <optional>

#include "cistern/image.h"

// From radiance to what a screen shows.
namespace cistern::io {

/// The stops that bring the image's middle tones to about middle grey. Lamps, windows and a black or transparent
/// background have no say.
std::optional<float> metered_exposure(const Image& image);

/// The same, or 0 for an image in which nothing is lit.
inline float automatic_exposure(const Image& image) { return metered_exposure(image).value_or(0); }

/// Khronos PBR Neutral: colours up to 0.8 keep their hue and saturation, and brighter ones fade towards white at 1.
Rgb tone_map(const Rgb& colour);

/// Exposes by `exposure` stops, tone-maps and encodes.
DisplayImage develop(const Image& image, float exposure);

}  // namespace cistern::io
