#include "io/image/exposure.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <span>

#include "cistern/io.h"
#include "io/image/coverage.h"

namespace cistern::io {
namespace {

float luminance(const Rgb& colour) { return 0.2126F * colour[0] + 0.7152F * colour[1] + 0.0722F * colour[2]; }

/// The luminance that a tenth of the lit pixels exceed, which small lamps cannot reach; zero if none is lit.
float bright_level(const Image& image) {
  // Positive floats sort as their bits do, so the upper bits make a histogram with bins under 1% wide.
  constexpr int kDropped = 16;
  std::vector<std::uint32_t> counts(std::bit_cast<std::uint32_t>(HUGE_VALF) >> kDropped);
  std::size_t lit = 0;
  for (std::size_t pixel = 0; pixel < image.pixels.size(); ++pixel) {
    const std::uint32_t bin = std::bit_cast<std::uint32_t>(luminance(straight_colour(image, pixel))) >> kDropped;
    if (bin >= counts.size()) continue;
    ++counts[bin];
    ++lit;
  }
  lit -= counts[0];
  std::uint32_t bin = 0;
  for (std::size_t darker = 0; lit > 0 && darker <= lit * 9 / 10;) darker += counts[++bin];
  return std::bit_cast<float>(bin << kDropped);
}

/// The mean luminance of each square cell that is not background, from dark to bright. Means over cells, unlike single
/// pixels, read the same in a noisy image as in a clean one.
std::vector<double> read_cells(const Image& image) {
  const float bright = bright_level(image);
  const float lamp = bright * 16;  // no pixel counts for more
  const float background = bright / 1024;
  constexpr std::uint32_t kCellsAcross = 64;
  const std::uint32_t side = std::max(image.width, image.height) / kCellsAcross + 1;
  std::vector<double> cells;
  for (std::uint32_t top = 0; top < image.height; top += side) {
    for (std::uint32_t left = 0; left < image.width; left += side) {
      const std::uint32_t width = std::min(side, image.width - left);
      const std::uint32_t height = std::min(side, image.height - top);
      float sum = 0;
      float area = 0;
      for (std::size_t y = top; y < top + height; ++y) {
        const std::size_t first = y * image.width + left;
        for (std::size_t pixel = first; pixel < first + width; ++pixel) {
          sum += coverage(image, pixel) * std::min(luminance(straight_colour(image, pixel)), lamp);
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

}  // namespace

std::optional<float> metered_exposure(const Image& image) {
  const std::vector<double> cells = read_cells(image);
  if (cells.empty()) return {};
  const double stops = expose_middle_tones(cells);
  return static_cast<float>(stops - spare_highlights(cells, stops));
}

}  // namespace cistern::io
