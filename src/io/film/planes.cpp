#include "io/film/planes.h"

#include <algorithm>

namespace cistern::io {

Planes to_planes(const DisplayImage& image) {
  constexpr float kRed = 0.2126F;
  constexpr float kBlue = 0.0722F;
  constexpr float kGreen = 1 - kRed - kBlue;
  constexpr float kLumaScale = 219.0F / 255;
  constexpr float kChromaScale = 112.0F / 255 / 4;

  const std::uint32_t width = image.width + image.width % 2;
  const std::uint32_t height = image.height + image.height % 2;
  const std::size_t area = std::size_t{width} * height;
  Planes planes = {width, height, std::string(area * 3 / 2, '\0')};
  auto* const luma = reinterpret_cast<std::uint8_t*>(planes.bytes.data());
  std::uint8_t* chroma = luma + area;
  const auto round = [](float positive) { return std::uint8_t(int(2 * positive + 1) / 2); };
  for (std::size_t top = 0; top < height; top += 2) {
    const std::array rows = {&image.pixels[top * image.width],
                             &image.pixels[std::min<std::size_t>(top + 1, image.height - 1) * image.width]};
    for (std::size_t left = 0; left < width; left += 2, ++chroma) {
      const std::array columns = {left, std::min<std::size_t>(left + 1, image.width - 1)};
      float blueness = 0;
      float redness = 0;
      const auto take = [&](std::size_t x, std::size_t y) {
        const auto [red, green, blue, alpha] = rows[y][columns[x]];
        const float grey = kRed * float(red) + kGreen * float(green) + kBlue * float(blue);
        luma[(top + y) * width + left + x] = round(16 + kLumaScale * grey);
        blueness += float(blue) - grey;
        redness += float(red) - grey;
      };
      take(0, 0);
      take(1, 0);
      take(0, 1);
      take(1, 1);
      chroma[0] = round(128 + kChromaScale / (1 - kBlue) * blueness);
      chroma[area / 4] = round(128 + kChromaScale / (1 - kRed) * redness);
    }
  }
  return planes;
}

}  // namespace cistern::io
