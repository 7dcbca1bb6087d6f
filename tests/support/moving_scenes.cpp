#include "support/moving_scenes.h"

#include <algorithm>
#include <cmath>

namespace cistern::test {
namespace {

using shapes::looking_at;
using shapes::placement;

// Of the showroom's instances, meshes and materials alike.
constexpr std::uint32_t kFloor = 0;
constexpr std::uint32_t kWall = 1;
constexpr std::uint32_t kBall = 3;
constexpr std::uint32_t kPanel = 9;
constexpr std::uint32_t kGlow = 10;

}  // namespace

void animate(Scene& scene, Animation parts, std::function<void(double, Pose&)> pose) {
  Pose first;
  for (const std::uint32_t index : parts.instances) first.instances.push_back(scene.instances[index].transform);
  for (const Deformer& deformer : parts.deformers)
    first.deformers.push_back({std::vector<float>(deformer.targets.size()), {kIdentity, kIdentity}});
  for (const std::uint32_t index : parts.lights) first.lights.push_back(scene.lights[index]);
  for (const std::uint32_t index : parts.cameras) first.cameras.push_back(scene.cameras[index]);
  for (const std::uint32_t index : parts.materials) first.materials.push_back(scene.materials[index]);
  parts.seconds = 1;
  parts.pose_at = [first, pose = std::move(pose)](double seconds) {
    Pose now = first;
    pose(seconds, now);
    return now;
  };
  scene.animation = std::move(parts);
}

Deformer bendable(const Scene& scene, std::uint32_t mesh) {
  const Mesh& rest = scene.meshes[mesh];
  Deformer deformer = {mesh, {rest.positions, rest.normals, {}}, {{}}, {}};
  for (const Vec4& tangent : rest.tangents) deformer.rest.tangents.push_back({tangent[0], tangent[1], tangent[2]});
  for (const Vec3& position : rest.positions) {
    deformer.targets[0].positions.push_back({position[0], 0, 0});
    const float second = std::clamp(position[0] + 0.5F, 0.0F, 1.0F);
    deformer.influences.insert(deformer.influences.end(), {{0, 1 - second}, {1, second}});
  }
  return deformer;
}

Scene showroom_with_moving_lights() {
  Scene scene = showroom();
  Animation parts;
  parts.instances = {kPanel, kGlow};
  parts.lights = {0, 1, 2};
  animate(scene, parts, [](double seconds, Pose& pose) {
    const auto t = float(seconds);
    pose.instances = {placement({2 * t, 0, 0}), placement({-0.5F * t, 0, 0}, 1, 2 * t)};
    pose.lights[0].transform = placement({3 * t - 1, 1.6F, 1});
    pose.lights[1].transform = looking_at({1, 1.8F, 1.2F}, {-2 * t, 0, 0});
    pose.lights[2].transform = looking_at({4 * t - 1, 2, 2}, {0, 0, 0});
  });
  return scene;
}

Scene showroom_with_moving_occluders() {
  Scene scene = showroom();
  shapes::add(scene, shapes::box({-1.5F, 1.3F, -0.4F}, {-0.3F, 1.35F, 1}), matte({0.8F, 0.8F, 0.8F}));
  Animation parts;
  parts.instances = {kWall, kBall, std::uint32_t(scene.instances.size() - 1)};
  animate(scene, parts, [](double seconds, Pose& pose) {
    const auto t = float(seconds);
    pose.instances = {placement({0, 0, 0.6F * t}, 1 + t / 2), placement({t - 0.5F, 0.4F, -0.4F}, 0.4F, t),
                      placement({2.4F * t, 0, 0})};
  });
  return scene;
}

Scene showroom_with_a_skinned_emitter() {
  Scene scene = showroom();
  Animation parts;
  parts.deformers = {bendable(scene, kPanel), bendable(scene, kFloor)};
  animate(scene, parts, [](double seconds, Pose& pose) {
    const auto t = float(seconds);
    pose.deformers[0] = {{2 * t}, {kIdentity, placement({t, -0.8F * t, 0}, 1 + t / 4, t)}};
    pose.deformers[1].weights = {t};
  });
  return scene;
}

Scene showroom_with_a_moving_camera() {
  Scene scene = showroom();
  Animation parts;
  parts.cameras = {0};
  animate(scene, parts, [](double seconds, Pose& pose) {
    pose.cameras[0].transform = looking_at({1.5F * float(seconds), 1.7F, 3 - float(seconds)}, {0, 0.35F, 0});
  });
  return scene;
}

Scene showroom_with_changing_materials() {
  Scene scene = showroom();
  Animation parts;
  parts.materials = {kFloor, kWall, kPanel};
  parts.emitters = {kWall, kPanel};
  animate(scene, parts, [](double seconds, Pose& pose) {
    const auto t = float(std::clamp(seconds, 0.0, 1.0));
    pose.materials[0].base_colour[0] -= t / 2;
    pose.materials[0].roughness += t / 2;
    pose.materials[0].clearcoat = t;
    pose.materials[0].clearcoat_roughness = 0.4F;
    pose.materials[1].emission = {t, 0, t};
    pose.materials[2].emission_texture->uv_map[0][2] = t;
  });
  return scene;
}

Scene showroom_with_switched_lights() {
  Scene scene = showroom();
  scene.lights[1].intensity = kBlack;
  Animation parts;
  parts.lights = {0, 1};
  parts.materials = parts.emitters = {kPanel};
  animate(scene, parts, [](double seconds, Pose& pose) {
    if (seconds < 0.4) return;
    pose.materials[0].emission = pose.lights[0].intensity = kBlack;
    pose.lights[1].intensity = {2, 2, 3};
  });
  return scene;
}

}  // namespace cistern::test
