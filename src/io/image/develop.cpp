#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>

#include "io/image/coverage.h"
#include "io/image/exposure.h"
#include "kernel/math/tone.h"

namespace cistern::io {
namespace {

/// Fine enough that even the darkest codes, where the curve is steepest, span twenty entries.
using SrgbTable = std::array<std::uint8_t, 1 << 16>;

SrgbTable make_srgb_table() {
  SrgbTable table{};
  for (std::size_t entry = 0; entry < table.size(); ++entry) {
    const double linear = static_cast<double>(entry) / (table.size() - 1);
    const double encoded = linear <= 0.0031308 ? 12.92 * linear : 1.055 * std::pow(linear, 1 / 2.4) - 0.055;
    table[entry] = static_cast<std::uint8_t>(std::lround(255 * encoded));
  }
  return table;
}

inline Rgb neutral(const Rgb& colour) {
  const auto mapped = kernel::tone_map({colour[0], colour[1], colour[2]});
  return {mapped.x, mapped.y, mapped.z};
}

constexpr std::size_t kBatch = 256;

/// The middle loop has a fixed length and no look-ups, so that it is vectorised.
void develop_batch(const Image& image, float gain, std::size_t first, DisplayImage& display) {
  static constexpr float kBrightest = 1e20F;  // long since white, and far from overflowing
  static const SrgbTable kSrgb = make_srgb_table();
  const auto expose = [gain](float radiance) { return std::min(std::max(0.0F, radiance * gain), kBrightest); };
  const auto entry = [](float linear) {
    return std::clamp(int(linear * (kSrgb.size() - 1)), 0, int(kSrgb.size() - 1));
  };

  const std::size_t count = std::min(kBatch, image.pixels.size() - first);
  std::array<Rgb, kBatch> colours{};
  for (std::size_t index = 0; index < count; ++index) colours[index] = straight_colour(image, first + index);
  std::array<std::array<int, kBatch>, 3> entries;
  for (std::size_t index = 0; index < kBatch; ++index) {
    const Rgb mapped = neutral({expose(colours[index][0]), expose(colours[index][1]), expose(colours[index][2])});
    entries[0][index] = entry(mapped[0]);
    entries[1][index] = entry(mapped[1]);
    entries[2][index] = entry(mapped[2]);
  }
  for (std::size_t index = 0; index < count; ++index) {
    const auto alpha = std::uint8_t(display.has_alpha ? std::lround(255 * coverage(image, first + index)) : 255);
    display.pixels[first + index] = {kSrgb[entries[0][index]], kSrgb[entries[1][index]], kSrgb[entries[2][index]],
                                     alpha};
  }
}

}  // namespace

Rgb tone_map(const Rgb& colour) { return neutral(colour); }

DisplayImage develop(const Image& image, float exposure) {
  DisplayImage display = {image.width, image.height, {}, !image.alpha.empty()};
  display.pixels.resize(image.pixels.size());
  const float gain = std::exp2(exposure);
  tbb::parallel_for(std::size_t{0}, image.pixels.size(), kBatch,
                    [&](std::size_t first) { develop_batch(image, gain, first, display); });
  return display;
}

}  // namespace cistern::io
