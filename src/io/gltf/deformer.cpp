#include "io/gltf/deformer.h"

#include <span>

#include "io/linear_algebra.h"
#include "io/vertices.h"

namespace cistern::io::gltf {
namespace {

/// A vertex without weights stays where it is.
glm::dmat4 blend(const std::vector<Transform>& joints, std::span<const Influence> influences) {
  glm::dmat4 sum(0);
  double total = 0;
  for (const Influence& influence : influences) {
    if (influence.weight == 0) continue;
    sum += double{influence.weight} * to_matrix(joints[influence.joint]);
    total += influence.weight;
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

MorphTarget shape_of(const Mesh& mesh) {
  MorphTarget shape = {mesh.positions, mesh.normals, {}};
  for (const Vec4& tangent : mesh.tangents) shape.tangents.push_back({tangent[0], tangent[1], tangent[2]});
  return shape;
}

void renumber(Deformer& deformer, const Mesh& mesh, const std::vector<std::uint32_t>& sources) {
  select_elements(deformer.influences, sources, influences_per_vertex(deformer));
  deformer.rest = shape_of(mesh);
  for (MorphTarget& target : deformer.targets) {
    if (mesh.tangents.empty()) target.tangents.clear();
    for (auto* offsets : {&target.positions, &target.normals, &target.tangents}) select_elements(*offsets, sources);
  }
}

void deform(const Deformer& deformer, const Shape& shape, Mesh& mesh) {
  const std::size_t width = influences_per_vertex(deformer);
  for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
    const auto morphed = [&](std::vector<Vec3> MorphTarget::* attribute) {
      glm::dvec3 sum = to_vector((deformer.rest.*attribute)[vertex]);
      for (std::size_t target = 0; target < deformer.targets.size(); ++target) {
        const std::vector<Vec3>& offsets = deformer.targets[target].*attribute;
        if (!offsets.empty()) sum += double{shape.weights[target]} * to_vector(offsets[vertex]);
      }
      return sum;
    };
    const glm::dmat4 matrix = blend(shape.joints, std::span(deformer.influences).subspan(vertex * width, width));
    assign(mesh.positions[vertex], matrix * glm::dvec4(morphed(&MorphTarget::positions), 1));
    if (!mesh.normals.empty()) {
      assign(mesh.normals[vertex], unit_or_zero(normal_matrix(matrix) * morphed(&MorphTarget::normals)));
    }
    if (mesh.tangents.empty()) continue;
    const glm::dvec3 tangent = unit_or_zero(glm::dmat3(matrix) * morphed(&MorphTarget::tangents));
    if (tangent != glm::dvec3(0)) assign(mesh.tangents[vertex], tangent);
  }
}

}  // namespace cistern::io::gltf
