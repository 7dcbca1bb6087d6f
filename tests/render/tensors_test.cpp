#include <ranges>

#include "cistern/viewport.h"
#include "device/device.h"
#include "render/devices.h"

namespace cistern::test {
namespace {

/// The showroom, so far from the origin that it is shifted, under an empty sky.
Scene far_showroom() {
  Scene scene = showroom();
  for (Instance& instance : scene.instances) {
    instance.transform[12] += 1000;
    instance.object = instance.mesh + 1;
  }
  scene.cameras[0] = {.name = "", .transform = shapes::looking_at({1000, 1.7F, 6}, {1000, 1.5F, 0})};
  return scene;
}

Settings with_everything() {
  Settings settings = small_settings(Method::kDi, 12);
  settings.width = 21;
  settings.layers = settings.transparent = true;
  return settings;
}

template <typename T>
std::vector<T> read(const Tensor& tensor) {
  std::string reason;
  const auto device = tensor.cuda_device ? open_cuda(reason) : open_cpu();
  EXPECT_EQ(4 * tensor.channels, sizeof(T));
  return device->download_all<T>(tensor.data.get(), size_t{tensor.height} * tensor.width);
}

template <typename T>
void expect_layer(const Tensor& tensor, const Image& image, T Layers::* field) {
  EXPECT_EQ(read<T>(tensor), std::ranges::to<std::vector>(std::views::transform(image.layers, field)));
  EXPECT_EQ(tensor.is_integer, std::is_integral_v<T>);
}

void expect_same(const Tensors& tensors, const Image& image, DeviceKind device) {
  ASSERT_EQ(tensors.size(), 8);
  for (const auto& [name, tensor] : tensors) {
    EXPECT_EQ(tensor.cuda_device.has_value(), device == DeviceKind::kCuda) << name;
    EXPECT_EQ(std::pair(tensor.width, tensor.height), std::pair(image.width, image.height)) << name;
  }
  EXPECT_EQ(read<Rgb>(tensors.at("colour")), image.pixels);
  EXPECT_EQ(read<float>(tensors.at("alpha")), image.alpha);
  expect_layer(tensors.at("albedo"), image, &Layers::albedo);
  expect_layer(tensors.at("normal"), image, &Layers::normal);
  expect_layer(tensors.at("depth"), image, &Layers::depth);
  expect_layer(tensors.at("position"), image, &Layers::position);
  expect_layer(tensors.at("motion"), image, &Layers::motion);
  expect_layer(tensors.at("object"), image, &Layers::object);
}

TEST_P(OnDevice, TensorsHoldAViewportsImageAfterLaterFramesAndAfterItIsGone) {
  Image image;
  Tensors tensors;
  {
    Viewport viewport = [] {
      Renderer renderer(far_showroom(), GetParam());
      return Viewport(renderer, with_everything());
    }();
    viewport.step();
    image = viewport.image();
    tensors = viewport.tensors();
    for (const float fov : {45.0F, 50.0F}) {
      View view;
      view.fov = fov;
      viewport.look(view);
      viewport.step();
      expect_same(viewport.tensors(), viewport.image(), GetParam());
    }
  }
  expect_same(tensors, image, GetParam());
  EXPECT_EQ(image.alpha.front(), 0);
  EXPECT_EQ(image.layers.front().position[0], 0);
  EXPECT_EQ(image.alpha[10 * 21 + 10], 1);
  EXPECT_NEAR(image.layers[10 * 21 + 10].position[0], 1000, 0.1);
}

TEST_P(OnDevice, TensorsHoldAStill) {
  Renderer renderer(far_showroom(), GetParam());
  expect_same(renderer.render_tensors(with_everything()).tensors, renderer.render(with_everything()).image, GetParam());

  // These are finished on the host.
  Settings many = small_settings(Method::kReference, 2);
  many.samples = 1030;
  Settings probed = small_settings(Method::kReference, 8);
  probed.probe = 2;
  for (const Settings& settings : {many, probed}) {
    const Tensors tensors = renderer.render_tensors(settings).tensors;
    EXPECT_EQ(tensors.size(), 1);
    EXPECT_EQ(read<Rgb>(tensors.at("colour")), renderer.render(settings).image.pixels);
  }
}

}  // namespace
}  // namespace cistern::test
