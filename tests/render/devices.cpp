#include "render/devices.h"

#include <cstdlib>
#include <limits>

#include "cistern/error.h"

namespace cistern::test {
namespace {

testing::AssertionResult mean_converges_to(const Values& colour, Renderer& renderer, Settings settings,
                                           double precision) {
  const auto render = [&](std::uint32_t seed) {
    settings.seed = seed;
    return mean_colour(renderer.render(settings).image);
  };
  return converges_to(colour, precision, render) << " under " << name_of(settings.method);
}

}  // namespace

std::string name_of(DeviceKind device) { return std::array{"Auto", "Cuda", "Cpu", "WebGpu"}.at(size_t(device)); }

std::string name_of(Method method) { return std::array{"Pt", "Gi", "Di", "Reference"}.at(size_t(method)); }

void require(DeviceKind device) {
  try {
    const Renderer renderer(Scene(), device);
  } catch (const Error& error) {
    if (device != DeviceKind::kCuda || std::getenv("CISTERN_REQUIRE_CUDA") != nullptr) FAIL() << error.what();
    GTEST_SKIP() << error.what();
  }
}

Settings small_settings(Method method, std::uint32_t side) {
  Settings settings;
  settings.fallback = false;
  settings.method = method;
  settings.width = settings.height = side;
  settings.warmup = 1;
  settings.samples = 2;
  return settings;
}

VerifyOptions options_within(double image_tolerance) {
  VerifyOptions options;
  options.image_tolerance = image_tolerance;
  options.tile_tolerance = 5 * image_tolerance;
  options.most_runs = 3000;
  options.seconds = std::numeric_limits<double>::infinity();
  return options;
}

std::vector<Image> film(Renderer& renderer, const Settings& settings, const Frames& frames) {
  std::vector<Image> images;
  renderer.render_frames(settings, frames,
                         [&](std::uint32_t /*number*/, Image image) { images.push_back(std::move(image)); });
  return images;
}

Values mean_colour(const Image& image) {
  Values mean(3);
  for (const Rgb& pixel : image.pixels) {
    for (size_t channel = 0; channel < 3; ++channel) mean[channel] += pixel[channel] / double(image.pixels.size());
  }
  return mean;
}

Image OnDevice::picture(const Scene& scene, const Settings& settings) {
  return Renderer(scene, GetParam()).render(settings).image;
}

testing::AssertionResult OnDevice::renders_as(const Values& colour, const Scene& scene, Settings settings,
                                              double precision) {
  Renderer renderer(scene, GetParam());
  return mean_converges_to(colour, renderer, std::move(settings), precision);
}

testing::AssertionResult OnDevice::renders_as(const Values& colour, const Scene& scene,
                                              const std::vector<Method>& methods) {
  Renderer renderer(scene, GetParam());
  for (const Method method : methods) {
    auto result = mean_converges_to(colour, renderer, small_settings(method), 0.02);
    if (!result) return result;
  }
  return testing::AssertionSuccess();
}

INSTANTIATE_TEST_SUITE_P(Devices, OnDevice, testing::ValuesIn(kDevices),
                         [](const auto& instance) { return name_of(instance.param); });

}  // namespace cistern::test
