#include <nanobind/stl/vector.h>

#include <cstddef>

#include "bindings.h"
#include "cistern/io.h"
#include "values.h"

namespace cistern::python {
namespace {

struct Layer {
  const char* name;
  std::size_t offset;
  std::size_t channels;
  nb::dlpack::dtype type = nb::dtype<float>();
};

constexpr std::size_t kWord = 4;
constexpr std::array<Layer, 6> kLayers = {{{"albedo", offsetof(Layers, albedo), 3},
                                           {"normal", offsetof(Layers, normal), 3},
                                           {"depth", offsetof(Layers, depth), 1},
                                           {"position", offsetof(Layers, position), 3},
                                           {"motion", offsetof(Layers, motion), 2},
                                           {"object", offsetof(Layers, object), 1, nb::dtype<std::uint32_t>()}}};

/// A single channel has no axis.
Sides sides_of(std::size_t height, std::size_t width, std::size_t channels) {
  return channels == 1 ? Sides{height, width} : Sides{height, width, channels};
}

void read_layer(const Layer& layer, const nb::dict& layers, Image& image) {
  if (!layers.contains(layer.name)) fail(PyExc_ValueError, "the layers lack '{}'", layer.name);
  const Sides sides = sides_of(image.height, image.width, layer.channels);
  const auto array = nb::cast<nb::ndarray<nb::ro>>(conform(layers[layer.name], layer.name, layer.type, sides));
  const std::size_t bytes = layer.channels * kWord;
  for (std::size_t i = 0; i < image.layers.size(); ++i) {
    std::memcpy(reinterpret_cast<char*>(&image.layers[i]) + layer.offset,
                static_cast<const char*>(array.data()) + i * bytes, bytes);
  }
}

nb::object pixels_of(Image& image) {
  if (image.alpha.empty()) return to_numpy<float>(std::move(image.pixels), {image.height, image.width, 3});
  std::vector<Vec4> pixels(image.pixels.size());
  for (std::size_t i = 0; i < pixels.size(); ++i)
    pixels[i] = {image.pixels[i][0], image.pixels[i][1], image.pixels[i][2], image.alpha[i]};
  return to_numpy<float>(std::move(pixels), {image.height, image.width, 4});
}

/// Each is a window on the one vector, with gaps.
nb::dict layers_of(Image& image) {
  nb::dict arrays;
  if (image.layers.empty()) return arrays;
  const auto [owner, layers] = keep(std::move(image.layers));
  constexpr std::int64_t kStride = sizeof(Layers) / kWord;
  const std::array<std::int64_t, 3> strides = {image.width * kStride, kStride, 1};
  for (const Layer& layer : kLayers) {
    const Sides sides = sides_of(image.height, image.width, layer.channels);
    arrays[layer.name] = nb::ndarray<nb::numpy>(reinterpret_cast<char*>(layers->data()) + layer.offset, sides.size(),
                                                sides.data(), owner, strides.data(), layer.type)
                             .cast();
  }
  return arrays;
}

}  // namespace

Image read_image(nb::handle pixels, const nb::dict& layers, std::string_view name) {
  const auto array = array_of<float>(pixels, name, {kAny, kAny, kAny});
  if (array.shape(2) != 3 && array.shape(2) != 4)
    fail(PyExc_ValueError, "{} must have 3 or 4 channels, not {}", name, array.shape(2));
  Image image = {std::uint32_t(array.shape(1)), std::uint32_t(array.shape(0)), {}};
  if (array.shape(2) == 3) {
    image.pixels = copy_rows<Rgb>(array);
  } else {
    for (const Vec4& pixel : rows_in<Vec4>(array)) {
      image.pixels.push_back({pixel[0], pixel[1], pixel[2]});
      image.alpha.push_back(pixel[3]);
    }
  }
  if (layers.empty()) return image;
  image.layers.resize(image.pixels.size());
  for (const Layer& layer : kLayers) read_layer(layer, layers, image);
  if (layers.size() > kLayers.size()) fail(PyExc_ValueError, "an image can hold only the layers that are rendered");
  return image;
}

Tuple to_arrays(Image image) { return nb::make_tuple(pixels_of(image), layers_of(image)); }

Dict to_dlpack(const Tensors& tensors) {
  nb::dict arrays;
  for (const auto& [name, tensor] : tensors) {
    const Sides sides = sides_of(tensor.height, tensor.width, tensor.channels);
    nb::ndarray<nb::array_api> array(tensor.data.get(), sides.size(), sides.data(), keep(tensor.data).first, nullptr,
                                     tensor.is_integer ? nb::dtype<std::uint32_t>() : nb::dtype<float>(),
                                     tensor.cuda_device ? nb::device::cuda::value : nb::device::cpu::value,
                                     tensor.cuda_device.value_or(0));
    arrays[name.c_str()] =
        nb::make_tuple(array.cast(), nb::tuple(nb::cast(sides)), tensor.is_integer ? "uint32" : "float32");
  }
  return arrays;
}

void bind_images(nb::module_& module) {
  define(module, "save", [](nb::handle pixels, const Dict& layers, nb::handle path, nb::handle exposure) {
    const auto file = read_path(path);
    const auto stops = read<std::optional<float>>(exposure, exposure_setting());
    const Image image = read_image(pixels, layers);
    const WithoutGil released;
    save_image(image, file, stops);
  });
  define(module, "load_image", [](nb::handle path) {
    const auto file = read_path(path);
    Image image = without_gil([&] { return load_image(file); });
    return nb::borrow<nb::any>(pixels_of(image));
  });
  define(module, "check_image_output", [](nb::handle path, const Dict& keywords) {
    const Settings settings = read_settings(keywords);
    check_image_output(read_path(path), {.alpha = settings.transparent, .layers = settings.layers});
  });
}

}  // namespace cistern::python
