#include <gtest/gtest.h>

#include "device/tree_builder.h"
#include "kernel/draws.h"
#include "kernel/world/surface.h"
#include "kernel/world/trace.h"
#include "render/device_scene.h"
#include "support/scenes.h"

namespace cistern::test {
namespace {

using kernel::Hit;
using kernel::kFar;
using kernel::kNone;
using kernel::Random;
using kernel::Ray;

/// A scene for Embree, in `world`, and for our own tree.
struct TwoTracers {
  explicit TwoTracers(const Scene& scene) : on_device(*device, scene), faces(compile(scene).faces) {
    ours.tree = {tree.nodes.data()};
    ours.tree_triangles = {tree.triangles.data()};
    ours.tree_roots = {0, kNone};
  }

  std::unique_ptr<Device> device = open_cpu();
  DeviceScene on_device;
  std::vector<kernel::TreeTriangle> faces;
  Tree tree = build_tree(faces, true);
  kernel::World world = on_device.world();
  kernel::World ours = world;
};

/// Small triangles, and long thin ones that the builder splits: single-sided, mirrored, double-sided and blended.
Scene thicket(float scale) {
  Scene scene;
  Random random = {kernel::hash(1)};
  for (uint kind = 0; kind < 4; ++kind) {
    Mesh mesh;
    for (uint first = 0; first < 900; first += 3) {
      const float3 centre = any_direction(random) * std::cbrt(random.next());
      for (const float size : {0.1F, 0.1F, first % 10 == 0 ? 1.5F : 0.1F}) {
        const float3 corner = centre + any_direction(random) * size;
        mesh.positions.push_back({corner.x, corner.y, corner.z});
      }
      mesh.triangles.push_back({first, first + 1, first + 2});
    }
    Material material;
    material.double_sided = kind == 2;
    material.alpha_mode = kind == 3 ? AlphaMode::kBlend : AlphaMode::kOpaque;
    material.alpha = 0.5F;
    shapes::add(scene, mesh, material, {shapes::placement({0, 0, 0}, kind == 1 ? -scale : scale)});
  }
  return scene;
}

class TreeAtScale : public testing::TestWithParam<float> {};

TEST_P(TreeAtScale, FindsWhatEmbreeFinds) {
  constexpr uint kRays = 40'000;
  const float scale = GetParam();
  const TwoTracers tracers(thicket(scale));
  Random random = {kernel::hash(2)};
  uint hits = 0;
  uint disputes = 0;
  for (uint i = 0; i < kRays; ++i) {
    Ray ray = {any_direction(random) * (1.2F * scale), any_direction(random), i % 2 == 0 ? kFar : scale, random.bits(),
               false};
    if (i % 5 == 0) ray.direction = {0, -kernel::sign_of(ray.origin.y), 0};
    if (is_blocked(tracers.world, ray) != (traverse_tree(tracers.ours, ray, true).instance != kNone)) ++disputes;

    ray.from_camera = i % 3 == 0;
    const Hit theirs = closest_hit(tracers.world, ray);
    const Hit ours = traverse_tree(tracers.ours, ray, false);
    if (ours.instance != theirs.instance || ours.triangle != theirs.triangle) {
      ++disputes;
    } else if (ours.instance != kNone) {
      ++hits;
      const float gap = length(site_at(tracers.world, ours).position - site_at(tracers.world, theirs).position);
      if (gap > 1e-3F * scale) ++disputes;
    }
  }
  EXPECT_GT(hits, kRays / 10);
  EXPECT_LE(disputes, kRays / 10'000) << "only a ray within rounding of an edge may go either way";
}

TEST_P(TreeAtScale, LetsNoRayOutOfAClosedMesh) {
  const float scale = GetParam();
  Scene scene;
  shapes::add(scene, shapes::sphere(32), {}, {shapes::placement({0.3F * scale, 2 * scale, 0}, scale, 0.4F)});
  const TwoTracers tracers(scene);
  Random random = {kernel::hash(3)};
  uint leaks = 0;
  for (const kernel::TreeTriangle& face : tracers.faces) {
    for (uint i = 0; i < 60; ++i) {
      const float3 origin = (float3(0.3F, 2, 0) + any_direction(random) * (i < 6 ? 0 : 0.9F)) * scale;
      const std::array corners = {face.a, face.b, face.c, face.a};
      const float3 on_edge = lerp(corners[i % 3], corners[i % 3 + 1], i % 2 == 0 ? 0 : random.next());
      const Ray ray = {origin, unit_or(on_edge - origin, float3(0)), kFar, 0, false};
      for (const bool any : {false, true}) leaks += traverse_tree(tracers.ours, ray, any).instance == kNone ? 1 : 0;
    }
  }
  EXPECT_EQ(leaks, 0);
}

TEST_P(TreeAtScale, ARayThatLeavesAConvexMeshNeverHitsIt) {
  Scene scene;
  shapes::add(scene, shapes::box({1, 2, 3}, {2, 2.5F, 5}), {}, {shapes::placement({0, 0, 0}, GetParam(), 0.4F)});
  const TwoTracers tracers(scene);
  Random random = {kernel::hash(4)};
  for (uint i = 0; i < 20'000; ++i) {
    const auto site = site_at(tracers.world, {0, i % 12, kernel::uniform_triangle(any_pair(random))});
    const float3 direction = any_direction(random);
    const Ray ray = ray_from(site, direction * kernel::sign_of(dot(direction, site.normal)), 0);
    ASSERT_EQ(traverse_tree(tracers.ours, ray, false).instance, kNone);
    ASSERT_EQ(closest_hit(tracers.world, ray).instance, kNone);
  }
}

INSTANTIATE_TEST_SUITE_P(Scales, TreeAtScale, testing::Values(1e-6F, 1.0F, 1e6F));

/// A flat mesh that has been turned by 90° in floating point is like this.
TEST(Tree, HoldsFacesThatAreFlatButForRounding) {
  Random random = {kernel::hash(5)};
  for (const float tilt : {4e-8F, 2e-16F}) {
    Mesh fan;
    for (uint i = 0; i < 200; ++i) {
      const kernel::float2 at = any_pair(random);
      fan.positions.push_back({at.x + 4, at.y, at.y * tilt});
      if (i >= 2) fan.triangles.push_back({0, i - 1, i});
    }
    Scene scene;
    shapes::add(scene, fan, {});
    const TwoTracers tracers(scene);
    for (const kernel::TreeTriangle& face : tracers.faces) {
      const Ray ray = {(face.a + face.b + face.c) / 3 + float3(0, 0, 1), {0, 0, -1}, kFar, 0, false};
      EXPECT_NE(traverse_tree(tracers.ours, ray, false).instance, kNone);
    }
  }
}

TEST(Tree, MayHoldOneTriangleOrNone) {
  const Ray down = {{0.5F, 1, 0.25F}, {0, -1, 0}, kFar, 0, false};
  Scene scene;
  EXPECT_EQ(traverse_tree(TwoTracers(scene).ours, down, false).instance, kNone);
  shapes::add(scene, ground(1), {});
  scene.meshes[0].triangles.pop_back();
  EXPECT_EQ(traverse_tree(TwoTracers(scene).ours, down, false).instance, 0);
}

}  // namespace
}  // namespace cistern::test
