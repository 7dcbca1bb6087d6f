#pragma once

#include <cstdint>
#include <vector>

#include "io/gltf/document.h"
#include "io/linear_algebra.h"

namespace cistern::io::gltf {

/// The nodes at their stored pose.
struct Hierarchy {
  /// Fails unless the nodes form trees no deeper than `limits::kNesting`.
  explicit Hierarchy(const tinygltf::Model& model);

  std::vector<glm::dmat4> world;  ///< of every node, since a joint need not be in the scene
  /// Depth first: the nodes of the default scene, or else of the first one, or else all.
  std::vector<int> shown;
};

/// How many times a node shows its mesh, which is once unless it uses GPU instancing.
std::uint64_t copy_count(const Document& document, const tinygltf::Node& node);

/// Where each of those copies is, in the node's space.
std::vector<glm::dmat4> read_copies(const Document& document, const tinygltf::Node& node);

}  // namespace cistern::io::gltf
