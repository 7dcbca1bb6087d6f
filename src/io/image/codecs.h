#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "cistern/image.h"
#include "cistern/scene.h"
#include "io/image/exposure.h"

// Image formats, each through its library.
namespace cistern::io {

/// Fails for a size that is empty or beyond `limits::kTextureSide`. Decoders ask before they allocate.
void check_texture_size(std::int64_t width, std::int64_t height);

/// Transparent black, of a size that passes `check_texture_size`.
Bitmap blank_bitmap(std::int64_t width, std::int64_t height);

/// JPEG, WebP, PNG, TGA, BMP or GIF, told apart by content. Colour profiles are ignored, as glTF demands.
Bitmap decode_bitmap(std::string_view bytes);
Bitmap decode_jpeg(std::string_view bytes);
Bitmap decode_with_stb(std::string_view file);

Image read_exr(const std::filesystem::path& path);
Image read_hdr(const std::filesystem::path& path);

std::string encode_exr(const Image& image);
std::string encode_jpeg(const DisplayImage& image);
std::string encode_png(const DisplayImage& image);

}  // namespace cistern::io
