#include "scene/animator.h"

#include <cstring>
#include <span>

#include "cistern/error.h"
#include "kernel/world/tree_nodes.h"
#include "scene/convert.h"

namespace cistern {
namespace {

using kernel::uint;

template <typename T>
bool same_bytes(const std::vector<T>& a, const std::vector<T>& b) {
  return a.size() == b.size() && (a.empty() || std::memcmp(a.data(), b.data(), std::span(a).size_bytes()) == 0);
}

}  // namespace

bool Edits::operator==(const Edits& other) const {
  return same_bytes(instances, other.instances) && same_bytes(materials, other.materials) &&
         same_bytes(extras, other.extras) && same_bytes(textures, other.textures) && same_bytes(lights, other.lights) &&
         same_bytes(weights, other.weights) && same_bytes(joints, other.joints);
}

Animator::Animator(const Scene& scene, const CompiledScene& compiled)
    : pose_at_(scene.animation->pose_at),
      seconds_(scene.animation->seconds),
      shift_(compiled.shift),
      first_{{}, scene.cameras},
      cameras_(scene.animation->cameras) {
  const Animation& animation = *scene.animation;
  Edits& edits = first_.edits;
  for (const uint index : animation.instances) {
    edits.instances.push_back({compiled.instances[index], index});
    instance_pivots_.push_back(compiled.places[scene.instances[index].mesh].pivot);
  }
  for (const uint index : animation.materials) {
    edits.materials.push_back({compiled.materials.at(index), index});
    edits.extras.push_back({compiled.extras[index], index});
    const size_t end =
        index + 1 < compiled.materials.size() ? compiled.first_textures[index + 1] : compiled.textures.size();
    for (uint i = compiled.first_textures[index]; i < end; ++i) edits.textures.push_back({compiled.textures[i], i});
  }
  for (const uint index : animation.lights)
    edits.lights.push_back({compiled.lights[compiled.light_places[index]], compiled.light_places[index]});
  const auto shapes = pose_at_(0).deformers;
  for (const Deformer& deformer : animation.deformers) {
    deformers_.push_back(
        {compiled.places[deformer.mesh].pivot, deformer.targets.size(), shapes.at(deformers_.size()).joints.size()});
  }
}

Rig Animator::rig(const Scene& scene, const CompiledScene& compiled) const {
  return compile_rig(scene.animation->deformers, checked_pose(0).deformers, compiled.places);
}

Pose Animator::checked_pose(double seconds) const {
  Pose pose = pose_at_(seconds);
  bool fits = pose.instances.size() == first_.edits.instances.size() && pose.deformers.size() == deformers_.size() &&
              pose.lights.size() == first_.edits.lights.size() && pose.cameras.size() == cameras_.size() &&
              pose.materials.size() == first_.edits.materials.size();
  for (size_t i = 0; fits && i < deformers_.size(); ++i)
    fits = pose.deformers[i].weights.size() == deformers_[i].weights &&
           pose.deformers[i].joints.size() == deformers_[i].joints;
  if (!fits) throw Error("the animation's pose does not have one entry for each part that it lists");
  return pose;
}

void Animator::edit_materials(const Pose& pose, Edits& edits) const {
  constexpr uint kFixed = kernel::kEmits | kernel::kVertexColours;
  size_t next = 0;
  const auto number = [&](const std::optional<Texture>& texture) {
    if (!texture) return kernel::kNone;
    auto& edit = edits.textures.at(next++);
    edit.record.u_row = to_kernel(texture->uv_map[0]);
    edit.record.v_row = to_kernel(texture->uv_map[1]);
    return edit.index;
  };
  for (size_t i = 0; i < pose.materials.size(); ++i) {
    kernel::Material& material = edits.materials[i].record;
    const uint fixed = material.flags & kFixed;
    std::tie(material, edits.extras[i].record) = material_records(pose.materials[i], number);
    material.flags = (material.flags & ~kFixed) | fixed;
  }
}

Moment Animator::at(double seconds) const {
  const Pose pose = checked_pose(seconds);
  Moment moment = first_;
  Edits& edits = moment.edits;
  for (size_t i = 0; i < pose.instances.size(); ++i)
    place_instance(edits.instances[i].record, pose.instances[i], instance_pivots_[i], shift_);
  edit_materials(pose, edits);
  for (size_t i = 0; i < pose.lights.size(); ++i) {
    edits.lights[i].record = light_record(pose.lights[i], shift_);
    edits.lights[i].record.chance = first_.edits.lights[i].record.chance;
  }
  for (size_t i = 0; i < deformers_.size(); ++i) {
    const auto& [weights, joints] = pose.deformers[i];
    const Vec3& pivot = deformers_[i].pivot;
    edits.weights.insert(edits.weights.end(), weights.begin(), weights.end());
    for (const Transform& joint : joints)
      edits.joints.push_back({axes_of(joint), placed(joint, {}, {pivot[0], pivot[1], pivot[2]})});
  }
  for (size_t i = 0; i < cameras_.size(); ++i) moment.cameras.at(cameras_[i]) = pose.cameras[i];
  return moment;
}

void Animator::sweep(const CompiledScene& compiled, const Rig& rig,
                     const std::function<void(kernel::float3)>& visit) const {
  constexpr int kSteps = 16;
  auto instances = compiled.instances;
  auto corners = rig.corners.empty() ? std::vector<kernel::Corner>() : compiled.corners;
  auto world = compiled.host_world();
  world.instances = {instances.data()};
  if (!corners.empty()) world.corners = {corners.data()};
  for (int step = 0; step <= kSteps; ++step) {
    const Edits edits = at(seconds_ * step / kSteps).edits;
    for (const auto& edit : edits.instances) instances[edit.index] = edit.record;
    const kernel::DeformPass deform = {{rig.corners.data()},   {rig.offsets.data()},  {rig.influences.data()},
                                       {edits.weights.data()}, {edits.joints.data()}, {corners.data()}};
    for (uint corner = 0; corner < rig.corners.size(); ++corner) deform.run(corner);
    for (const kernel::TreeTriangle& first : compiled.moving_faces) {
      const auto face = face_of(world, first.instance, first.triangle);
      for (const kernel::float3 corner : {face.a, face.b, face.c}) visit(corner);
    }
  }
}

}  // namespace cistern
