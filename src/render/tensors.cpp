#include "render/tensors.h"

#include <tbb/parallel_for.h>

#include <cstddef>
#include <cstring>

namespace cistern {
namespace {

constexpr size_t kWord = sizeof(std::uint32_t);

struct Field {
  const char* name;
  size_t offset;
  std::uint32_t channels;
};

constexpr std::array<Field, 6> kFields = {{{"albedo", offsetof(Layers, albedo), 3},
                                           {"normal", offsetof(Layers, normal), 3},
                                           {"depth", offsetof(Layers, depth), 1},
                                           {"position", offsetof(Layers, position), 3},
                                           {"motion", offsetof(Layers, motion), 2},
                                           {"object", offsetof(Layers, object), 1}}};

template <typename T>
Resource owning(std::vector<T> values) {
  const auto owner = std::make_shared<std::vector<T>>(std::move(values));
  return {owner, owner->data()};
}

}  // namespace

void shift_positions(Image& image, const std::array<double, 3>& shift) {
  if (shift == std::array{0.0, 0.0, 0.0}) return;
  for (Layers& pixel : image.layers) {
    for (size_t axis = 0; axis < 3 && pixel.depth > 0; ++axis)
      pixel.position[axis] = float(pixel.position[axis] + shift[axis]);
  }
}

Tensors tensors_of(Image image) {
  Tensors tensors;
  const auto add = [&](const char* name, Resource data, std::uint32_t channels, bool is_integer) {
    tensors[name] = {std::move(data), image.height, image.width, channels, is_integer, {}};
  };
  add("colour", owning(std::move(image.pixels)), 3, false);
  if (!image.alpha.empty()) add("alpha", owning(std::move(image.alpha)), 1, false);
  if (image.layers.empty()) return tensors;
  for (const Field& field : kFields) {
    const size_t bytes = field.channels * kWord;
    std::vector<std::byte> packed(image.layers.size() * bytes);
    tbb::parallel_for(size_t{0}, image.layers.size(), [&](size_t pixel) {
      std::memcpy(&packed[pixel * bytes], reinterpret_cast<const std::byte*>(&image.layers[pixel]) + field.offset,
                  bytes);
    });
    add(field.name, owning(std::move(packed)), field.channels, field.offset == offsetof(Layers, object));
  }
  return tensors;
}

Tensors tensors_of(Outlet& outlet, const Film& film, const Settings& settings, const std::array<double, 3>& shift) {
  const std::uint32_t width = settings.width / settings.probe;
  const std::uint32_t height = settings.height / settings.probe;
  Tensors tensors;
  std::vector<Tensor*> waiting;
  std::vector<Columns> sources;
  const auto add = [&](const char* name, const void* first, size_t stride, std::uint32_t channels, bool is_integer) {
    waiting.push_back(&(tensors[name] = {nullptr, height, width, channels, is_integer, outlet.ordinal()}));
    sources.push_back(
        {static_cast<const std::uint32_t*>(first), width * height, std::uint32_t(stride / kWord), channels});
  };
  add("colour", film.colour().data, sizeof(Rgb), 3, false);
  if (settings.transparent) add("alpha", film.coverage().data, kWord, 1, false);
  const auto* layers = reinterpret_cast<const std::byte*>(film.layers().data);
  for (const Field& field : kFields) {
    if (!settings.layers) break;
    add(field.name, layers + field.offset, sizeof(Layers), field.channels, field.offset == offsetof(Layers, object));
    if (field.offset != offsetof(Layers, position)) continue;
    sources.back().is_shifted = reinterpret_cast<const float*>(layers + offsetof(Layers, depth));
    sources.back().shift = shift;
  }
  std::vector<Resource> copies = outlet.copy(sources);
  for (size_t i = 0; i < copies.size(); ++i) waiting[i]->data = std::move(copies[i]);
  return tensors;
}

}  // namespace cistern
