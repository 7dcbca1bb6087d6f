#include <png.h>

#include "io/failure.h"
#include "io/image/codecs.h"

namespace cistern::io {

std::string encode_png(const DisplayImage& image) {
  png_image header{};
  header.version = PNG_IMAGE_VERSION;
  header.width = image.width;
  header.height = image.height;
  header.format = PNG_FORMAT_RGB;
  header.flags = PNG_IMAGE_FLAG_FAST;
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(header);
  std::string bytes(size, '\0');
  if (png_image_write_to_memory(&header, bytes.data(), &size, 0, image.pixels.data(), 0, nullptr) == 0) {
    fail("{}", header.message);
  }
  bytes.resize(size);
  return bytes;
}

}  // namespace cistern::io
