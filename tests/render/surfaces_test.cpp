#include <cmath>
#include <numbers>

#include "render/devices.h"

namespace cistern::test {
namespace {

const Values kDark = {0, 0, 0};
const Values kOne = {1, 1, 1};

/// A camera at y = 1 that looks straight down on a square of side 1.
Scene seen_from_above() {
  Scene scene;
  scene.cameras.push_back(orthographic_camera({0, 1, 0}, {0, 0, 0}, 0.5F));
  return scene;
}

/// Adds a level sheet, so wide that what passes its edges does not count.
void add_sheet(Scene& scene, float height, bool faces_up, const Material& material) {
  shapes::add(scene, shapes::quad({0, height, 0}, {200, 0, 0}, {0, 0, faces_up ? -200.0F : 200.0F}), material);
}

/// A white floor that shows 1 unless something shades it.
Scene sunlit_floor() {
  constexpr float kLux = std::numbers::pi_v<float>;
  Scene scene = seen_from_above();
  add_sheet(scene, 0, true, matte(kWhite));
  scene.lights = {{LightType::kDirectional, shapes::looking_at({0, 1, 0}, {0, 0, 0}), {kLux, kLux, kLux}}};
  return scene;
}

Material blended(Material material, float alpha) {
  material.alpha_mode = AlphaMode::kBlend;
  material.alpha = alpha;
  return material;
}

TEST_P(OnDevice, ASingleSidedFaceEmitsFromItsFrontOnly) {
  for (const bool double_sided : {false, true}) {
    for (const bool faces_up : {false, true}) {
      Scene scene = seen_from_above();
      Material material = lamp(kWhite);
      material.double_sided = double_sided;
      add_sheet(scene, 0, true, matte(kWhite));
      add_sheet(scene, 2, faces_up, material);
      EXPECT_TRUE(renders_as(double_sided || !faces_up ? kOne : kDark, scene));
    }
  }
}

TEST_P(OnDevice, OnlyCameraRaysPassThroughTheBackOfASingleSidedFace) {
  Scene scene = seen_from_above();
  add_sheet(scene, 0, true, lamp(kWhite));
  add_sheet(scene, 0.5F, false, matte(kBlack));
  EXPECT_TRUE(renders_as(kOne, scene));
  scene.materials.back().double_sided = true;
  EXPECT_TRUE(renders_as(kDark, scene));

  for (const bool faces_up : {false, true}) {
    Scene shaded = sunlit_floor();
    add_sheet(shaded, 2, faces_up, matte(kBlack));
    EXPECT_TRUE(renders_as(kDark, shaded));
  }
}

TEST_P(OnDevice, ReuseNeitherLightsAShadowNorDarkensItsEdge) {
  Scene scene = sunlit_floor();
  shapes::add(scene, ground(1), matte(kBlack), {shapes::placement({-1, 2, 0})});
  Renderer renderer(scene, GetParam());
  for (const Method method : {Method::kDi, Method::kGi, Method::kPt}) {
    for (const Visibility visibility : {Visibility::kReuse, Visibility::kShade}) {
      Settings settings = small_settings(method);
      settings.visibility = visibility;
      settings.neighbours = 3;
      settings.radius = 4;
      // The edge lies between columns 7 and 8, where rounding may go either way.
      const auto beside_the_edge = [&](std::uint32_t seed) {
        settings.seed = seed;
        const Image image = renderer.render(settings).image;
        Values columns(2);
        for (size_t row = 0; row < 16; ++row) {
          columns[0] += image.pixels[16 * row + 6][0] / 16;
          columns[1] += image.pixels[16 * row + 9][0] / 16;
        }
        return columns;
      };
      EXPECT_TRUE(converges_to({0, 1}, 0.02, beside_the_edge)) << " under " << name_of(method);
    }
  }
}

TEST_P(OnDevice, AMirroredInstanceKeepsItsFront) {
  Scene scene = seen_from_above();
  add_sheet(scene, 0, true, matte(kWhite));
  add_sheet(scene, 2, false, lamp(kWhite));
  scene.meshes[0].normals.assign(4, {0, 1, 0});
  for (Instance& instance : scene.instances) instance.transform[0] = -1;
  EXPECT_TRUE(renders_as(kOne, scene));
}

TEST_P(OnDevice, AMaskIsAllOrNothingAboutItsCutoff) {
  for (const float alpha : {0.29F, 0.31F}) {
    Material mask = matte(kBlack);
    mask.alpha_mode = AlphaMode::kMask;
    mask.alpha = alpha;
    mask.alpha_cutoff = 0.3F;
    Scene scene = sunlit_floor();
    add_sheet(scene, 0.5F, true, mask);
    EXPECT_TRUE(renders_as(alpha < 0.3F ? kOne : kDark, scene));
  }
}

TEST_P(OnDevice, ABlendedSheetDimsTheLightAndTheViewIndependently) {
  Scene scene = sunlit_floor();
  add_sheet(scene, 0.5F, true, blended(matte(kBlack), 0.25F));
  EXPECT_TRUE(renders_as(Values(3, 0.75 * 0.75), scene));
}

TEST_P(OnDevice, PassingABlendedLampIsNotABounce) {
  Scene scene = seen_from_above();
  add_sheet(scene, 0, true, matte(kWhite));
  add_sheet(scene, 1.5F, false, blended(lamp({1, 0, 1}), 0.4F));
  add_sheet(scene, 2, false, lamp({0, 1, 1}));
  for (const Method method : kMethods) {
    Settings settings = small_settings(method);
    settings.bounces = 1;
    EXPECT_TRUE(renders_as({0.4, 0.6, 1}, scene, settings, 0.02));
  }
}

TEST_P(OnDevice, ASolidAbsorbsByTheBeerLambertLaw) {
  Material tinted = glass(0, true);
  tinted.attenuation_colour = {0.9F, 0.7F, 0.5F};
  tinted.attenuation_distance = 0.25F;
  Scene scene = seen_from_above();
  add_sheet(scene, 0, true, lamp(kWhite));
  shapes::add(scene, shapes::box({-2, 0.25F, -2}, {2, 0.75F, 2}), tinted);

  // Each face reflects 4%, and light may cross the slab any odd number of times.
  Values expected;
  for (const double colour : tinted.attenuation_colour) {
    const double crossing = colour * colour;
    expected.push_back(0.96 * 0.96 * crossing / (1 - 0.04 * 0.04 * crossing * crossing));
  }
  EXPECT_TRUE(renders_as(expected, scene));
}

TEST_P(OnDevice, WhatAMirrorShowsIsLitUnderEveryMethod) {
  // Light arrives at 45°, and passes beside the small mirror that turns the view from the horizontal to the floor.
  Scene scene = sunlit_floor();
  scene.lights[0].transform = shapes::looking_at({1, 1, 0}, {0, 0, 0});
  scene.cameras = {orthographic_camera({0, 5, 1}, {0, 5, 0}, 0.01F)};
  shapes::add(scene, shapes::quad({0, 5, 0}, {0.02F, 0, 0}, {0, 0.02F, 0.02F}), metal(kWhite, 0));
  EXPECT_TRUE(renders_as(Values(3, std::sqrt(0.5)), scene));
}

}  // namespace
}  // namespace cistern::test
