#include "scene/animator.h"

#include "kernel/world/tree_nodes.h"
#include "scene/convert.h"

namespace cistern {

using kernel::uint;

Animator::Animator(const Scene& scene, const CompiledScene& compiled, const Recorder& recorder)
    : recorder_(recorder), pose_at_(scene.animation->pose_at), seconds_(scene.animation->seconds) {
  const Animation& animation = *scene.animation;
  parts_ = {animation.instances, animation.lights, animation.materials, animation.cameras};
  for (const Deformer& deformer : animation.deformers) pivots_.push_back(compiled.places[deformer.mesh].pivot);
}

Rig Animator::rig(const Scene& scene, const CompiledScene& compiled) const {
  return compile_rig(scene.animation->deformers, pose_at_(0).deformers, compiled.places);
}

Moment Animator::at(double seconds) const {
  const Pose pose = pose_at_(seconds);
  Moment moment;
  Edits& edits = moment.edits;
  edits.instances.reserve(pose.instances.size());
  edits.lights.reserve(pose.lights.size());
  for (size_t i = 0; i < pose.instances.size(); ++i) recorder_.add(parts_.instances[i], pose.instances[i], edits);
  for (size_t i = 0; i < pose.materials.size(); ++i) recorder_.add(parts_.materials[i], pose.materials[i], edits);
  for (size_t i = 0; i < pose.lights.size(); ++i) recorder_.add(parts_.lights[i], pose.lights[i], edits);
  for (size_t i = 0; i < pose.cameras.size(); ++i) moment.cameras.emplace_back(parts_.cameras[i], pose.cameras[i]);
  for (size_t i = 0; i < pose.deformers.size(); ++i) {
    const auto& [weights, joints] = pose.deformers[i];
    const Vec3& pivot = pivots_[i];
    edits.weights.insert(edits.weights.end(), weights.begin(), weights.end());
    for (const Transform& joint : joints)
      edits.joints.push_back({axes_of(joint), placed(joint, {}, {pivot[0], pivot[1], pivot[2]})});
  }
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
