#pragma once

#include <vector>

#include "cistern/scene.h"
#include "io/gltf/document.h"
#include "io/gltf/moving_nodes.h"
#include "io/gltf/plan.h"

namespace cistern::io::gltf {

/// What gives a deformer its shape.
struct Rig {
  const std::vector<double>* weights = nullptr;  ///< in the model, and one for each of `targets` at least
  std::size_t targets = 0;
  std::vector<int> joints = {};  ///< nodes
  std::vector<glm::dmat4> inverse_binds = {};

  [[nodiscard]] Shape shape(const std::vector<glm::dmat4>& world) const;
};

struct Deformation {
  Deformer deformer = {};
  Rig rig = {};

  [[nodiscard]] bool empty() const { return deformer.targets.empty() && deformer.influences.empty(); }
};

/// Whether a primitive has what a skin needs to move it.
bool has_joints(const tinygltf::Primitive& primitive);

/// Bakes a part's morph and skin into the mesh read from it as far as they never change, and returns what is left. A
/// skin moves the mesh into world space.
Deformation bake_deformation(const Document& document, const MovingNodes& nodes, const Part& part, Mesh& mesh);

}  // namespace cistern::io::gltf
