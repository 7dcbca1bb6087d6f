#include "io/gltf/deformation.h"

#include <algorithm>

#include "io/failure.h"
#include "io/gltf/accessors.h"
#include "io/gltf/primitives.h"

namespace cistern::io::gltf {
namespace {

std::vector<glm::dmat4> joint_matrices(const Document& document, const Hierarchy& hierarchy,
                                       const tinygltf::Skin& skin) {
  std::vector<glm::dmat4> matrices;
  matrices.reserve(skin.joints.size());
  for (const int node : skin.joints) matrices.push_back(item_at(hierarchy.world, node, "node"));
  if (skin.inverseBindMatrices == kAbsent) return matrices;

  const auto inverse_binds = read_vectors<16>(document, skin.inverseBindMatrices);
  if (inverse_binds.size() < matrices.size()) fail("its skin has fewer inverse bind matrices than joints");
  for (std::size_t joint = 0; joint < matrices.size(); ++joint) matrices[joint] *= to_matrix(inverse_binds[joint]);
  return matrices;
}

/// Four joints for each vertex, with their weights.
struct Influences {
  std::vector<Vec4> joints;
  std::vector<Vec4> weights;
};

std::vector<Influences> read_influences(const Document& document, const tinygltf::Primitive& primitive,
                                        std::size_t vertices) {
  std::vector<Influences> sets;
  while (true) {
    const int joints = find_attribute(primitive.attributes, fmt::format("JOINTS_{}", sets.size()));
    const int weights = find_attribute(primitive.attributes, fmt::format("WEIGHTS_{}", sets.size()));
    if (joints == kAbsent || weights == kAbsent) return sets;
    sets.push_back({read_vectors<4>(document, joints, vertices), read_vectors<4>(document, weights, vertices)});
  }
}

/// Weights are made to sum to one, which quantised ones seldom do. A vertex without any stays where it is.
glm::dmat4 blend(const std::vector<glm::dmat4>& matrices, const std::vector<Influences>& sets, std::size_t vertex) {
  glm::dmat4 sum(0);
  double total = 0;
  for (const Influences& set : sets) {
    for (std::size_t index = 0; index < 4; ++index) {
      const double joint = set.joints[vertex][index];
      const double weight = set.weights[vertex][index];
      if (weight == 0) continue;
      if (!(joint >= 0 && joint < static_cast<double>(matrices.size()))) fail("joint {} does not exist", joint);
      sum += weight * matrices[static_cast<std::size_t>(joint)];
      total += weight;
    }
  }
  return total == 0 ? glm::dmat4(1) : sum / total;
}

/// The inverse transpose up to a positive factor, which exists even where the matrix is singular.
glm::dmat3 normal_matrix(const glm::dmat3& linear) {
  const glm::dmat3 cofactors(glm::cross(linear[1], linear[2]), glm::cross(linear[2], linear[0]),
                             glm::cross(linear[0], linear[1]));
  return glm::determinant(linear) < 0 ? -cofactors : cofactors;
}

}  // namespace

void apply_morph(const Document& document, const tinygltf::Primitive& primitive, const std::vector<double>& weights,
                 Mesh& mesh) {
  for (std::size_t target = 0; target < std::min(weights.size(), primitive.targets.size()); ++target) {
    const auto displace = [&](const char* name, auto& attribute) {
      const int accessor = find_attribute(primitive.targets[target], name);
      if (weights[target] == 0 || accessor == kAbsent || attribute.empty()) return;
      const auto offsets = read_vectors<3>(document, accessor, attribute.size());
      for (std::size_t vertex = 0; vertex < attribute.size(); ++vertex) {
        assign(attribute[vertex], to_vector(attribute[vertex]) + weights[target] * to_vector(offsets[vertex]));
      }
    };
    displace("POSITION", mesh.positions);
    displace("NORMAL", mesh.normals);
    displace("TANGENT", mesh.tangents);
  }
}

bool has_joints(const tinygltf::Primitive& primitive) {
  return primitive.attributes.contains("JOINTS_0") && primitive.attributes.contains("WEIGHTS_0");
}

void apply_skin(const Document& document, const Hierarchy& hierarchy, const tinygltf::Primitive& primitive, int skin,
                Mesh& mesh) {
  const auto matrices = joint_matrices(document, hierarchy, item_at(document.model.skins, skin, "skin"));
  const auto influences = read_influences(document, primitive, mesh.positions.size());
  const auto turn = [](const glm::dmat3& matrix, auto& direction) {
    assign(direction, unit_or_zero(matrix * to_vector(direction)));
  };
  for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
    const glm::dmat4 matrix = blend(matrices, influences, vertex);
    assign(mesh.positions[vertex], matrix * glm::dvec4(to_vector(mesh.positions[vertex]), 1));
    if (!mesh.normals.empty()) turn(normal_matrix(matrix), mesh.normals[vertex]);
    if (!mesh.tangents.empty()) turn(matrix, mesh.tangents[vertex]);
  }
}

}  // namespace cistern::io::gltf
