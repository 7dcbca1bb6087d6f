#include <algorithm>
#include <complex>

#include "cistern/builtin.h"
#include "kernel/math/random.h"
#include "scene/shapes.h"

namespace cistern {
namespace {

using kernel::kPi;

// The hall is a grid of square bays, with a column at each corner. The camera looks down its middle aisle.
constexpr float kBay = 4;
constexpr int kBaysAcross = 9;
constexpr int kBaysDeep = 14;
constexpr float kColumnHeight = 4.6F;
constexpr float kHalfWidth = kBay * kBaysAcross / 2;
constexpr float kDepth = kBay * kBaysDeep;
constexpr float kCeiling = kColumnHeight + kBay / 2 + 0.3F;

Material surface(const Rgb& colour, float roughness, float metallic = 0) {
  Material material;
  material.base_colour = colour;
  material.roughness = roughness;
  material.metallic = metallic;
  material.double_sided = true;
  return material;
}

/// A wall from one column to the next along X, with a round opening. Its origin is the opening's centre.
Mesh arch() {
  constexpr std::uint32_t kStones = 24;
  constexpr float kHalfThickness = 0.36F;
  constexpr float kRadius = kBay / 2 - kHalfThickness;
  Mesh mesh;
  for (std::uint32_t i = 0; i <= kStones; ++i) {
    const float x = kRadius * std::cos(kPi * float(i) / kStones);
    const float y = kRadius * std::sin(kPi * float(i) / kStones);
    const float top = kCeiling - kColumnHeight;
    mesh.positions.insert(
        mesh.positions.end(),
        {{x, top, kHalfThickness}, {x, y, kHalfThickness}, {x, y, -kHalfThickness}, {x, top, -kHalfThickness}});
    for (std::uint32_t corner = 4 * i; i < kStones && corner < 4 * i + 3; ++corner) {
      mesh.triangles.push_back({corner, corner + 4, corner + 5});
      mesh.triangles.push_back({corner, corner + 5, corner + 1});
    }
  }
  return mesh;
}

void add_hall(Scene& scene) {
  std::vector<Transform> columns;
  std::vector<Transform> arches;
  for (int row = 0; row <= kBaysDeep; ++row) {
    for (int column = 0; column <= kBaysAcross; ++column) {
      const float x = float(column) * kBay - kHalfWidth;
      const float z = -float(row) * kBay;
      columns.push_back(shapes::placement({x, 0, z}));
      if (column < kBaysAcross) arches.push_back(shapes::placement({x + kBay / 2, kColumnHeight, z}));
      if (row < kBaysDeep) arches.push_back(shapes::placement({x, kColumnHeight, z - kBay / 2}, 1, kPi / 2));
    }
  }
  const auto marble = surface({0.5F, 0.48F, 0.45F}, 0.35F);
  const auto brick = surface({0.24F, 0.22F, 0.2F}, 0.9F);
  const std::vector<Vec2> shaft = {{0.44F, 0.25F}, {0.46F, 0.32F}, {0.44F, 0.39F}, {0.35F, 0.44F},
                                   {0.31F, 0.52F}, {0.3F, 0.7F},   {0.27F, 3.8F},  {0.27F, 3.9F},
                                   {0.32F, 3.94F}, {0.28F, 4.0F},  {0.31F, 4.2F},  {0.44F, 4.42F}};
  shapes::add(scene, shapes::lathe(shaft, 32, true), marble, columns);
  shapes::add(scene, shapes::box({-0.5F, -0.1F, -0.5F}, {0.5F, 0.25F, 0.5F}), marble, columns);
  shapes::add(scene, shapes::box({-0.48F, 4.42F, -0.48F}, {0.48F, kColumnHeight, 0.48F}), marble, columns);
  shapes::add(scene, shapes::box({-0.36F, kColumnHeight, -0.36F}, {0.36F, kCeiling, 0.36F}), brick, columns);
  shapes::add(scene, arch(), brick, arches);
  shapes::add(scene, shapes::box({-kHalfWidth, -1, -kDepth}, {kHalfWidth, kCeiling, 0}), brick);

  auto water = surface({0.004F, 0.012F, 0.014F}, 0.14F);
  water.ior = 2.2F;  // brighter than real water, for the sake of the reflections
  shapes::add(scene, shapes::quad({0, 0, -kDepth / 2}, {kHalfWidth, 0, 0}, {0, 0, -kDepth / 2}), water);
}

void add_ornaments(Scene& scene) {
  auto glass = surface({1, 1, 1}, 0);
  glass.transmission = 1;
  glass.solid = true;
  const std::array<Vec3, 2> places = {{{-0.9F, 0, -9.8F}, {1.0F, 0, -13.5F}}};
  const std::array materials = {surface({1, 0.77F, 0.34F}, 0.22F, 1), glass};
  const std::vector<Vec2> plinth = {{0.6F, -0.1F}, {0.6F, 0.12F}, {0.42F, 0.2F}, {0.42F, 0.36F}, {0, 0.36F}};
  for (size_t i = 0; i < places.size(); ++i) {
    shapes::add(scene, shapes::lathe(plinth, 8, false), surface({0.5F, 0.48F, 0.44F}, 0.6F),
                {shapes::placement(places[i])});
    shapes::add(scene, shapes::sphere(96), materials[i],
                {shapes::placement({places[i][0], 0.97F, places[i][2]}, 0.6F)});
  }
}

/// Amber ones float in rings around the columns and light them from below. Blue ones drift under the vaults in swarms.
void add_lanterns(Scene& scene) {
  kernel::Random random = {1};
  const auto near_a_column = [&](float least, float most, float height, float size) {
    const float x = kBay * float(1 + random.below(kBaysAcross - 1)) - kHalfWidth;
    const float z = -kBay * float(1 + random.below(kBaysDeep - 1));
    const float radius = std::lerp(least, most, kernel::square(random.next()));
    const float angle = 2 * kPi * random.next();
    // Films' records hold a checksum of these, so the compiler may not choose which product to fuse.
    return shapes::placement({x + radius * std::cos(angle), height, std::fma(radius, std::sin(angle), z)}, size, angle);
  };
  const auto add = [&](const Rgb& radiance, const std::vector<Transform>& places) {
    Material paper = surface({0, 0, 0}, 1);
    paper.specular = 0;
    paper.double_sided = false;
    paper.emission = radiance;
    shapes::add(scene, shapes::lathe({{0, -1.2F}, {1, -0.4F}, {0.8F, 0.8F}, {0, 1.2F}}, 6, false), paper, places);
  };

  std::vector<Transform> places(900);
  for (const Rgb& radiance : {Rgb{30, 11, 2}, Rgb{32, 6, 1}}) {
    std::ranges::generate(places, [&] { return near_a_column(0.8F, 1.7F, 0.05F, 0.032F); });
    add(radiance, places);
  }
  for (const Rgb& radiance : {Rgb{4, 60, 110}, Rgb{8, 85, 80}}) {
    places.clear();
    for (int swarm = 0; swarm < 50; ++swarm) {
      const Vec3 centre = {kBay * (float(random.below(kBaysAcross)) + 0.5F) - kHalfWidth, 5,
                           -kBay * (float(random.below(kBaysDeep)) + 0.5F)};
      for (int i = 0; i < 22; ++i) {
        Vec3 position = centre;
        for (float& coordinate : position) coordinate += 2.6F * random.next() - 1.3F;
        places.push_back(shapes::placement(position, 0.016F));
      }
    }
    add(radiance, places);
  }
}

Camera camera_at(float phase) {
  const Vec3 position = {0.7F - 0.5F * std::sin(phase), 1.35F, -3.2F - 0.35F * (1 - std::cos(phase))};
  return {.name = "aisle", .transform = shapes::looking_at(position, {-1.2F, 2.3F, -20}), .vertical_fov = 0.85F};
}

/// One on the water swings about its column, and one in the air flies in a ring.
Transform drifted(Transform lantern, float phase, kernel::Random random) {
  const float start = 2 * kPi * random.next();
  const float pace = random.next() < 0.5F ? phase : -phase;
  const double swing = std::sin(start + pace) - std::sin(start);
  const auto [x, y, z] = std::tie(lantern[12], lantern[13], lantern[14]);
  if (y > 1) {
    x += 0.5 * swing;
    y += 0.15 * (std::sin(start + 2 * pace) - std::sin(start));
    z += 0.5 * (std::cos(start + pace) - std::cos(start));
    return lantern;
  }
  const std::complex<double> column(std::round((x + kHalfWidth) / kBay) * kBay - kHalfWidth,
                                    std::round(z / kBay) * kBay);
  const auto moved = column + (std::complex(x, z) - column) * std::polar(1.0, 0.35 * swing);
  x = moved.real();
  z = moved.imag();
  return lantern;
}

/// A loop, in which the camera and the instances from `first_lantern` on move.
Animation drift(const Scene& scene, size_t first_lantern) {
  constexpr double kSeconds = 4;
  Animation animation;
  animation.name = "drift";
  animation.seconds = kSeconds;
  animation.cameras = {0};
  std::vector<Transform> lanterns;
  for (size_t i = first_lantern; i < scene.instances.size(); ++i) {
    animation.instances.push_back(std::uint32_t(i));
    lanterns.push_back(scene.instances[i].transform);
  }
  animation.pose_at = [lanterns](double seconds) {
    const auto phase = float(2 * kPi * std::fmod(seconds / kSeconds, 1));
    Pose pose;
    for (std::uint32_t i = 0; i < lanterns.size(); ++i)
      pose.instances.push_back(drifted(lanterns[i], phase, {kernel::hash(i)}));
    pose.cameras = {camera_at(phase)};
    return pose;
  };
  return animation;
}

}  // namespace

Scene demo_scene() {
  Scene scene;
  add_hall(scene);
  add_ornaments(scene);
  const size_t first_lantern = scene.instances.size();
  add_lanterns(scene);
  scene.cameras.push_back(camera_at(0));
  scene.animation = drift(scene, first_lantern);
  return scene;
}

}  // namespace cistern
