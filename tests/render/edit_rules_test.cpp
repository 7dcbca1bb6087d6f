#include <gmock/gmock.h>

#include <cmath>

#include "cistern/viewport.h"
#include "render/devices.h"
#include "render/refusal.h"
#include "render/stage.h"

// Which edits are refused, and which compile the scene again.
namespace cistern::test {
namespace {

using shapes::placement;
using testing::HasSubstr;

TEST(Edits, ThatAreRefusedNameThePartAndChangeNothing) {
  Renderer renderer(showroom(), DeviceKind::kCpu);
  Viewport viewport(renderer, small_settings(Method::kDi, 4));
  viewport.step();
  Transform transposed = kIdentity;
  transposed[3] = 2;
  Material rough = matte(kWhite);
  rough.roughness = 2;
  Material textured = matte(kWhite);
  textured.base_colour_texture = Texture{.uv_set = 1};
  const std::vector<std::pair<std::function<void()>, std::string>> cases = {
      {[&] { renderer.set_transform(99, kIdentity); }, "no instance 99"},
      {[&] { renderer.set_transforms(std::array{placement({1, 0, 0}), transposed}, std::array{0U, 1U}); },
       "instance 1: its transform's last row"},
      {[&] { renderer.set_transform(0, placement({0, 0, 0}, 1e12F)); }, "instance 0: it reaches beyond"},
      {[&] { renderer.set_transforms(std::vector<Transform>(1)); }, "is for 11 instances, but has 1"},
      {[&] { renderer.move_lights(std::array<Vec3, 3>{{{1, 1, 1}, {2, 2, 2}, {0, NAN, 0}}}); },
       "light 2: its position"},
      {[&] { renderer.move_lights(std::array<Vec3, 2>{}, std::array{0U, 3U}); }, "no light 3"},
      {[&] { renderer.set_intensities(std::vector{Rgb{1, -1, 1}}, std::array{1U}); }, "light 1: its intensity"},
      {[&] { renderer.set_light(0, {.range = 0}); }, "light 0: its range"},
      {[&] { renderer.set_material(1, rough); }, "material 1: its roughness must be from 0 to 1, not 2"},
      {[&] { renderer.set_material(1, textured); }, "mesh 1 lacks the uvs"},
      {[&] { renderer.set_camera(0, {.name = "", .vertical_fov = 60}); }, "camera 0: its vertical_fov"},
      {[&] { renderer.set_camera(1, {}); }, "no camera 1"}};
  for (const auto& [edit, cause] : cases) EXPECT_THAT(refusal_of(edit), HasSubstr(cause));
  EXPECT_EQ(renderer.scene().lights, showroom().lights);
  EXPECT_EQ(renderer.scene().instances[0].transform, kIdentity);
  renderer.set_lights(showroom().lights);  // and nor does one that changes no value
  EXPECT_EQ(viewport.step().samples, 2);
}

TEST(Edits, OfOneMorePartEachFrameSoonStopCompiling) {
  Scene scene;
  for (int i = 0; i < 24; ++i) {
    shapes::add(scene, shapes::sphere(6), matte(kWhite), {placement({3 * float(i), 0, 0})});
    scene.lights.emplace_back();
  }
  Renderer renderer(scene, DeviceKind::kCpu);
  Viewport viewport(renderer, small_settings(Method::kDi, 4));
  for (std::uint32_t i = 0; i < 24; ++i) {
    renderer.set_transform(i, placement({3 * float(i), 1, 0}));
    renderer.set_light(i, {.transform = placement({0, 9, 0})});
    renderer.set_material(i, matte({0.5F, 0.5F, 0.5F}));
    viewport.step();
  }
  EXPECT_EQ(Stage::of(renderer)->compilations(), 3);
}

TEST(Edits, LeaveTheViewThatFramesASceneWithoutACamera) {
  Scene scene;
  shapes::add(scene, shapes::sphere(6), lamp(kWhite));
  Renderer renderer(scene, DeviceKind::kCpu);
  Viewport viewport(renderer, small_settings(Method::kDi, 4));
  viewport.step();
  const Vec3 before = viewport.viewpoint().position;
  renderer.set_transform(0, placement({50, 0, 0}));
  viewport.step();
  for (size_t axis = 0; axis < 3; ++axis) EXPECT_NEAR(viewport.viewpoint().position[axis], before[axis], 1e-4);
  EXPECT_EQ(mean_colour(viewport.image())[0], 0);
}

TEST(Edits, ThatCarryASceneFarAwayLoseNoPrecision) {
  const auto place = [](double x, Transform transform = kIdentity) {
    transform[12] += x;
    return transform;
  };
  Scene scene;
  shapes::add(scene, shapes::sphere(16), matte(kWhite));
  scene.environment = uniform_environment(kWhite);
  scene.cameras.push_back(orthographic_camera({0, 0, 5}, {0, 0, 0}, 1));
  Renderer renderer(scene, DeviceKind::kCpu);
  Settings settings = small_settings(Method::kReference, 8);
  settings.layers = true;
  const Image near = renderer.render(settings).image;
  Camera camera = scene.cameras[0];
  for (const double x : {1.0, 1e8}) {
    renderer.set_transform(0, place(x));
    camera.transform = place(x, scene.cameras[0].transform);
    renderer.set_camera(0, camera);
    const Image far = renderer.render(settings).image;
    for (size_t i = 0; i < far.layers.size(); ++i) ASSERT_NEAR(far.layers[i].depth, near.layers[i].depth, 1e-4) << x;
  }
}

TEST(Edits, AnImageDrawnByPowerKnowsWhichLightHasBecomeTheBrightest) {
  Scene scene;
  shapes::add(scene, ground(9), matte(kWhite));
  scene.lights.assign(4096, {.transform = placement({0, 1, 0}), .intensity = {1e-9F, 1e-9F, 1e-9F}});
  scene.cameras.push_back(orthographic_camera({0, 3, 0.001F}, {0, 0, 0}, 1e-3F));
  Renderer renderer(scene, DeviceKind::kCpu);
  Settings settings = small_settings(Method::kDi, 2);
  settings.lights = LightProposal::kPower;
  for (const float intensity : {1e-8F, 1.0F}) {
    renderer.set_intensities(std::vector{Rgb{intensity, intensity, intensity}}, std::array{7U});
    renderer.render(settings);
  }
  EXPECT_NEAR(mean_colour(renderer.render(settings).image)[0], 1 / std::numbers::pi, 0.1);
}

}  // namespace
}  // namespace cistern::test
