#include <cmath>

#include "cistern/builtin.h"
#include "cistern/error.h"
#include "render/devices.h"
#include "support/moving_scenes.h"

// That a moving scene is where it should be, and what its frames inherit.
namespace cistern::test {
namespace {

using shapes::placement;

Settings with_layers(std::uint32_t side) {
  Settings settings = small_settings(Method::kReference, side);
  settings.samples = 1;
  settings.layers = true;
  return settings;
}

/// Boxes that start in one point with no size, and fly apart as they grow and turn. Some are mirrored halfway.
Scene burst() {
  constexpr std::uint32_t kBoxes = 300;
  Scene scene;
  shapes::add(scene, shapes::box({-1, -1, -1}, {1, 1, 1}), lamp(kWhite), std::vector(kBoxes, placement({0, 0, 0}, 0)));
  shapes::add(scene, ground(2), matte(kWhite));
  scene.cameras.push_back(orthographic_camera({0, 5, 0}, {0, 0, 0}, 2));
  Animation parts;
  for (std::uint32_t i = 0; i < kBoxes; ++i) {
    parts.instances.push_back(i);
    scene.instances[i].object = i + 1;
  }
  animate(scene, parts, [](double seconds, Pose& pose) {
    for (std::uint32_t i = 0; i < kBoxes; ++i) {
      const auto t = float(std::max(seconds, 0.0));
      const float angle = float(i) * (2.4F + t / 50);
      const float reach = 2 * t * std::sqrt(float(i) / kBoxes);
      const float size = t * (i % 3 == 0 && t > 0.5F ? -0.06F : 0.06F);
      pose.instances[i] =
          placement({reach * std::cos(angle), 0.3F + float(i) / kBoxes, reach * std::sin(angle)}, size, angle);
    }
  });
  return scene;
}

Scene frozen(Scene scene, double seconds) {
  const Pose pose = scene.animation->pose_at(seconds);
  for (size_t i = 0; i < pose.instances.size(); ++i)
    scene.instances[scene.animation->instances[i]].transform = pose.instances[i];
  scene.animation.reset();
  return scene;
}

TEST_P(OnDevice, RefittedAndRebuiltTreesShowWhatAStillSceneDoes) {
  Renderer renderer(burst(), GetParam());
  const auto images = film(renderer, with_layers(64), {0, 20, 20});
  for (const size_t number : {0, 1, 2, 7, 11, 20}) {
    const Image still = picture(frozen(burst(), double(number) / 20), with_layers(64));
    size_t disputes = 0;
    for (size_t i = 0; i < still.layers.size(); ++i) {
      const Layers& moving = images[number].layers[i];
      disputes +=
          moving.object != still.layers[i].object || std::abs(moving.depth - still.layers[i].depth) > 1e-4F ? 1 : 0;
    }
    EXPECT_LE(disputes, 1) << "frame " << number << "; a ray within rounding of an edge may go either way";
  }
}

TEST_P(OnDevice, RefittedLightsGiveTheLightOfAStillScene) {
  Settings settings = small_settings(Method::kDi);
  settings.view.position = {0, 0.1F, 0};  // under the boxes
  settings.view.target = {0, 0, 0};
  settings.bounces = 1;
  settings.bsdf_rays = 0;  // so that all of it must come through the tree
  Renderer moving(burst(), GetParam());
  Renderer still(frozen(burst(), 0.75), GetParam());
  settings.samples = 1024;
  const Values truth = mean_colour(still.render_reference_for(settings).image);
  settings.samples = 2;
  const auto last_frame = [&](std::uint32_t seed) {
    settings.seed = seed;
    return mean_colour(film(moving, settings, {13, 15, 20}).back());
  };
  EXPECT_TRUE(converges_to(truth, 0.02, last_frame));
}

TEST_P(OnDevice, AMeshIsMorphedAndThenSkinned) {
  // Near the origin and far from it, a square of half side 1 is stretched to 2 along X. Its right edge then rises by 4.
  for (const float offset : {0.0F, 1000.0F}) {
    Scene scene;
    shapes::add(scene, ground(1), matte(kWhite));
    scene.meshes[0].normals.assign(4, {0, 1, 0});
    Animation parts;
    parts.deformers = {bendable(scene, 0)};
    for (Vec3& position : scene.meshes[0].positions) position[2] += offset;
    parts.deformers[0].rest.positions = scene.meshes[0].positions;
    animate(scene, parts, [](double seconds, Pose& pose) {
      pose.deformers[0] = {{float(seconds)}, {kIdentity, placement({0, 4 * float(seconds), 0})}};
    });
    scene.cameras.push_back(orthographic_camera({0, 9, offset}, {0, 0, offset}, 2));
    Settings settings = with_layers(8);
    settings.at = 1;
    size_t seen = 0;
    for (const Layers& pixel : picture(scene, settings).layers) {
      if (pixel.depth == 0) continue;
      ++seen;
      EXPECT_NEAR(pixel.position[1], pixel.position[0] + 2, 1e-4);
    }
    EXPECT_EQ(seen, 32);
  }
}

TEST_P(OnDevice, JointsTurnNormals) {
  Scene scene;
  shapes::add(scene, ground(4), matte(kWhite));
  scene.meshes[0].normals.assign(4, {0.6F, 0.8F, 0});
  Animation parts;
  parts.deformers = {bendable(scene, 0)};
  animate(scene, parts, [](double seconds, Pose& pose) {
    pose.deformers[0].joints.assign(2, placement({0, 0, 0}, 1, float(seconds) * std::numbers::pi_v<float>));
  });
  scene.cameras.push_back(orthographic_camera({0, 9, 0}, {0, 0, 0}, 1));
  Settings settings = with_layers(1);
  settings.at = 1;
  const auto normal = picture(scene, settings).layers[0].normal;
  EXPECT_NEAR(normal[0], -0.6, 1e-3);
  EXPECT_NEAR(normal[1], 0.8, 1e-3);
}

/// A floor that fills the view, and slides along X by a unit a second. The camera slides half as fast along Z.
Scene conveyor() {
  Scene scene;
  shapes::add(scene, ground(50), matte(kWhite));
  scene.cameras.push_back(orthographic_camera({0, 5, 0}, {0, 0, 0}, 2));
  Animation parts;
  parts.instances = parts.cameras = {0};
  animate(scene, parts, [](double seconds, Pose& pose) {
    pose.instances[0][12] = seconds;
    pose.cameras[0].transform[14] = seconds / 2;
  });
  return scene;
}

TEST_P(OnDevice, MotionPointsToWhereASurfaceWasInEveryFrameOfAFilm) {
  Renderer renderer(conveyor(), GetParam());
  for (const Image& image : film(renderer, with_layers(16), {3, 4, 2})) {
    // A unit is 4 pixels. +X is rightwards and +Z downwards.
    EXPECT_NEAR(image.layers[100].motion[0], -2, 1e-3);
    EXPECT_NEAR(image.layers[100].motion[1], 1, 1e-3);
  }
}

TEST_P(OnDevice, ACameraCutForgetsTheFramesBefore) {
  const auto with_a_cut = [](const Vec3& first_position) {
    Scene scene = showroom();
    Animation parts;
    parts.cameras = {0};
    animate(scene, parts, [=](double seconds, Pose& pose) {
      if (seconds > 0 && seconds < 2) pose.cameras[0].transform = shapes::looking_at(first_position, {0, 0, 0});
    });
    return scene;
  };
  Settings settings = small_settings(Method::kPt);
  settings.denoise = true;
  Renderer from_left(with_a_cut({-2, 1.7F, 2}), GetParam());
  Renderer from_right(with_a_cut({2, 1.7F, 2}), GetParam());
  EXPECT_EQ(film(from_left, settings, {1, 2, 1})[1].pixels, film(from_right, settings, {1, 2, 1})[1].pixels);
}

TEST_P(OnDevice, AFilmDoesNotDependOnWhatWasRenderedBefore) {
  Renderer used(burst(), GetParam());
  Renderer fresh(burst(), GetParam());
  const Settings settings = small_settings(Method::kPt);
  film(used, settings, {0, 9, 10});
  EXPECT_EQ(film(used, settings, {4, 9, 10}).back().pixels, film(fresh, settings, {4, 9, 10}).back().pixels);
}

TEST_P(OnDevice, AModelIsFramedForItsWholeClip) {
  Scene scene = burst();
  scene.cameras.clear();
  scene.instances.pop_back();
  Settings settings = with_layers(32);
  settings.at = 1;
  const Image image = picture(scene, settings);
  size_t covered = 0;
  for (size_t i = 0; i < image.layers.size(); ++i) {
    const bool is_border = i % 32 == 0 || i % 32 == 31 || i < 32 || i >= size_t{31} * 32;
    covered += image.layers[i].depth > 0 ? 1 : 0;
    EXPECT_FALSE(is_border && image.layers[i].depth > 0) << "pixel " << i;
  }
  EXPECT_GT(covered, 32);
}

TEST(Animation, APoseThatDoesNotFitIsRefused) {
  Scene scene = conveyor();
  scene.animation->pose_at = [](double /*seconds*/) { return Pose(); };
  EXPECT_THROW(Renderer(scene, DeviceKind::kCpu), Error);
}

TEST(Animation, ALampThatComesOnLaterKeepsTheSkyAway) {
  Scene scene;
  shapes::add(scene, ground(1), lamp(kBlack));
  EXPECT_TRUE(needs_sky(scene));
  Animation parts;
  parts.materials = parts.emitters = {0};
  animate(scene, parts, [](double seconds, Pose& pose) { pose.materials[0].emission[0] = 5 * float(seconds); });
  EXPECT_FALSE(needs_sky(scene));
}

}  // namespace
}  // namespace cistern::test
