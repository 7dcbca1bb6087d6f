#include <algorithm>
#include <cmath>

#include "cistern/io.h"
#include "io/failure.h"
#include "io/image/codecs.h"
#include "io/image/exposure.h"
#include "io/magnitudes.h"
#include "io/read_file.h"

namespace cistern {
namespace {

enum class Format { kExr, kPng, kJpeg };

Format named_format(const std::filesystem::path& path) {
  const std::string extension = io::extension_of(path);
  if (extension == ".exr") return Format::kExr;
  if (extension == ".png") return Format::kPng;
  if (extension == ".jpg" || extension == ".jpeg") return Format::kJpeg;
  io::fail("an image's name must end in .exr, .png or .jpg");
}

Format output_format(const std::filesystem::path& path, const ImageExtras& extras) {
  const Format format = named_format(path);
  if (extras.layers && format != Format::kExr) io::fail("--layers needs an .exr file");
  if (extras.alpha && format == Format::kJpeg) io::fail("JPEG has no alpha, so --transparent needs .png or .exr");
  return format;
}

template <typename SomeImage>
void check_pixels(const SomeImage& image) {
  if (image.pixels.empty() || image.pixels.size() != std::size_t{image.width} * image.height) {
    io::fail("{} pixels do not make an image of {}x{}", image.pixels.size(), image.width, image.height);
  }
}

void check_sizes(const Image& image) {
  check_pixels(image);
  for (const std::size_t size : {image.alpha.size(), image.layers.size()}) {
    if (size != 0 && size != image.pixels.size()) io::fail("its alpha or layers do not match its pixels");
  }
}

std::string encode(const Image& image, const std::filesystem::path& path, std::optional<float> exposure) {
  const Format format = output_format(path, {.alpha = !image.alpha.empty(), .layers = !image.layers.empty()});
  check_sizes(image);
  if (format == Format::kExr) return io::encode_exr(image);
  if (exposure && !std::isfinite(*exposure)) io::fail("the exposure is not finite");
  const DisplayImage display = io::develop(image, exposure ? *exposure : io::automatic_exposure(image));
  return format == Format::kPng ? io::encode_png(display) : io::encode_jpeg(display);
}

Image read_radiance(const std::filesystem::path& path) {
  const std::string extension = io::extension_of(path);
  if (extension == ".exr") return io::read_exr(path);
  if (extension == ".hdr") return io::read_hdr(path);
  io::fail("an image's name must end in .exr or .hdr");
}

}  // namespace

Image load_image(const std::filesystem::path& path) {
  return io::attempt("read", path, [&] {
    Image image = read_radiance(path);
    for (Rgb& pixel : image.pixels) {
      for (float& value : pixel) {
        if (!std::isfinite(value)) io::fail("it holds a value that is not finite");
        value = std::max(value, 0.0F);  // lossy compression and wide gamuts leave small negative values
      }
      io::check_brightness(pixel, "its radiance");
    }
    return image;
  });
}

void save_image(const Image& image, const std::filesystem::path& path, std::optional<float> exposure) {
  save_file(io::attempt("write", path, [&] { return encode(image, path, exposure); }), path);
}

std::optional<float> meter(const Image& image) {
  check_sizes(image);
  return io::metered_exposure(image);
}

std::string to_jpeg(const DisplayImage& image) {
  check_pixels(image);
  return io::encode_jpeg(image);
}

std::string to_png(const DisplayImage& image) {
  check_pixels(image);
  return io::encode_png(image);
}

void check_image_output(const std::filesystem::path& path, const ImageExtras& extras) {
  io::attempt("write", path, [&] { output_format(path, extras); });
  check_writable(path);
}

}  // namespace cistern
