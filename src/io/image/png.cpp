#include <png.h>
#include <zlib.h>

#include <csetjmp>
#include <new>

#include "io/failure.h"
#include "io/image/codecs.h"

namespace cistern::io {
namespace {

/// libpng's full interface, since its simple one has no say in how rows are compressed.
class Encoder {
 public:
  Encoder() {
    if (info_ == nullptr) png_destroy_write_struct(&png_, nullptr);
    if (png_ == nullptr) throw std::bad_alloc();
  }
  Encoder(const Encoder&) = delete;
  Encoder& operator=(const Encoder&) = delete;
  ~Encoder() { png_destroy_write_struct(&png_, &info_); }

  /// libpng fails by a long jump, so nothing here may need destroying, and `bytes` must already have room.
  bool write(const DisplayImage& image, std::string& bytes) {
    if (setjmp(png_jmpbuf(png_)) != 0) return false;  // NOLINT(modernize-avoid-setjmp-longjmp): libpng's way
    png_set_write_fn(png_, &bytes, append, [](png_structp) {});
    png_set_IHDR(png_, info_, image.width, image.height, 8, image.has_alpha ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_sRGB(png_, info_, PNG_sRGB_INTENT_PERCEPTUAL);
    // A rendering has few repeats to search for, so runs of differences are both quicker and smaller.
    png_set_filter(png_, PNG_FILTER_TYPE_DEFAULT, PNG_FILTER_SUB);
    png_set_compression_strategy(png_, Z_RLE);
    png_write_info(png_, info_);
    if (!image.has_alpha) png_set_filler(png_, 0, PNG_FILLER_AFTER);
    for (std::size_t row = 0; row < image.height; ++row) png_write_row(png_, image.pixels[row * image.width].data());
    png_write_end(png_, info_);
    return true;
  }

 private:
  static void append(png_structp png, png_bytep data, std::size_t size) {
    static_cast<std::string*>(png_get_io_ptr(png))->append(reinterpret_cast<const char*>(data), size);
  }

  png_structp png_ = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info_ = png_create_info_struct(png_);
};

}  // namespace

std::string encode_png(const DisplayImage& image) {
  png_image shape{};
  shape.width = image.width;
  shape.height = image.height;
  shape.format = PNG_FORMAT_RGBA;
  std::string bytes;
  bytes.reserve(PNG_IMAGE_PNG_SIZE_MAX(shape));
  if (!Encoder().write(image, bytes)) fail("it could not be encoded as PNG");
  return bytes;
}

}  // namespace cistern::io
