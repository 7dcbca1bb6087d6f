#include "render/devices.h"

namespace cistern::test {
namespace {

/// Seen from inside, walls of albedo 0.9 that emit 1 show 1 + 0.9 + 0.81 + ...
Scene closed_room() {
  Material wall = matte({0.9F, 0.9F, 0.9F});
  wall.emission = kWhite;
  wall.double_sided = true;
  Scene scene;
  shapes::add(scene, shapes::box({-1, -1, -1}, {1, 1, 1}), wall);
  scene.cameras.push_back({"", shapes::looking_at({0.2F, 0.1F, 0.5F}, {-1, -0.6F, -1})});
  return scene;
}

TEST_P(OnDevice, TheClosedRoomIsTenWithDefaultSettings) {
  for (const Method method : kMethods) {
    Settings settings;
    settings.method = method;
    settings.width = settings.height = 32;
    settings.samples = 4;
    EXPECT_TRUE(renders_as(Values(3, method == Method::kDi ? 1.9 : 10), closed_room(), settings, 0.015));
  }
}

TEST_P(OnDevice, EachBounceAddsOneTermOfTheClosedRoomsSeries) {
  for (const Method method : {Method::kReference, Method::kGi, Method::kPt}) {
    for (const auto& [bounces, sum] : {std::pair(1U, 1.9), {2U, 2.71}, {3U, 3.439}}) {
      Settings settings = small_settings(method);
      settings.bounces = bounces;
      EXPECT_TRUE(renders_as(Values(3, sum), closed_room(), settings, 0.03)) << " with " << bounces << " bounces";
    }
  }
}

TEST_P(OnDevice, WhiteThingsVanishInAFurnace) {
  Scene scene;
  shapes::add(scene, ground(2), matte(kWhite));
  shapes::add(scene, shapes::box({-0.9F, 0.1F, -0.4F}, {-0.1F, 0.8F, 0.4F}), glass(0, true));
  shapes::add(scene, shapes::box({0.1F, 0.1F, -0.4F}, {0.9F, 0.8F, 0.4F}), metal(kWhite, 0));
  scene.environment = uniform_environment(kWhite);
  scene.cameras.push_back(orthographic_camera({1, 2, 3}, {0, 0.4F, 0}, 0.9F));
  EXPECT_TRUE(renders_as({1, 1, 1}, scene, {Method::kReference, Method::kGi, Method::kPt}));
}

}  // namespace
}  // namespace cistern::test
