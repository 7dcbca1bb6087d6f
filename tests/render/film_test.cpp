#include <cmath>
#include <numbers>

#include "render/devices.h"

// What reaches the image besides light: layers, alpha, and changes to the camera and the environment.
namespace cistern::test {
namespace {

/// A card 3 ahead of the camera that fills the right half of its view. Both are moved along X by `offset`.
Scene half_card(const Material& material, double offset = 0) {
  Scene scene;
  shapes::add(scene, shapes::quad({2, 0, -3}, {2, 0, 0}, {0, 4, 0}), material);
  scene.instances[0].object = 7;
  scene.environment = uniform_environment(kWhite);
  scene.cameras.push_back({.name = "", .vertical_fov = std::numbers::pi_v<float> / 2});
  scene.instances[0].transform[12] = scene.cameras[0].transform[12] = offset;
  return scene;
}

TEST_P(OnDevice, LayersDescribeTheSurfaceInTheScenesOwnCoordinates) {
  for (const double offset : {0.0, 1000.0}) {
    Settings settings = small_settings(Method::kPt, 4);
    settings.layers = true;
    const Image image = picture(half_card(matte({0.25F, 0.5F, 0.75F}), offset), settings);
    ASSERT_EQ(image.layers.size(), 16);
    EXPECT_TRUE(image.alpha.empty());
    const Layers& card = image.layers[3];  // at the top right
    EXPECT_EQ(card.albedo, (Rgb{0.25F, 0.5F, 0.75F}));
    EXPECT_NEAR(card.normal[2], 1, 1e-5);
    EXPECT_NEAR(card.depth, 3, 1e-4);
    EXPECT_NEAR(card.position[0], offset + 2.25, 1e-3);
    EXPECT_NEAR(card.position[1], 2.25, 1e-4);
    EXPECT_NEAR(std::hypot(card.motion[0], card.motion[1]), 0, 1e-5);
    EXPECT_EQ(card.object, 7);
    EXPECT_EQ(image.layers[0].object, 0);
    EXPECT_EQ(image.layers[0].position, (Vec3{0, 0, 0}));
  }
}

TEST_P(OnDevice, ATransparentBackgroundStillLightsTheScene) {
  Settings settings = small_settings(Method::kReference, 3);
  settings.transparent = true;
  settings.samples = 256;
  const Image image = picture(half_card(metal({0.5F, 0.5F, 0.5F}, 0)), settings);
  for (const size_t column : {0, 1, 2}) {
    // Jitter is stratified, so exactly half of the middle pixel's samples hit. Fresnel adds a little at the side.
    EXPECT_NEAR(image.alpha[3 + column], 0.5 * double(column), 1e-4);
    EXPECT_NEAR(image.pixels[3 + column][0], 0.25 * double(column), 1e-3);
  }
}

TEST_P(OnDevice, ALensBlursWhatIsOutOfFocusAndFocusesOnWhatIsAhead) {
  Scene scene = half_card(lamp(kWhite));
  scene.instances[0].transform[12] = -0.01;
  scene.environment.reset();
  Settings settings = small_settings(Method::kReference);
  settings.samples = 1024;
  settings.view.aperture = 3;
  const auto beside_the_edge = [&] { return picture(scene, settings).pixels[8 * 16 + 5][0]; };
  EXPECT_EQ(beside_the_edge(), 0);

  // Focused far away, the card is seen through the lens's own disc, of radius 1.5. The pixel looks at x from -1.125 to
  // -0.75, so it averages the share of that disc beyond a chord.
  settings.view.focus = 1e9;
  double expected = 0;
  for (int i = 0; i < 100; ++i) {
    const double chord = (0.74 + 0.375 * (i + 0.5) / 100) / 1.5;
    expected += (std::acos(chord) - chord * std::sqrt(1 - chord * chord)) / std::numbers::pi / 100;
  }
  EXPECT_NEAR(beside_the_edge(), expected, 5 * std::sqrt(expected / 1024));
}

TEST_P(OnDevice, AViewCanReplaceTheCamerasPlaceAimAndAngle) {
  Settings settings = small_settings(Method::kReference, 2);
  settings.layers = true;
  settings.view = {.camera = "", .position = {{2, 1, 7}}, .target = {{2, 1, 0}}, .fov = 20, .aperture = 0, .focus = {}};
  const Layers top_left = picture(half_card(matte(kWhite)), settings).layers[0];
  const double off_axis = 10 * std::tan(std::numbers::pi / 18) / 2;
  EXPECT_NEAR(top_left.depth, 10, 1e-4);
  EXPECT_NEAR(top_left.position[0], 2 - off_axis, 1e-4);
  EXPECT_NEAR(top_left.position[1], 1 + off_axis, 1e-4);
}

TEST_P(OnDevice, TurningTheEnvironmentTurnsBothTheBackgroundAndItsLight) {
  // The map is bright towards +X. A quarter turn anticlockwise takes that to -Z, where the camera looks.
  Scene scene = half_card(matte(kWhite));
  scene.environment = Image{64, 1, std::vector<Rgb>(64, kBlack)};
  std::fill(scene.environment->pixels.begin() + 32, scene.environment->pixels.end(), kWhite);
  scene.environment_rotation = std::numbers::pi_v<float> / 2;
  EXPECT_TRUE(renders_as({0.5, 0.5, 0.5}, scene));
  scene.environment_rotation *= -1;
  scene.materials[0] = matte({0.5F, 0.5F, 0.5F});
  EXPECT_TRUE(renders_as({0.25, 0.25, 0.25}, scene));
}

}  // namespace
}  // namespace cistern::test
