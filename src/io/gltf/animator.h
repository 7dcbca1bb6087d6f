#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "cistern/scene.h"
#include "io/gltf/player.h"

namespace cistern::io::gltf {

/// Is told of each part of a scene as it is loaded, and makes the animation of those that change.
class Animator {
 public:
  /// The timeline must be bound to this model.
  Animator(tinygltf::Model& model, const Hierarchy& hierarchy, const Timeline& timeline);

  [[nodiscard]] const MovingNodes& nodes() const { return player_->nodes; }

  /// Each is for the last of its kind in the scene.
  void add_instance(const Scene& scene, int node, bool skinned, const glm::dmat4& copy);
  void add_light(const Scene& scene, int node, int record);
  void add_camera(const Scene& scene, int node, int record);
  void add_material(const Scene& scene, int record);

  void add_deformation(std::uint32_t mesh, Deformation deformation);

  /// Checks magnitudes for every moment, gives the scene its animation, and poses it at time 0. Takes the model's
  /// records.
  void finish(Scene& scene) &&;

 private:
  template <typename Record>
  const Record* if_animated(Owner owner, const std::vector<Record>& records, int index) const {
    return timeline_.bindings_of(owner, index).empty() ? nullptr : &records[index];
  }
  void check_meshes(const Scene& scene) const;

  tinygltf::Model& model_;
  const Timeline& timeline_;
  std::shared_ptr<Player> player_;
  Animation animation_;
};

}  // namespace cistern::io::gltf
