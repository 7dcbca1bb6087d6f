#pragma once

#include <array>
#include <cstdint>
#include <glm/gtc/quaternion.hpp>
#include <optional>
#include <vector>

#include "io/gltf/document.h"
#include "io/linear_algebra.h"

namespace cistern::io::gltf {

template <typename Number>
struct Trs {
  std::array<Number, 3> translation = {0, 0, 0};
  std::array<Number, 4> rotation = {0, 0, 0, 1};
  std::array<Number, 3> scale = {1, 1, 1};

  [[nodiscard]] glm::dmat4 matrix() const {
    glm::dmat4 result = glm::mat4_cast(glm::normalize(glm::dquat(rotation[3], rotation[0], rotation[1], rotation[2])));
    for (int axis = 0; axis < 3; ++axis) {
      result[axis] *= scale[axis];
      result[3][axis] = translation[axis];
    }
    return result;
  }
};

Trs<double> stored_trs(const tinygltf::Node& node);
glm::dmat4 local_matrix(const tinygltf::Node& node);

/// A scale of zero is how files hide things, and leaves a transform that has no inverse.
inline bool is_collapsed(const glm::dmat4& transform) { return glm::determinant(glm::dmat3(transform)) == 0; }

/// The nodes at their stored pose.
struct Hierarchy {
  /// Fails unless the nodes form trees no deeper than `limits::kNesting`.
  Hierarchy(const tinygltf::Model& model, std::optional<std::size_t> scene);

  std::vector<glm::dmat4> world;  ///< of every node, since a joint need not be in the scene
  std::vector<bool> hidden;       ///< by `KHR_node_visibility`, on the node or above it
  std::vector<int> roots;
  std::vector<int> shown;  ///< depth first: the nodes of the scene, or all if there is none
};

/// How many times a node shows its mesh, which is once unless it uses GPU instancing.
std::uint64_t copy_count(const Document& document, const tinygltf::Node& node);

/// Where each of those copies is, in the node's space.
std::vector<glm::dmat4> read_copies(const Document& document, const tinygltf::Node& node);

}  // namespace cistern::io::gltf
