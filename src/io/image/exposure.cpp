#include "io/image/exposure.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>
#include <span>

namespace cistern::io {
namespace {

float luminance(const Rgb& colour) { return 0.2126F * colour[0] + 0.7152F * colour[1] + 0.0722F * colour[2]; }

float coverage(const Image& image, std::size_t pixel) {
  if (image.alpha.empty()) return 1;
  return image.alpha[pixel] > 0 ? std::min(image.alpha[pixel], 1.0F) : 0;
}

/// The radiance of the part of a pixel that is covered.
Rgb straight_colour(const Image& image, std::size_t pixel) {
  const float share = coverage(image, pixel);
  const Rgb& colour = image.pixels[pixel];
  return share > 0 ? Rgb{colour[0] / share, colour[1] / share, colour[2] / share} : Rgb{};
}

/// The luminance that a tenth of the lit pixels exceed, which small lamps cannot reach; zero if none is lit.
double bright_level(const Image& image) {
  std::vector<float> levels;
  levels.reserve(image.pixels.size());
  for (std::size_t pixel = 0; pixel < image.pixels.size(); ++pixel) {
    const float level = luminance(straight_colour(image, pixel));
    if (level > 0 && std::isfinite(level)) levels.push_back(level);
  }
  if (levels.empty()) return 0;
  const auto bright = levels.begin() + std::ssize(levels) * 9 / 10;
  std::ranges::nth_element(levels, bright);
  return *bright;
}

/// The mean luminance of each square cell that is not background, from dark to bright. Means over cells, unlike single
/// pixels, read the same in a noisy image as in a clean one.
std::vector<double> meter(const Image& image) {
  const double bright = bright_level(image);
  const double lamp = bright * 16;  // no pixel counts for more
  const double background = bright / 1024;
  constexpr std::uint32_t kCellsAcross = 64;
  const std::uint32_t side = std::max(image.width, image.height) / kCellsAcross + 1;
  std::vector<double> cells;
  for (std::uint32_t top = 0; top < image.height; top += side) {
    for (std::uint32_t left = 0; left < image.width; left += side) {
      const std::uint32_t width = std::min(side, image.width - left);
      const std::uint32_t height = std::min(side, image.height - top);
      double sum = 0;
      double area = 0;
      for (std::size_t y = top; y < top + height; ++y) {
        const std::size_t first = y * image.width + left;
        for (std::size_t pixel = first; pixel < first + width; ++pixel) {
          sum += coverage(image, pixel) * std::min<double>(luminance(straight_colour(image, pixel)), lamp);
          area += coverage(image, pixel);
        }
      }
      if (sum > background * area) cells.push_back(sum / area);
    }
  }
  std::ranges::sort(cells);
  return cells;
}

/// The stops that bring the middle tones to about middle grey.
double expose_middle_tones(std::span<const double> cells) {
  constexpr double kKey = 0.25;  // a little above middle grey, since the tone map takes some off
  // Of the shadows, more is left out than of the highlights: a dark corner matters less than a burnt wall.
  const std::size_t first = cells.size() * 4 / 10;
  const auto middle_tones = cells.subspan(first, cells.size() * 8 / 10 - first + 1);
  double stops = 0;
  for (const double cell : middle_tones) stops += std::log2(kKey / cell);
  return stops / static_cast<double>(middle_tones.size());
}

/// How many stops to give up so that a brightly lit wall keeps its detail. Windows are past saving, and have no say.
double spare_highlights(std::span<const double> cells, double stops) {
  constexpr double kHighlight = 0.7;  // just short of where the tone map bends
  constexpr double kPastSaving = 3;
  constexpr double kMostStops = 0.7;  // any more leaves the rest of a room dim
  const double gain = std::exp2(stops);
  const auto within_reach = std::ranges::upper_bound(cells, kPastSaving / gain) - cells.begin();
  const double highlight = gain * cells[within_reach * 95 / 100];
  return std::clamp(std::log2(highlight / kHighlight), 0.0, kMostStops);
}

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

}  // namespace

std::optional<float> metered_exposure(const Image& image) {
  const std::vector<double> cells = meter(image);
  if (cells.empty()) return {};
  const double stops = expose_middle_tones(cells);
  return static_cast<float>(stops - spare_highlights(cells, stops));
}

Rgb tone_map(const Rgb& colour) {
  constexpr float kReflectance = 0.04F;  // of a common dielectric, whose sheen is taken off
  constexpr float kKnee = 0.8F - kReflectance;
  constexpr float kDesaturation = 0.15F;

  const auto [lowest, highest] = std::minmax({colour[0], colour[1], colour[2]});
  const float offset = lowest < 2 * kReflectance ? lowest - lowest * lowest / (4 * kReflectance) : kReflectance;
  const float peak = highest - offset;
  Rgb mapped = {colour[0] - offset, colour[1] - offset, colour[2] - offset};
  if (peak <= kKnee) return mapped;

  const float new_peak = 1 - (1 - kKnee) * (1 - kKnee) / (peak + 1 - 2 * kKnee);
  const float saturation = 1 / (kDesaturation * (peak - new_peak) + 1);
  for (float& channel : mapped) channel = new_peak * (channel / peak * saturation + 1 - saturation);
  return mapped;
}

DisplayImage develop(const Image& image, float exposure) {
  static constexpr float kBrightest = 1e20F;  // long since white, and far from overflowing
  static const SrgbTable kSrgb = make_srgb_table();

  const float gain = std::exp2(exposure);
  const auto expose = [gain](float radiance) {
    return radiance * gain > 0 ? std::min(radiance * gain, kBrightest) : 0.0F;
  };
  const auto encode = [](float linear) {
    return kSrgb[static_cast<std::size_t>(std::clamp(linear, 0.0F, 1.0F) * (kSrgb.size() - 1))];
  };

  DisplayImage display = {image.width, image.height, {}, !image.alpha.empty()};
  display.pixels.resize(image.pixels.size());
  tbb::parallel_for(std::size_t{0}, image.pixels.size(), [&](std::size_t index) {
    const Rgb pixel = straight_colour(image, index);
    const Rgb mapped = tone_map({expose(pixel[0]), expose(pixel[1]), expose(pixel[2])});
    const auto alpha = static_cast<std::uint8_t>(std::lround(255 * coverage(image, index)));
    display.pixels[index] = {encode(mapped[0]), encode(mapped[1]), encode(mapped[2]), alpha};
  });
  return display;
}

}  // namespace cistern::io
