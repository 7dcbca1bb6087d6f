#include <stb_image.h>
#include <webp/decode.h>

#include <algorithm>
#include <cstring>
#include <limits>
#include <memory>
#include <utility>

#include "cistern/limits.h"
#include "io/failure.h"
#include "io/image/codecs.h"

namespace cistern::io {
namespace {

Bitmap decode_webp(const std::uint8_t* bytes, std::size_t size) {
  int width = 0;
  int height = 0;
  if (WebPGetInfo(bytes, size, &width, &height) == 0) fail("its WebP header is damaged");
  Bitmap bitmap = blank_bitmap(width, height);
  auto* texels = reinterpret_cast<std::uint8_t*>(bitmap.texels.data());
  if (WebPDecodeRGBAInto(bytes, size, texels, 4 * bitmap.texels.size(), 4 * width) == nullptr) {
    fail("its WebP data is damaged or cut short");
  }
  return bitmap;
}

}  // namespace

Bitmap decode_with_stb(std::string_view file) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(file.data());
  const auto size = static_cast<int>(file.size());
  int width = 0;
  int height = 0;
  if (stbi_info_from_memory(bytes, size, &width, &height, nullptr) == 0) {
    fail("it is not a PNG, JPEG, WebP, TGA, BMP or GIF image of a usable size");
  }
  check_texture_size(width, std::abs(std::int64_t{height}));  // a BMP that runs downwards has a negative height
  const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> texels(
      stbi_load_from_memory(bytes, size, &width, &height, nullptr, STBI_rgb_alpha), stbi_image_free);
  if (!texels) fail("its image data is damaged or cut short");
  Bitmap bitmap = blank_bitmap(width, height);
  std::memcpy(bitmap.texels.data(), texels.get(), 4 * bitmap.texels.size());
  return bitmap;
}

void check_texture_size(std::int64_t width, std::int64_t height) {
  if (std::min(width, height) < 1 || std::cmp_greater(std::max(width, height), limits::kTextureSide)) {
    fail("it is {}x{} pixels, and the limit is 1 to {} a side", width, height, limits::kTextureSide);
  }
}

Bitmap blank_bitmap(std::int64_t width, std::int64_t height) {
  check_texture_size(width, height);
  Bitmap bitmap = {static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height), {}};
  bitmap.texels.resize(width * height);
  return bitmap;
}

Bitmap decode_bitmap(std::string_view bytes) {
  if (bytes.size() > std::numeric_limits<int>::max()) fail("it is larger than 2 GB");
  const auto* data = reinterpret_cast<const std::uint8_t*>(bytes.data());
  if (bytes.starts_with("\xFF\xD8")) return decode_jpeg(bytes);
  if (bytes.starts_with("RIFF")) return decode_webp(data, bytes.size());
  return decode_with_stb(bytes);
}

}  // namespace cistern::io
