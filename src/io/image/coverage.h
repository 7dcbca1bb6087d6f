#pragma once

#include <algorithm>

#include "cistern/image.h"

namespace cistern::io {

inline float coverage(const Image& image, std::size_t pixel) {
  if (image.alpha.empty()) return 1;
  return image.alpha[pixel] > 0 ? std::min(image.alpha[pixel], 1.0F) : 0;
}

/// The radiance of the part of a pixel that is covered.
inline Rgb straight_colour(const Image& image, std::size_t pixel) {
  if (image.alpha.empty()) return image.pixels[pixel];
  const float share = coverage(image, pixel);
  const Rgb& colour = image.pixels[pixel];
  return share > 0 ? Rgb{colour[0] / share, colour[1] / share, colour[2] / share} : Rgb{};
}

}  // namespace cistern::io
