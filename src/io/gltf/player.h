#pragma once

#include <mutex>
#include <optional>
#include <vector>

#include "cistern/scene.h"
#include "io/gltf/deformation.h"
#include "io/gltf/moving_nodes.h"
#include "io/gltf/timeline.h"

namespace cistern::io::gltf {

/// What an instance hangs from.
struct Anchor {
  int node;
  bool skinned;                    ///< it then takes only its visibility from the node
  std::optional<glm::dmat4> copy;  ///< its place within the node, unless that is the identity
};

/// A light, camera or material as it was loaded. It has a record only if the timeline changes that.
template <typename Loaded, typename Record>
struct Animated {
  Loaded loaded;
  const Record* record;
  int node = kAbsent;
};

/// Makes poses, by writing to the file's records and converting them as the loader does. Its lists stand beside those
/// of `Animation`.
struct Player {
  explicit Player(MovingNodes moving) : nodes(std::move(moving)) {}

  Pose pose_at(double time);

  MovingNodes nodes;
  tinygltf::Model records;  ///< all that is pointed to from below
  std::vector<Binding> bindings;
  std::vector<Anchor> instances;
  std::vector<Rig> deformers;
  std::vector<Animated<Light, tinygltf::Light>> lights;
  std::vector<Animated<Camera, tinygltf::Camera>> cameras;
  std::vector<Animated<Material, tinygltf::Material>> materials;
  std::mutex mutex;
};

}  // namespace cistern::io::gltf
