#include <cmath>

#include "render/devices.h"
#include "render/images.h"
#include "support/moving_scenes.h"

namespace cistern::test {
namespace {

using shapes::placement;

Settings denoised(Method method, std::uint32_t side) {
  Settings settings = small_settings(method, side);
  settings.samples = 1;
  settings.warmup = 12;
  settings.bounces = 4;
  settings.denoise = true;
  return settings;
}

double mean_error(const Image& image, const Image& truth) {
  double sum = 0;
  for (size_t i = 0; i < truth.pixels.size(); ++i) sum += std::abs(grey(image.pixels[i]) - grey(truth.pixels[i]));
  return sum / double(truth.pixels.size()) / mean_grey(truth);
}

/// A floor that fills the view, from under a wide lamp.
Scene lit_floor(const Material& floor) {
  Scene scene;
  shapes::add(scene, ground(20), floor);
  shapes::add(scene, shapes::quad({0, 2, 0}, {1, 0, 0}, {0, 0, 1}), lamp({4, 4, 4}));
  scene.cameras.push_back(orthographic_camera({0, 1, 0}, {0, 0, 0}, 1));
  return scene;
}

TEST_P(OnDevice, DenoisingLowersTheErrorAndKeepsTheBrightness) {
  Renderer renderer(showroom(), GetParam());
  for (const Method method : kMethods) {
    Settings settings = denoised(method, 48);
    const Image smooth = renderer.render(settings).image;
    settings.denoise = false;
    const Image raw = renderer.render(settings).image;
    settings.samples = 128;
    const Image truth = renderer.render_reference_for(settings).image;
    EXPECT_LT(mean_error(smooth, truth), 0.6 * mean_error(raw, truth)) << name_of(method);
    EXPECT_NEAR(mean_grey(smooth) / mean_grey(truth), 1, 0.05) << name_of(method);
  }
}

TEST_P(OnDevice, DenoisingLeavesTexturesSharp) {
  Scene scene = lit_floor(matte(kWhite));
  scene.materials[0].base_colour_texture = add_stripes(scene, {{255, 255, 255, 255}, {63, 63, 63, 255}});
  scene.materials[0].base_colour_texture->uv_map[0][0] = 320;  // a stripe for each pixel
  const Image image = picture(scene, denoised(Method::kPt, 32));
  const auto [dark, light] = std::minmax({grey(image.pixels[528]), grey(image.pixels[529])});
  EXPECT_NEAR(dark / light, 0.05, 0.005);
}

TEST_P(OnDevice, ADenoisedStillApproachesTheTruth) {
  Renderer renderer(showroom(), GetParam());
  Settings settings = denoised(Method::kPt, 24);
  settings.warmup = 0;
  settings.samples = 2048;
  const Image truth = renderer.render_reference_for(settings).image;
  settings.seed = 1;
  settings.samples = 8;
  const double early = mean_error(renderer.render(settings).image, truth);
  settings.samples = 256;
  EXPECT_LT(mean_error(renderer.render(settings).image, truth), early / 2);
}

TEST_P(OnDevice, TheDenoiserForgetsALightThatGoesOut) {
  Scene scene = lit_floor(matte(kWhite));
  Animation parts;
  parts.materials = parts.emitters = {1};
  animate(scene, parts, [](double seconds, Pose& pose) {
    if (seconds > 0.5) pose.materials[0].emission = {0.4F, 0.4F, 0.4F};
  });
  Renderer renderer(scene, GetParam());
  const auto images = film(renderer, denoised(Method::kPt, 32), {0, 4, 1});
  EXPECT_NEAR(mean_grey(images[4]) / mean_grey(images[0]), 0.1, 0.05) << "a plain average would still show 0.8";
}

TEST_P(OnDevice, AMovingLampLeavesNoTrail) {
  Scene scene;
  shapes::add(scene, ground(0.2F), lamp({100, 100, 100}));
  scene.cameras.push_back(orthographic_camera({0, 1, 0}, {0, 0, 0}, 1));
  Animation parts;
  parts.instances = {0};
  animate(scene, parts, [](double seconds, Pose& pose) { pose.instances[0] = placement({float(seconds), 0, 0}); });
  Renderer renderer(scene, GetParam());
  Settings settings = denoised(Method::kPt, 40);
  settings.transparent = true;
  const Image image = film(renderer, settings, {0, 6, 10}).back();
  // It now covers the columns from 28 to 35.
  for (size_t pixel = 800; pixel < 826; ++pixel) EXPECT_EQ(grey(image.pixels[pixel]) + image.alpha[pixel], 0) << pixel;
  EXPECT_NEAR(grey(image.pixels[832]), 100, 1);
  EXPECT_NEAR(image.alpha[832], 1, 0.01);
}

TEST_P(OnDevice, EdgesAreAntialiased) {
  Scene scene;
  shapes::add(scene, shapes::quad({-2, 0, 0}, {2.0625F, 0, 0}, {0, 0, -2}), lamp(kWhite));
  scene.cameras.push_back(orthographic_camera({0, 1, 0}, {0, 0, 0}, 1));
  Settings settings = denoised(Method::kPt, 16);
  settings.warmup = 31;
  const Image image = picture(scene, settings);
  for (size_t row = 0; row < 16; ++row) EXPECT_NEAR(grey(image.pixels[16 * row + 8]), 0.5, 0.1);
}

}  // namespace
}  // namespace cistern::test
