#include "cistern/builtin.h"
#include "render/devices.h"
#include "render/trial.h"

namespace cistern::test {
namespace {

/// Sharp edges under even light: all of its noise is in where camera rays go, which reuse does nothing for.
Scene pebbles() {
  Scene scene;
  scene.environment = uniform_environment(kWhite);
  std::vector<Transform> places;
  for (int row = -5; row <= 5; ++row) {
    for (int column = -5; column <= 5; ++column)
      places.push_back(shapes::placement({float(column), float(row), 0}, 0.3F));
  }
  shapes::add(scene, shapes::sphere(8), metal({0.2F, 0.2F, 0.2F}, 0), places);
  return scene;
}

/// A floor that is lit only by way of a bright spot on the ceiling.
Scene uplit_floor() {
  Scene scene;
  shapes::add(scene, ground(4), matte(kWhite));
  shapes::add(scene, shapes::quad({0, 2, 0}, {4, 0, 0}, {0, 0, 4}), matte(kWhite));
  shapes::add(scene, shapes::quad({0, 1.8F, 0}, {0, 0, 0.1F}, {0.1F, 0, 0}), lamp(kWhite));
  scene.cameras.push_back(orthographic_camera({0, 1, 0.1F}, {0, 0, 0}, 1));
  return scene;
}

Settings still() {
  Settings settings;
  settings.width = settings.height = 64;
  settings.samples = 8;
  return settings;
}

TEST_P(OnDevice, AStillThatReuseCannotHelpIsThePathTracersImage) {
  Renderer renderer(pebbles(), GetParam());
  Settings plain = still();
  plain.method = Method::kReference;
  plain.samples = 8 * kSamplesPerFrame;
  const Rendering chosen = renderer.render(still());
  EXPECT_EQ(chosen.stats.samples, plain.samples);
  EXPECT_TRUE(chosen.image.pixels == renderer.render(plain).image.pixels);
}

TEST_P(OnDevice, AStillThatReuseHelpsKeepsNothingOfItsTrial) {
  Renderer renderer(uplit_floor(), GetParam());
  Settings forced = still();
  forced.fallback = false;
  const Rendering chosen = renderer.render(still());
  EXPECT_GT(mean_colour(chosen.image)[0], 0);
  EXPECT_TRUE(chosen.image.pixels == renderer.render(forced).image.pixels);
}

TEST(Fallback, IsNotLeftToChanceInAThumbnail) {
  Scene scene = demo_scene();
  scene.animation.reset();
  Renderer renderer(std::move(scene), DeviceKind::kCpu);
  Settings settings;
  settings.width = 96;
  settings.height = 54;
  settings.time_limit = 0.001F;
  for (settings.seed = 0; settings.seed < 20; ++settings.seed) {
    for (const auto& pass : renderer.render(settings).stats.passes) EXPECT_NE(pass.name, "paths") << settings.seed;
  }
}

TEST(Fallback, IsOnlyForALongStillWhoseReuseWasLeftAlone) {
  const auto with = [](const std::function<void(Settings&)>& change) {
    Settings settings;
    change(settings);
    return may_fall_back(settings);
  };
  EXPECT_TRUE(with([](Settings& settings) { settings.bounces = settings.seed = 3; }));
  EXPECT_TRUE(with([](Settings& settings) { settings.time_limit = 1; }));
  EXPECT_FALSE(with([](Settings& settings) { settings.fallback = false; }));
  EXPECT_FALSE(with([](Settings& settings) { settings.mis = Mis::kBalance; }));
  EXPECT_FALSE(with([](Settings& settings) { settings.neighbours = 3; }));
  EXPECT_FALSE(with([](Settings& settings) { settings.method = Method::kGi; }));
  EXPECT_FALSE(with([](Settings& settings) { settings.warmup = 1; }));
  EXPECT_FALSE(with([](Settings& settings) { settings.samples = 7; }));
  EXPECT_FALSE(with([](Settings& settings) { settings.denoise = true; }));
}

}  // namespace
}  // namespace cistern::test
