#include "io/gltf/player.h"

#include "io/gltf/lights_and_cameras.h"
#include "io/gltf/material_update.h"

namespace cistern::io::gltf {
namespace {

glm::dmat4 with_uniform_scale(glm::dmat4 matrix, double scale) {
  for (int axis = 0; axis < 3; ++axis) matrix[axis] = glm::dmat4(scale)[axis];
  return matrix;
}

/// A light or camera needs axes, even while its node has a scale of zero.
Transform with_axes(const glm::dmat4& matrix) {
  return to_transform(is_collapsed(matrix) ? with_uniform_scale(matrix, 1) : matrix);
}

Transform place(const MovingNodes& nodes, const Anchor& anchor) {
  static const glm::dmat4 identity(1);
  const glm::dmat4& parent = anchor.skinned ? identity : nodes.world()[anchor.node];
  if (!nodes.visible(anchor.node)) return to_transform(with_uniform_scale(parent, 0));
  return anchor.copy ? to_transform(parent * *anchor.copy) : to_transform(parent);
}

Light pose_light(const MovingNodes& nodes, const Animated<Light, tinygltf::Light>& source) {
  const glm::dmat4& world = nodes.world()[source.node];
  Light light = source.record != nullptr ? read_light(*source.record) : source.loaded;
  light.transform = with_axes(world);
  if (!nodes.visible(source.node) || is_collapsed(world)) light.intensity = {0, 0, 0};
  return light;
}

Camera pose_camera(const MovingNodes& nodes, const Animated<Camera, tinygltf::Camera>& source) {
  Camera camera = source.record != nullptr ? read_camera(*source.record, source.loaded.name) : source.loaded;
  camera.transform = with_axes(nodes.world()[source.node]);
  return camera;
}

template <typename Source, typename Result, typename Convert>
void convert_each(const std::vector<Source>& sources, std::vector<Result>& results, const Convert& convert) {
  results.reserve(sources.size());
  for (const Source& source : sources) results.push_back(convert(source));
}

}  // namespace

Pose Player::pose_at(double time) {
  const std::scoped_lock lock(mutex);
  nodes.set_time(time);
  std::vector<double> scratch;
  for (const Binding& binding : bindings) binding.write(time, scratch);

  Pose pose;
  convert_each(instances, pose.instances, [this](const Anchor& anchor) { return place(nodes, anchor); });
  convert_each(deformers, pose.deformers, [this](const Rig& rig) { return rig.shape(nodes.world()); });
  convert_each(lights, pose.lights, [this](const auto& light) { return pose_light(nodes, light); });
  convert_each(cameras, pose.cameras, [this](const auto& camera) { return pose_camera(nodes, camera); });
  convert_each(materials, pose.materials, [](const auto& each) { return update_material(each.loaded, *each.record); });
  return pose;
}

}  // namespace cistern::io::gltf
