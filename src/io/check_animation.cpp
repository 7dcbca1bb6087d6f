#include <algorithm>
#include <cmath>
#include <memory>
#include <ranges>

#include "io/check_parts.h"

namespace cistern::io {
namespace {

void check_list(std::string_view kind, const std::vector<std::uint32_t>& list, std::size_t count) {
  std::vector<bool> is_listed(count);
  for (const std::uint32_t index : list) {
    check_index(kind, index, count);
    if (is_listed[index]) fail("it lists {} {} twice", kind, index);
    is_listed[index] = true;
  }
}

void check_offsets(std::string_view name, const std::vector<Vec3>& values, std::size_t count) {
  if (values.size() != count) fail("it has {} {} where its mesh has {}", values.size(), name, count);
  for (const Vec3& value : values) {
    if (!std::isfinite(double{value[0]} + value[1] + value[2])) fail("its {} are not finite", name);
  }
}

void check_deformer(const Deformer& deformer, const Mesh& mesh) {
  const std::size_t vertices = mesh.positions.size();
  check_offsets("rest positions", deformer.rest.positions, vertices);
  check_offsets("rest normals", deformer.rest.normals, mesh.normals.size());
  check_offsets("rest tangents", deformer.rest.tangents, mesh.tangents.size());
  check_each("target", deformer.targets, [&](const MorphTarget& target) {
    for (const auto* offsets : {&target.positions, &target.normals, &target.tangents}) {
      if (!offsets->empty()) check_offsets("offsets", *offsets, vertices);
    }
  });
  if (!deformer.influences.empty() && (vertices == 0 || deformer.influences.size() % vertices != 0))
    fail("its {} influences are not equally many for each of {} vertices", deformer.influences.size(), vertices);
  for (const Influence& influence : deformer.influences) {
    if (!std::isfinite(influence.weight)) fail("an influence's weight is not finite");
  }
}

/// What every pose of an animation must agree with.
class PoseRules {
 public:
  explicit PoseRules(const Scene& scene) : bitmaps_(scene.bitmaps.size()) {
    const Animation& animation = *scene.animation;
    instances_ = animation.instances.size();
    cameras_ = animation.cameras.size();
    for (const std::uint32_t index : animation.lights) lights_.push_back(scene.lights[index]);
    std::vector<bool> is_emitter(scene.materials.size());
    for (const std::uint32_t index : animation.emitters) is_emitter[index] = true;
    for (const std::uint32_t index : animation.materials) {
      materials_.push_back(scene.materials[index]);
      is_emitter_.push_back(is_emitter[index]);
    }
    shapes_ = animation.pose_at(0).deformers;
    check_count("deformers", shapes_.size(), animation.deformers.size());
    for (std::size_t i = 0; i < shapes_.size(); ++i) {
      check_count("weights", shapes_[i].weights.size(), animation.deformers[i].targets.size());
      for (const auto& [joint, weight] : animation.deformers[i].influences) {
        if (weight != 0 && joint >= shapes_[i].joints.size()) fail("deformer {}: its pose has no joint {}", i, joint);
      }
    }
  }

  void check(const Pose& pose) const {
    check_count("instances", pose.instances.size(), instances_);
    check_count("deformers", pose.deformers.size(), shapes_.size());
    check_count("lights", pose.lights.size(), lights_.size());
    check_count("cameras", pose.cameras.size(), cameras_);
    check_count("materials", pose.materials.size(), materials_.size());
    check_each("its pose's instance", pose.instances, check_transform);
    check_each("its pose's camera", pose.cameras, check_camera);
    check_each("its pose's deformer", pose.deformers,
               [&](const Shape& shape) { check_shape(shape, shapes_[&shape - pose.deformers.data()]); });
    check_each("its pose's light", pose.lights, [&](const Light& light) {
      check_light(light);
      if (!is_built_alike(light, lights_[&light - pose.lights.data()])) fail("it changes its type");
    });
    check_each("its pose's material", pose.materials, [&](const Material& material) {
      const std::size_t i = &material - pose.materials.data();
      check_material(material, bitmaps_);
      if (!is_built_alike(material, materials_[i])) fail("it changes its alpha mode, sides, textures or `unlit`");
      if (!is_emitter_[i] && emission_of(material) != emission_of(materials_[i]))
        fail("its emission changes, but it is not among the emitters");
    });
  }

 private:
  static void check_count(std::string_view what, std::size_t count, std::size_t wanted) {
    if (count != wanted) fail("its pose has {} {}, and should have {}", count, what, wanted);
  }

  static void check_shape(const Shape& shape, const Shape& first) {
    check_count("weights", shape.weights.size(), first.weights.size());
    check_count("joints", shape.joints.size(), first.joints.size());
    check_each("joint", shape.joints, check_transform);
    if (!std::ranges::all_of(shape.weights, [](float weight) { return std::isfinite(weight); }))
      fail("a weight is not finite");
  }

  std::size_t bitmaps_;
  std::size_t instances_;
  std::size_t cameras_;
  std::vector<Light> lights_;
  std::vector<Material> materials_;
  std::vector<bool> is_emitter_;
  std::vector<Shape> shapes_;
};

}  // namespace

void check_animation(const Scene& scene) {
  const Animation& animation = *scene.animation;
  if (!(animation.seconds >= 0 && std::isfinite(animation.seconds)))
    fail("its length must be finite and not negative, not {}", animation.seconds);
  check_list("instance", animation.instances, scene.instances.size());
  check_list("light", animation.lights, scene.lights.size());
  check_list("camera", animation.cameras, scene.cameras.size());
  check_list("material", animation.materials, scene.materials.size());
  check_list("material", animation.emitters, scene.materials.size());
  const auto meshes = std::ranges::to<std::vector>(std::views::transform(animation.deformers, &Deformer::mesh));
  check_list("mesh", meshes, scene.meshes.size());
  check_each("deformer", animation.deformers,
             [&](const Deformer& deformer) { check_deformer(deformer, scene.meshes[deformer.mesh]); });
  PoseRules(scene).check(animation.pose_at(0));
}

std::function<Pose(double)> checked_poses(const Scene& scene) {
  return [rules = std::make_shared<const PoseRules>(scene), pose_at = scene.animation->pose_at](double seconds) {
    Pose pose = pose_at(seconds);
    within(fmt::format("the animation at {:g} s", seconds), [&] { rules->check(pose); });
    return pose;
  };
}

}  // namespace cistern::io
