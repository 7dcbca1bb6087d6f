#pragma once

#include <cstdint>
#include <string>

#include "io/image/exposure.h"

namespace cistern::io {

/// A frame of video: Y, Cb and Cr by BT.709's matrix in limited range, the last two averaged over squares of 2x2.
struct Planes {
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  std::string bytes;
};

/// An odd width or height is made even by repeating the last column or row.
Planes to_planes(const DisplayImage& image);

}  // namespace cistern::io
