#include "io/gltf/animator.h"

#include <algorithm>
#include <utility>

#include "io/gltf/deformer.h"
#include "io/magnitudes.h"

namespace cistern::io::gltf {
namespace {

template <typename Item>
std::uint32_t last_index(const std::vector<Item>& items) {
  return static_cast<std::uint32_t>(items.size() - 1);
}

/// `peak` is the material with every animated factor at its peak.
bool changes_emission(const Material& peak, const Binding& binding) {
  const auto names = [&](const char* word) { return binding.path.contains(word); };
  if (peak.unlit) return names("baseColor") || names("diffuseFactor") || names("diffuseTexture");
  return names("emissive") && std::ranges::max(peak.emission) > 0;
}

template <typename Item>
void scatter(const std::vector<Item>& items, const std::vector<std::uint32_t>& places, std::vector<Item>& all) {
  for (std::size_t index = 0; index < items.size(); ++index) all[places[index]] = items[index];
}

void apply_pose(const Animation& animation, const Pose& pose, Scene& scene) {
  for (std::size_t index = 0; index < pose.instances.size(); ++index) {
    scene.instances[animation.instances[index]].transform = pose.instances[index];
  }
  for (std::size_t index = 0; index < pose.deformers.size(); ++index) {
    const Deformer& deformer = animation.deformers[index];
    deform(deformer, pose.deformers[index], scene.meshes[deformer.mesh]);
  }
  scatter(pose.lights, animation.lights, scene.lights);
  scatter(pose.cameras, animation.cameras, scene.cameras);
  scatter(pose.materials, animation.materials, scene.materials);
}

}  // namespace

Animator::Animator(tinygltf::Model& model, const Hierarchy& hierarchy, const Timeline& timeline)
    : model_(model), timeline_(timeline), player_(std::make_shared<Player>(MovingNodes(model, hierarchy, timeline))) {}

void Animator::add_instance(const Scene& scene, int node, bool skinned, const glm::dmat4& copy) {
  if (!nodes().blinks(node) && (skinned || !nodes().moves(node))) return;
  animation_.instances.push_back(last_index(scene.instances));
  player_->instances.push_back({node, skinned, copy == glm::dmat4(1) ? std::nullopt : std::optional(copy)});
}

void Animator::add_light(const Scene& scene, int node, int record) {
  const tinygltf::Light* animated = if_animated(Owner::kLight, model_.lights, record);
  if (animated == nullptr && !nodes().moves(node) && !nodes().blinks(node)) return;
  if (nodes().moves(node)) nodes().reach(node).check(0, "a light");
  animation_.lights.push_back(last_index(scene.lights));
  player_->lights.push_back({scene.lights.back(), animated, node});
}

void Animator::add_camera(const Scene& scene, int node, int record) {
  const tinygltf::Camera* animated = if_animated(Owner::kCamera, model_.cameras, record);
  if (animated == nullptr && !nodes().moves(node)) return;
  if (nodes().moves(node)) nodes().reach(node).check(0, "a camera");
  animation_.cameras.push_back(last_index(scene.cameras));
  player_->cameras.push_back({scene.cameras.back(), animated, node});
}

void Animator::add_material(const Scene& scene, int record) {
  const tinygltf::Material* animated = if_animated(Owner::kMaterial, model_.materials, record);
  if (animated == nullptr) return;
  const Material& material = scene.materials.back();
  animation_.materials.push_back(last_index(scene.materials));
  player_->materials.push_back({material, animated});
  if (std::ranges::any_of(timeline_.bindings_of(Owner::kMaterial, record),
                          [&](const Binding& binding) { return changes_emission(material, binding); })) {
    animation_.emitters.push_back(last_index(scene.materials));
  }
}

void Animator::add_deformation(std::uint32_t mesh, Deformation deformation) {
  if (deformation.empty()) return;
  deformation.deformer.mesh = mesh;
  animation_.deformers.push_back(std::move(deformation.deformer));
  player_->deformers.push_back(std::move(deformation.rig));
}

void Animator::check_meshes(const Scene& scene) const {
  std::vector<double> radii(scene.meshes.size());
  std::ranges::transform(scene.meshes, radii.begin(), [](const Mesh& mesh) { return radius_of(mesh.positions); });
  for (std::size_t index = 0; index < animation_.deformers.size(); ++index) {
    const Deformer& deformer = animation_.deformers[index];
    const Rig& rig = player_->deformers[index];
    std::vector<Reach> joints(rig.joints.size());
    std::ranges::transform(rig.joints, rig.inverse_binds, joints.begin(),
                           [this](int node, const glm::dmat4& bind) { return nodes().reach(node) * reach_of(bind); });
    radii[deformer.mesh] = radius_of(deformer, rig.shape(nodes().world()).weights, joints);
  }

  for (const Instance& instance : scene.instances) {
    reach_of(to_matrix(instance.transform)).check(radii[instance.mesh], "a mesh");
  }
  for (std::size_t index = 0; index < animation_.instances.size(); ++index) {
    const Anchor& anchor = player_->instances[index];
    if (anchor.skinned) continue;
    const Reach reach = nodes().reach(anchor.node) * (anchor.copy ? reach_of(*anchor.copy) : Reach());
    reach.check(radii[scene.instances[animation_.instances[index]].mesh], "a mesh");
  }
}

void Animator::finish(Scene& scene) && {
  if (!timeline_.plays) return;
  check_magnitudes(scene);
  check_meshes(scene);

  for (const auto& [record, bindings] : timeline_.bindings) {
    for (const Binding& binding : bindings) {
      if (record.first != Owner::kNode || binding.is_weight()) player_->bindings.push_back(binding);
    }
  }
  // A vector's elements stay where they are when it is moved.
  player_->records.nodes = std::move(model_.nodes);
  player_->records.lights = std::move(model_.lights);
  player_->records.cameras = std::move(model_.cameras);
  player_->records.materials = std::move(model_.materials);

  animation_.name = timeline_.name;
  animation_.seconds = timeline_.seconds;
  animation_.pose_at = [player = player_](double time) { return player->pose_at(time); };
  apply_pose(animation_, animation_.pose_at(0), scene);
  scene.animation = std::move(animation_);
}

}  // namespace cistern::io::gltf
