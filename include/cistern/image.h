#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace cistern {

/// Linear Rec. 709.
using Rgb = std::array<float, 3>;

/// Radiance in glTF's units, row by row from the top left.
struct Image {
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  std::vector<Rgb> pixels;
};

}  // namespace cistern
