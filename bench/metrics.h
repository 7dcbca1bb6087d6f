#pragma once

#include "cistern/image.h"

namespace cistern::bench {

/// Errors of the grey value, the mean of RGB. With I the image, R the reference and e = 0.01 mean(R):
struct Errors {
  double mape = 0;         ///< mean(|I - R| / (e + R))
  double relmse = 0;       ///< mean((I - R)² / (e mean(R) + R²))
  double colour = 0;       ///< like `mape`, channel by channel
  double mean = 0;         ///< mean(I) / mean(R) - 1
  double median_tile = 0;  ///< of |(I + e) / (R + e) - 1| over the means of 16×16 tiles
};

Errors compare(const Image& image, const Image& reference);

/// The MAPE that each of two independent images has from their common limit, of which `scale` is a good estimate.
double noise_between(const Image& first, const Image& second, const Image& scale);

/// The pixels that `Settings::probe` samples.
Image every_nth_pixel(const Image& image, std::uint32_t n);

}  // namespace cistern::bench
