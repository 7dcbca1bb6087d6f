#include "cistern/viewport.h"
#include "render/devices.h"
#include "render/stage.h"
#include "support/moving_scenes.h"

// What edits do to images.
namespace cistern::test {
namespace {

using shapes::looking_at;
using shapes::placement;

// Of the showroom's instances and materials alike.
constexpr std::uint32_t kFloor = 0;
constexpr std::uint32_t kWall = 1;
constexpr std::uint32_t kBall = 3;
constexpr std::uint32_t kPanel = 9;

template <typename Change>
void change_material(Renderer& renderer, std::uint32_t index, const Change& change) {
  Material material = renderer.scene().materials[index];
  change(material);
  renderer.set_material(index, material);
}

/// Much changes as `t` goes from 0 to 1, but nothing that needs compiling twice.
void edit_everything(Renderer& renderer, float t) {
  const std::array transforms = {placement({t - 0.5F, 0.4F, -0.4F}, 0.4F, t), placement({1.5F * t, 0, 0})};
  renderer.set_transforms(transforms, std::array{kBall, kPanel});
  renderer.move_lights(std::array<Vec3, 1>{{{3 * t - 1, 1.6F, 1}}}, std::array{0U});
  renderer.set_intensities(std::array<Rgb, 3>{{{2, 1, 1}, {6 * t, 6 * t, 0}, {1 - t, 1 - t, 1 - t}}});
  change_material(renderer, kFloor, [&](Material& floor) { floor.base_colour[1] = 0.2F + t / 2; });
  change_material(renderer, kWall, [&](Material& wall) { wall.emission = {t, 0.1F, t}; });
  renderer.set_camera(0, {"", looking_at({0.4F * t, 1.7F, 3}, {0, 0.35F, 0})});
}

/// The green of each quarter.
Values quarters(const Image& image) {
  Values means(4);
  for (size_t i = 0; i < image.pixels.size(); ++i)
    means[2 * i / image.pixels.size() * 2 + i % image.width * 2 / image.width] +=
        4 * image.pixels[i][1] / double(image.pixels.size());
  return means;
}

/// Whether `ours(seed)` converges to the image of a new renderer of `scene`.
testing::AssertionResult converges_to_fresh(const Scene& scene, DeviceKind device, Settings settings,
                                            const std::function<Image(std::uint32_t)>& ours) {
  Renderer fresh(scene, device);
  Settings long_run = settings;
  long_run.samples = 16;
  const Values scale = quarters(fresh.render_reference_for(long_run).image);
  return converges_to(Values(4, 1), 0.03, [&](std::uint32_t seed) {
    settings.seed = seed;
    Values values = quarters(ours(seed));
    const Values truth = quarters(fresh.render_reference_for(settings).image);
    for (size_t i = 0; i < 4; ++i) values[i] = 1 + (values[i] - truth[i]) / scale[i];
    return values;
  });
}

testing::AssertionResult is_as_if_new(Renderer& renderer, DeviceKind device,
                                      Settings settings = small_settings(Method::kPt)) {
  return converges_to_fresh(renderer.scene(), device, settings, [&](std::uint32_t seed) {
    settings.seed = seed;
    return renderer.render(settings).image;
  });
}

TEST_P(OnDevice, AnEditedSceneConvergesToANewRenderersImage) {
  Renderer renderer(showroom(), GetParam());
  for (const float t : {0.1F, 0.875F}) {
    edit_everything(renderer, t);
    EXPECT_TRUE(is_as_if_new(renderer, GetParam())) << t;
  }
  EXPECT_EQ(Stage::of(renderer)->compilations(), 2);
  EXPECT_EQ(renderer.scene().instances[kPanel].transform, placement({1.5F * 0.875F, 0, 0}));
  EXPECT_EQ(renderer.scene().lights[0].transform, placement({3 * 0.875F - 1, 1.6F, 1}));
}

TEST_P(OnDevice, AFrameThatReusesHistoryAcrossEditsIsUnbiased) {
  Renderer renderer(showroom(), GetParam());
  edit_everything(renderer, 0.7F);
  const Scene last = renderer.scene();
  for (const Method method : {Method::kDi, Method::kGi, Method::kPt}) {
    Settings settings = small_settings(method);
    settings.bounces = 5;
    const auto frame = [&](std::uint32_t seed) {
      settings.seed = seed;
      Viewport viewport(renderer, settings);
      for (const float t : {0.1F, 0.1F, 0.4F, 0.7F}) {
        edit_everything(renderer, t);
        viewport.step();
      }
      return viewport.image();
    };
    EXPECT_TRUE(converges_to_fresh(last, GetParam(), settings, frame)) << name_of(method);
  }
  EXPECT_EQ(Stage::of(renderer)->compilations(), 2);
}

TEST_P(OnDevice, EditsThatChangeWhatASceneIsMadeOfShowUnderALiveViewport) {
  Scene scene = showroom();
  scene.lights[0].intensity = kBlack;
  Renderer renderer(scene, GetParam());
  Viewport viewport(renderer, small_settings(Method::kPt));
  const std::vector<std::function<void()>> edits = {
      [&] { renderer.set_intensities(std::vector{Rgb{4, 4, 4}}, std::array{0U}); },
      [&] { renderer.set_light(1, {LightType::kDirectional, looking_at({1, 1, 1}, {0, 0, 0}), {2, 2, 2}}); },
      [&] { change_material(renderer, kFloor, [](Material& floor) { floor.emission = kWhite; }); },
      [&] { change_material(renderer, kPanel, [](Material& panel) { panel.emission_texture.reset(); }); },
      [&] {
        change_material(renderer, kWall, [](Material& wall) {
          wall.alpha_mode = AlphaMode::kBlend;
          wall.alpha = 0.3F;
        });
      }};
  for (const auto& edit : edits) {
    viewport.step();
    edit();
    EXPECT_EQ(viewport.step().samples, 1);
    EXPECT_TRUE(is_as_if_new(renderer, GetParam())) << &edit - edits.data();
  }
  for (int frame = 0; frame < 256; ++frame) viewport.step();
  Settings settings = small_settings(Method::kReference);
  settings.samples = 256;
  const double truth = mean_colour(picture(renderer.scene(), settings))[1];
  EXPECT_NEAR(mean_colour(viewport.image())[1], truth, 0.05 * truth);
}

TEST_P(OnDevice, AnEditTakesItsPartOutOfTheAnimationAndLeavesTheRest) {
  Renderer renderer(showroom_with_moving_lights(), GetParam());
  renderer.set_transform(kPanel, kIdentity);  // where it is at time 0
  renderer.set_light(2, {LightType::kDirectional, looking_at({0, 1, 1}, {0, 0, 0}), {2, 2, 2}});
  const Animation& animation = *renderer.scene().animation;
  EXPECT_EQ(animation.instances, std::vector{10U});
  EXPECT_EQ(animation.lights, (std::vector{0U, 1U}));
  EXPECT_EQ(animation.pose_at(1).instances, std::vector{placement({-0.5F, 0, 0}, 1, 2)});
  Settings settings = small_settings(Method::kPt);
  settings.at = 1;
  EXPECT_TRUE(is_as_if_new(renderer, GetParam(), settings));
  EXPECT_EQ(Stage::of(renderer)->compilations(), 1);
}

TEST_P(OnDevice, EveryViewportSeesTheMotionOfEditsFromTheFirstOn) {
  for (const float offset : {0.0F, 5000.0F}) {
    Scene scene;  // in which a pixel is a unit wide
    shapes::add(scene, ground(20), matte(kWhite), {placement({offset, 0, 0})});
    scene.cameras.push_back(orthographic_camera({offset, 10, 0}, {offset, 0, 0}, 4));
    Renderer renderer(scene, GetParam());
    Settings settings = small_settings(Method::kDi, 8);
    settings.layers = true;
    renderer.set_camera(0, orthographic_camera({offset + 1, 10, 0}, {offset + 1, 0, 0}, 4));
    std::array viewports = {Viewport(renderer, settings), Viewport(renderer, settings)};
    const auto expect_motion = [&](double pixels) {
      for (Viewport& viewport : viewports) {
        viewport.step();
        EXPECT_NEAR(viewport.image().layers[27].motion[0], pixels, 1e-2);
      }
    };
    expect_motion(0);
    renderer.set_transform(0, placement({offset + 2, 0, 0}));
    renderer.set_camera(0, scene.cameras[0]);
    expect_motion(-3);
    renderer.set_transform(0, placement({offset + 1, 0, 0}));
    expect_motion(1);
    EXPECT_NEAR(viewports[0].image().layers[27].position[0], offset - 0.5, 1e-2);
  }
}

TEST(Edits, HistorySurvivesThemInEveryViewport) {
  Renderer renderer(showroom(), DeviceKind::kCpu);
  const auto confidence = [](const Viewport& viewport) {
    int sum = 0;
    for (const auto& pixel : viewport.picture().pixels) sum += pixel[1];
    return sum / 64 / 64;
  };
  const ViewportOptions options = {.channel = Channel::kConfidence};
  std::array viewports = {Viewport(renderer, small_settings(Method::kDi, 64), options),
                          Viewport(renderer, small_settings(Method::kDi, 64), options)};
  std::vector<int> seen;
  for (int frame = 0; frame < 8; ++frame) {
    renderer.move_lights(std::array<Vec3, 1>{{{0.1F * float(frame), 1.6F, 1}}}, std::array{0U});
    for (Viewport& viewport : viewports) viewport.step();
    seen.push_back(confidence(viewports[0]));
    EXPECT_EQ(confidence(viewports[1]), seen.back());
  }
  EXPECT_GT(seen.back(), seen.front() + 50);
}

}  // namespace
}  // namespace cistern::test
