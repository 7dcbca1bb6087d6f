#include "cistern/viewport.h"

#include "cistern/error.h"
#include "io/image/exposure.h"
#include "render/devices.h"
#include "support/moving_scenes.h"

namespace cistern::test {
namespace {

/// A lit floor that fills the view from 3 above it.
Scene lit_floor() {
  Scene scene;
  shapes::add(scene, ground(100), matte({0.5F, 0.5F, 0.5F}));
  scene.environment = uniform_environment(kWhite);
  scene.cameras.push_back(orthographic_camera({0, 3, 0.001F}, {0, 0, 0}, 1));
  return scene;
}

std::array<std::uint8_t, 4> middle_of(const DisplayImage& picture) {
  return picture.pixels[picture.height / 2 * picture.width + picture.width / 2];
}

TEST_P(OnDevice, AViewportsPictureIsItsImageAsAPngWouldShowIt) {
  Renderer renderer(showroom(), GetParam());
  Viewport viewport(renderer, small_settings(Method::kPt, 45));
  EXPECT_THROW(viewport.picture(), Error);
  viewport.step();
  const DisplayImage picture = viewport.picture(0.5F);
  const DisplayImage expected = io::develop(viewport.image(), 0.5F);
  ASSERT_EQ(picture.pixels.size(), expected.pixels.size());
  for (size_t i = 0; i < 4 * picture.pixels.size(); ++i)
    ASSERT_NEAR(picture.pixels[i / 4][i % 4], expected.pixels[i / 4][i % 4], 1);
}

TEST_P(OnDevice, AViewportThatMovesConvergesToTheStillOfWhereItStops) {
  Renderer renderer(showroom_with_moving_occluders(), GetParam());
  Settings start = small_settings(Method::kPt);
  Settings end = start;
  end.at = 0.5;
  end.view.fov = 35;
  const auto difference = [&](std::uint32_t seed) {
    start.seed = end.seed = seed;
    Viewport viewport(renderer, start);
    viewport.step();
    viewport.look(end.view);
    viewport.seek(*end.at);
    viewport.step();
    const double ours = mean_colour(viewport.image())[1];
    return Values{1 + ours - mean_colour(renderer.render_reference_for(end).image)[1]};
  };
  EXPECT_TRUE(converges_to({1}, 0.01, difference));
}

TEST(Viewport, RefinesUntilSomethingChangesOrItIsFinished) {
  Renderer renderer(showroom_with_moving_lights(), DeviceKind::kCpu);
  Viewport viewport(renderer, small_settings(Method::kDi, 4));
  viewport.step();
  viewport.seek(0);
  EXPECT_EQ(viewport.step().samples, 2);
  viewport.seek(0.25);
  EXPECT_EQ(viewport.step().samples, 1);
  for (std::uint32_t frame = 1; frame < Viewport::kMostSamples; ++frame) viewport.step();
  const Image finished = viewport.image();
  EXPECT_EQ(viewport.step().samples, Viewport::kMostSamples);
  EXPECT_EQ(viewport.image().pixels, finished.pixels);
  renderer.render(small_settings(Method::kDi, 4));  // which moves the scene to time 0
  EXPECT_EQ(viewport.step().samples, 1);
}

TEST(Viewport, TellsWhereItIsAndHowFarItSees) {
  Renderer renderer(lit_floor(), DeviceKind::kCpu);
  Viewport viewport(renderer, small_settings(Method::kDi));
  viewport.step();
  EXPECT_NEAR(viewport.viewpoint().position[1], 3, 1e-4);
  EXPECT_NEAR(viewport.viewpoint().forward[1], -1, 1e-4);
  EXPECT_NEAR(viewport.depth_ahead(), 3, 1e-2);
}

TEST(Viewport, ConfidenceClimbsToTheCapAndShiftsOnAPlaneDoNotFail) {
  Renderer renderer(lit_floor(), DeviceKind::kCpu);
  Settings settings = small_settings(Method::kDi);
  settings.neighbours = 0;
  settings.cap = 15;
  constexpr std::array<std::uint8_t, 4> kBottom = {51, 26, 128, 255};
  constexpr std::array<std::uint8_t, 4> kMiddle = {26, 166, 153, 255};
  constexpr std::array<std::uint8_t, 4> kBlank = {0, 0, 0, 255};
  const auto after = [&](int frames, Channel channel) {
    Viewport viewport(renderer, settings, {.channel = channel});
    for (int frame = 0; frame < frames; ++frame) viewport.step();
    return middle_of(viewport.picture());
  };
  for (size_t c = 0; c < 4; ++c) {
    EXPECT_NEAR(after(1, Channel::kConfidence)[c], kBottom[c], 1);
    EXPECT_NEAR(after(30, Channel::kConfidence)[c], kMiddle[c], 1);
    EXPECT_NEAR(after(30, Channel::kFailures)[c], kBottom[c], 1);
  }
  EXPECT_EQ(after(1, Channel::kFailures), kBlank);
}

}  // namespace
}  // namespace cistern::test
