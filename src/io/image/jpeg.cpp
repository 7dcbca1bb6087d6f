#include <turbojpeg.h>

#include <memory>

#include "io/failure.h"
#include "io/image/codecs.h"

namespace cistern::io {
namespace {

using Codec = std::unique_ptr<void, decltype(&tjDestroy)>;

/// The library reports a cut file as a mere warning, so all warnings are failures but those that cost no pixels.
void check_status(const Codec& codec, int status) {
  if (status == 0) return;
  const std::string_view message = tjGetErrorStr2(codec.get());
  for (const char* harmless : {"extraneous bytes", "unknown JFIF revision", "Invalid SOS parameters"}) {
    if (message.contains(harmless)) return;
  }
  fail("{}", message);
}

}  // namespace

Bitmap decode_jpeg(std::string_view bytes) {
  const Codec codec(tjInitDecompress(), tjDestroy);
  const auto* data = reinterpret_cast<const unsigned char*>(bytes.data());
  int width = 0;
  int height = 0;
  int subsampling = 0;
  int colour_space = 0;
  check_status(codec,
               tjDecompressHeader3(codec.get(), data, bytes.size(), &width, &height, &subsampling, &colour_space));
  Bitmap bitmap = blank_bitmap(width, height);
  auto* texels = reinterpret_cast<unsigned char*>(bitmap.texels.data());
  check_status(codec,
               tjDecompress2(codec.get(), data, bytes.size(), texels, width, 0, height, TJPF_RGBA, TJFLAG_LIMITSCANS));
  return bitmap;
}

std::string encode_jpeg(const DisplayImage& image) {
  constexpr int kQuality = 92;
  constexpr int kSubsampling = TJSAMP_444;  // small coloured lights keep their colour
  const Codec codec(tjInitCompress(), tjDestroy);
  const auto width = static_cast<int>(image.width);
  const auto height = static_cast<int>(image.height);
  unsigned long size = tjBufSize(width, height, kSubsampling);
  std::string bytes(size, '\0');
  auto* data = reinterpret_cast<unsigned char*>(bytes.data());
  check_status(codec, tjCompress2(codec.get(), reinterpret_cast<const unsigned char*>(image.pixels.data()), width, 0,
                                  height, TJPF_RGBX, &data, &size, kSubsampling, kQuality, TJFLAG_NOREALLOC));
  bytes.resize(size);
  return bytes;
}

}  // namespace cistern::io
