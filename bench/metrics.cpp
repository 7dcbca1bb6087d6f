#include "bench/metrics.h"

#include <algorithm>
#include <cmath>

#include "render/images.h"

namespace cistern::bench {

Errors compare(const Image& image, const Image& reference) {
  const double mean = mean_grey(reference);
  const double floor = 0.01 * mean;
  const auto count = double(image.pixels.size());
  Errors errors = {.mean = mean_grey(image) / mean - 1};
  for (size_t i = 0; i < image.pixels.size(); ++i) {
    const double truth = grey(reference.pixels[i]);
    const double difference = grey(image.pixels[i]) - truth;
    errors.mape += std::abs(difference) / (floor + truth) / count;
    errors.relmse += difference * difference / (floor * mean + truth * truth) / count;
    for (size_t c = 0; c < 3; ++c) {
      errors.colour += std::abs(image.pixels[i][c] - reference.pixels[i][c]) / (floor + truth) / count / 3;
    }
  }

  const Image tiles = block_means(image, 16);
  const Image true_tiles = block_means(reference, 16);
  std::vector<double> misses;
  misses.reserve(tiles.pixels.size());
  for (size_t i = 0; i < tiles.pixels.size(); ++i) {
    misses.push_back(std::abs((grey(tiles.pixels[i]) + floor) / (grey(true_tiles.pixels[i]) + floor) - 1));
  }
  std::ranges::sort(misses);
  if (!misses.empty()) errors.median_tile = (misses[(misses.size() - 1) / 2] + misses[misses.size() / 2]) / 2;
  return errors;
}

double noise_between(const Image& first, const Image& second, const Image& scale) {
  const double floor = 0.01 * mean_grey(scale);
  double sum = 0;
  for (size_t i = 0; i < scale.pixels.size(); ++i)
    sum += std::abs(grey(first.pixels[i]) - grey(second.pixels[i])) / (floor + grey(scale.pixels[i]));
  return sum / double(scale.pixels.size()) / std::sqrt(2.0);
}

Image every_nth_pixel(const Image& image, std::uint32_t n) {
  Image sparse = {image.width / n, image.height / n, {}};
  for (size_t y = 0; y < sparse.height; ++y) {
    for (size_t x = 0; x < sparse.width; ++x) sparse.pixels.push_back(image.pixels[(y * image.width + x) * n]);
  }
  return sparse;
}

}  // namespace cistern::bench
