#include <meshoptimizer.h>

#include "io/failure.h"
#include "io/gltf/compression.h"
#include "io/gltf/extensions.h"

namespace cistern::io::gltf {
namespace {

/// The library asserts on a shape that the extension forbids, so each is checked first.
void check_shape(bool allowed, const std::string& name) {
  if (!allowed) fail("its count or stride does not suit meshopt's {}", name);
}

using Decoder = int (*)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t);

Decoder choose_decoder(const std::string& mode, std::size_t count, std::size_t stride) {
  if (mode == "ATTRIBUTES") {
    check_shape(stride > 0 && stride <= 256 && stride % 4 == 0, mode);
    return meshopt_decodeVertexBuffer;
  }
  if (mode != "TRIANGLES" && mode != "INDICES") fail("\"{}\" is not a meshopt mode", mode);
  check_shape((stride == 2 || stride == 4) && (mode == "INDICES" || count % 3 == 0), mode);
  if (mode == "TRIANGLES") return meshopt_decodeIndexBuffer;
  return meshopt_decodeIndexSequence;
}

void undo_filter(const std::string& filter, void* elements, std::size_t count, std::size_t stride) {
  if (filter == "OCTAHEDRAL") {
    check_shape(stride == 4 || stride == 8, filter);
    meshopt_decodeFilterOct(elements, count, stride);
  } else if (filter == "QUATERNION") {
    check_shape(stride == 8, filter);
    meshopt_decodeFilterQuat(elements, count, stride);
  } else if (filter == "EXPONENTIAL") {
    check_shape(stride % 4 == 0, filter);
    meshopt_decodeFilterExp(elements, count, stride);
  } else if (!filter.empty() && filter != "NONE") {
    fail("\"{}\" is not a meshopt filter", filter);
  }
}

std::string decode_view(const Document& document, const Properties& view) {
  constexpr std::size_t kBestRatio = 64;  // sixteen unchanged bytes still take two bits
  const auto size = [&](const char* name) { return static_cast<std::uint32_t>(view.integer(name, 0)); };
  const std::string_view source =
      document.buffer_range(view.integer("buffer", kAbsent), size("byteOffset"), size("byteLength"));
  const std::size_t count = size("count");
  const std::size_t stride = size("byteStride");
  const Decoder decoder = choose_decoder(view.text("mode"), count, stride);
  if (count * stride > kBestRatio * source.size()) fail("its meshopt data is too short for {} elements", count);

  std::string bytes(count * stride, '\0');
  if (decoder(bytes.data(), count, stride, reinterpret_cast<const unsigned char*>(source.data()), source.size()) != 0) {
    fail("its meshopt data is damaged");
  }
  undo_filter(view.text("filter"), bytes.data(), count, stride);
  return bytes;
}

}  // namespace

void decode_meshopt(Document& document) {
  for (std::size_t index = 0; index < document.views.size(); ++index) {
    const Properties view(document.model.bufferViews[index].extensions, kMeshopt);
    if (!view || !document.views[index].empty()) continue;
    document.views[index] =
        document.keep(within(fmt::format("buffer view {}", index), [&] { return decode_view(document, view); }));
  }
}

}  // namespace cistern::io::gltf
