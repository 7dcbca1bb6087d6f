#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace cistern {

/// Linear Rec. 709.
using Rgb = std::array<float, 3>;

/// What a pixel shows, for compositing and data sets. All zero where it shows no surface.
struct Layers {
  Rgb albedo;                   ///< averaged over the pixel, like its colour
  std::array<float, 3> normal;  ///< likewise; the shading normal in world space, on the camera's side
  // The rest are of the pixel's centre, since an average over an edge would lie on neither side.
  float depth;  ///< along the camera's axis
  std::array<float, 3> position;
  std::array<float, 2> motion;  ///< in pixels, rightwards and downwards, to where the point was a frame ago
  std::uint32_t object;         ///< see `Instance::object`
};

/// Radiance in glTF's units, row by row from the top left.
struct Image {
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  std::vector<Rgb> pixels;
  std::vector<float> alpha = {};    ///< empty, or the coverage by which `pixels` are already multiplied
  std::vector<Layers> layers = {};  ///< empty, or one for each pixel
};

/// What a screen shows: 8-bit sRGB with straight alpha, row by row from the top left.
struct DisplayImage {
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  std::vector<std::array<std::uint8_t, 4>> pixels;
  bool has_alpha = false;  ///< otherwise every pixel is opaque
};

}  // namespace cistern
