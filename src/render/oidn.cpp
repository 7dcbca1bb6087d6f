#include "render/oidn.h"

#include "cistern/error.h"

#ifdef CISTERN_OIDN
#include <OpenImageDenoise/oidn.hpp>
#include <cstddef>
#include <string>
#include <tuple>
#endif

namespace cistern {

#ifdef CISTERN_OIDN

void check_oidn() {}

struct Oidn::State {
  State() {
    check();
    // The renderer's threads are the same ones, and must stay free to move.
    if (device.get<oidn::DeviceType>("type") == oidn::DeviceType::CPU) device.set("setAffinity", false);
    device.commit();
    check();
  }

  void check() {
    const char* message = nullptr;
    if (device.getError(message) != oidn::Error::None) throw Error(std::string("--denoiser oidn: ") + message);
  }

  /// Colour is filtered in place, and the guides are read where they lie among the layers.
  void fit(const Image& image) {
    const std::tuple wanted(image.width, image.height, !image.layers.empty());
    if (shape == wanted) return;
    shape = {};
    filter = device.newFilter("RT");
    const auto bind = [&](const char* name, const oidn::BufferRef& buffer, std::size_t offset, std::size_t stride) {
      filter.setImage(name, buffer, oidn::Format::Float3, image.width, image.height, offset, stride);
    };
    colour = device.newBuffer(image.pixels.size() * sizeof(Rgb));
    bind("color", colour, 0, sizeof(Rgb));
    bind("output", colour, 0, sizeof(Rgb));
    if (!image.layers.empty()) {
      layers = device.newBuffer(image.layers.size() * sizeof(Layers));
      bind("albedo", layers, offsetof(Layers, albedo), sizeof(Layers));
      bind("normal", layers, offsetof(Layers, normal), sizeof(Layers));
    }
    filter.set("hdr", true);
    filter.commit();
    check();
    shape = wanted;
  }

  void denoise(Image& image) {
    fit(image);
    colour.write(0, colour.getSize(), image.pixels.data());
    if (!image.layers.empty()) layers.write(0, layers.getSize(), image.layers.data());
    filter.execute();
    colour.read(0, colour.getSize(), image.pixels.data());
    check();
  }

  oidn::DeviceRef device = oidn::newDevice();
  oidn::BufferRef colour;
  oidn::BufferRef layers;
  oidn::FilterRef filter;
  std::tuple<std::uint32_t, std::uint32_t, bool> shape;
};

#else

void check_oidn() {
  throw Error(
      "--denoiser oidn needs Open Image Denoise, which "
      "`micromamba create -p build/oidn -c conda-forge --no-deps openimagedenoise && make` adds");
}

struct Oidn::State {
  State() { check_oidn(); }
  void denoise(Image& /*image*/) {}
};

#endif

Oidn::Oidn() : state_(std::make_unique<State>()) {}
Oidn::~Oidn() = default;

void Oidn::denoise(Image& image) {
  state_->denoise(image);
  // Light that spread to uncovered pixels would glow in a composite.
  for (std::size_t pixel = 0; pixel < image.alpha.size(); ++pixel) {
    if (image.alpha[pixel] == 0) image.pixels[pixel] = {};
  }
}

}  // namespace cistern
