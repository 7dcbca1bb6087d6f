#include <cmath>

#include "cistern/builtin.h"
#include "cistern/error.h"
#include "render/devices.h"

namespace cistern::test {
namespace {

/// A lamp in the plane z = 0, from the origin to (1, 0.5).
Scene upright_lamp() {
  Scene scene;
  shapes::add(scene, shapes::quad({0.5F, 0.25F, 0}, {0.5F, 0, 0}, {0, 0.25F, 0}), lamp(kWhite));
  return scene;
}

Settings wide_settings() {
  Settings settings = small_settings(Method::kReference);
  settings.width = 20;
  settings.height = 12;
  return settings;
}

/// For a camera on the z axis that sees from y = -1.5 to 1.5 at the lamp, which makes four pixels a unit.
void expect_lamp_above_and_right_of_centre(const Image& image) {
  ASSERT_EQ(image.pixels.size(), 20 * 12);
  for (size_t pixel = 0; pixel < image.pixels.size(); ++pixel) {
    const size_t column = pixel % 20;
    const size_t row = pixel / 20;
    EXPECT_EQ(image.pixels[pixel][0], column >= 10 && column < 14 && row >= 4 && row < 6 ? 1 : 0)
        << column << ", " << row;
  }
}

TEST_P(OnDevice, AnOrthographicCameraShowsTrueSizesAtAnyDistance) {
  Scene scene = upright_lamp();
  for (const float distance : {1.0F, 50.0F}) {
    scene.cameras = {orthographic_camera({0, 0, distance}, {0, 0, 0}, 1.5F)};
    expect_lamp_above_and_right_of_centre(picture(scene, wide_settings()));
  }
}

TEST_P(OnDevice, APerspectiveCameraFixesTheVerticalAngle) {
  Scene scene = upright_lamp();
  scene.cameras = {{"", shapes::placement({0, 0, 3}), false, 2 * std::atan(0.5F)}};
  expect_lamp_above_and_right_of_centre(picture(scene, wide_settings()));
}

TEST_P(OnDevice, PixelsAreBoxFiltered) {
  Scene scene = upright_lamp();
  scene.cameras = {orthographic_camera({0, 0, 1}, {0, 0, 0}, 1)};
  Settings settings = small_settings(Method::kReference, 1);
  settings.samples = 64;
  EXPECT_TRUE(renders_as(Values(3, 1.0 / 8), scene, settings, 0.02));
}

TEST_P(OnDevice, ACameraIsChosenByNameOrNumber) {
  Scene scene = upright_lamp();
  scene.cameras = {orthographic_camera({0, 0, 1}, {0, 0, 2}, 1.5F), orthographic_camera({0, 0, 1}, {0, 0, 0}, 1.5F)};
  scene.cameras[1].name = "front";
  Settings settings = wide_settings();
  EXPECT_EQ(mean_colour(picture(scene, settings))[0], 0);
  for (const char* name : {"front", "1"}) {
    settings.view.camera = name;
    expect_lamp_above_and_right_of_centre(picture(scene, settings));
  }
  settings.view.camera = "2";
  EXPECT_THROW(picture(scene, settings), Error);
}

TEST_P(OnDevice, ASceneWithoutACameraIsFramedWhole) {
  for (const float scale : {1e-4F, 1.0F, 1e4F}) {
    Scene scene;
    shapes::add(scene, shapes::sphere(16), lamp(kWhite), {shapes::placement({5 * scale, -30 * scale, 0}, scale)});
    const Image image = picture(scene, small_settings(Method::kReference, 64));
    EXPECT_GT(mean_colour(image)[0], 0.25) << "it should fill much of the image";
    for (size_t i = 0; i < 64; ++i) {
      for (const size_t edge : {i, size_t{63} * 64 + i, i * 64, i * 64 + 63}) ASSERT_EQ(image.pixels[edge], kBlack);
    }
  }
}

TEST_P(OnDevice, AnEmptySceneShowsItsEnvironmentOrBlack) {
  Scene scene;
  EXPECT_TRUE(renders_as({0, 0, 0}, scene));
  scene.environment = uniform_environment({1, 2, 3});
  EXPECT_TRUE(renders_as({1, 2, 3}, scene));
}

TEST_P(OnDevice, TheEnvironmentHasMinusZInTheMiddleAndPlusXToTheRight) {
  Scene scene;
  scene.environment =
      Image{4, 2, {{0, 1, 1}, {1, 1, 1}, {2, 1, 1}, {3, 1, 1}, {0, 3, 1}, {1, 3, 1}, {2, 3, 1}, {3, 3, 1}}};
  for (const auto& [towards, colour] : {std::pair<Vec3, Values>{{0, 0, -1}, {1.5, 2, 1}}, {{1, 1, 0}, {2.5, 1, 1}}}) {
    scene.cameras = {orthographic_camera({0, 0, 0}, towards, 1)};
    EXPECT_TRUE(renders_as(colour, scene));
  }
}

TEST(Sky, IsForScenesWithNoLightAndNoEmissionAboveOne) {
  const Scene label = upright_lamp();
  EXPECT_TRUE(needs_sky(label));

  Scene bright = label;
  bright.materials[0].emission = {0, 0, 1.01F};
  EXPECT_FALSE(needs_sky(bright));
  bright.instances.clear();
  EXPECT_TRUE(needs_sky(bright));

  Scene lit = label;
  lit.lights.emplace_back();
  EXPECT_FALSE(needs_sky(lit));

  Scene outdoors = label;
  outdoors.environment = default_sky();
  EXPECT_FALSE(needs_sky(outdoors));
}

}  // namespace
}  // namespace cistern::test
