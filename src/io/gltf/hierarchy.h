#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "io/gltf/document.h"
#include "io/linear_algebra.h"

namespace cistern::io::gltf {

/// The nodes at their stored pose.
struct Hierarchy {
  /// Fails unless the nodes form trees no deeper than `limits::kNesting`.
  Hierarchy(const tinygltf::Model& model, std::optional<std::size_t> scene);

  std::vector<glm::dmat4> world;  ///< of every node, since a joint need not be in the scene
  std::vector<int> shown;         ///< depth first: the nodes of the scene, or all if there is none
};

/// How many times a node shows its mesh, which is once unless it uses GPU instancing.
std::uint64_t copy_count(const Document& document, const tinygltf::Node& node);

/// Where each of those copies is, in the node's space.
std::vector<glm::dmat4> read_copies(const Document& document, const tinygltf::Node& node);

}  // namespace cistern::io::gltf
