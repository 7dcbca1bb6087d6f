#pragma once

#include "cistern/image.h"

namespace cistern {

inline double grey(const Rgb& pixel) { return (double{pixel[0]} + pixel[1] + pixel[2]) / 3; }

inline double mean_grey(const Image& image) {
  double sum = 0;
  for (const Rgb& pixel : image.pixels) sum += grey(pixel);
  return sum / double(image.pixels.size());
}

/// The mean of each square of `side` pixels. Squares that reach past the right or bottom edge are dropped.
inline Image block_means(Image image, std::uint32_t side) {
  if (side == 1) return image;
  Image means = {image.width / side, image.height / side, {}};
  means.pixels.resize(size_t{means.width} * means.height);
  for (size_t y = 0; y < size_t{means.height} * side; ++y) {
    for (size_t x = 0; x < size_t{means.width} * side; ++x) {
      Rgb& mean = means.pixels[y / side * means.width + x / side];
      for (size_t c = 0; c < 3; ++c) mean[c] += image.pixels[y * image.width + x][c] / float(side * side);
    }
  }
  return means;
}

}  // namespace cistern
