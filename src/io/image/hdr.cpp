#include <stb_image.h>

#include <algorithm>
#include <cstring>
#include <memory>

#include "io/failure.h"
#include "io/image/codecs.h"
#include "io/read_file.h"

namespace cistern::io {
namespace {

/// Left to itself stb reads zeros past the end of a cut file, and either accepts them or never stops. This source
/// notices, and answers with line feeds, which bring both the header and the rows to an end.
struct Source {
  std::string_view rest;
  bool overrun = false;
};

int read_bytes(void* user, char* out, int size) {
  Source& source = *static_cast<Source*>(user);
  if (source.rest.empty()) {
    source.overrun = true;
    std::fill_n(out, size, '\n');
    return size;
  }
  const std::size_t count = source.rest.copy(out, size);
  source.rest.remove_prefix(count);
  return static_cast<int>(count);
}

void skip_bytes(void* user, int count) {
  std::string_view& rest = static_cast<Source*>(user)->rest;
  rest.remove_prefix(std::min<std::size_t>(count, rest.size()));
}

int is_at_end(void* user) { return static_cast<int>(static_cast<Source*>(user)->rest.empty()); }

constexpr stbi_io_callbacks kCallbacks = {read_bytes, skip_bytes, is_at_end};

}  // namespace

Image read_hdr(const std::filesystem::path& path) {
  const std::string bytes = read_file(path);
  int width = 0;
  int height = 0;
  Source header = {bytes};
  if (!bytes.starts_with("#?") || stbi_info_from_callbacks(&kCallbacks, &header, &width, &height, nullptr) == 0) {
    fail("it is not a Radiance HDR image");
  }
  check_texture_size(width, height);

  Source source = {bytes};
  const std::unique_ptr<float, decltype(&stbi_image_free)> values(
      stbi_loadf_from_callbacks(&kCallbacks, &source, &width, &height, nullptr, STBI_rgb), stbi_image_free);
  if (!values || source.overrun) fail("its image data is damaged or cut short");
  Image image = {static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height), {}};
  image.pixels.resize(std::size_t{image.width} * image.height);
  std::memcpy(image.pixels.data(), values.get(), sizeof(Rgb) * image.pixels.size());
  return image;
}

}  // namespace cistern::io
