#include "io/gltf/reach.h"

#include <algorithm>
#include <cmath>

#include "io/gltf/deformer.h"
#include "io/magnitudes.h"
#include "io/usable.h"

namespace cistern::io::gltf {

double Reach::check(double radius, std::string_view what) const {
  // The transform itself must stay in range, however small the thing that it moves.
  check_distance(stretch * std::max(radius, 1.0) + shift, what);
  return stretch * radius + shift;
}

/// By Gershgorin's theorem, which is exact for a matrix without shear.
Reach reach_of(const glm::dmat4& matrix) {
  const glm::dmat3 linear(matrix);
  const glm::dmat3 square = glm::transpose(linear) * linear;
  const glm::dvec3 sums = glm::abs(square[0]) + glm::abs(square[1]) + glm::abs(square[2]);
  return {std::sqrt(std::max({sums.x, sums.y, sums.z})), glm::length(glm::dvec3(matrix[3]))};
}

double radius_of(const std::vector<Vec3>& vectors) {
  float radius = 0;
  for (const Vec3& vector : vectors)
    radius = std::max(radius, finite_float(glm::length(to_vector(vector)), "a vertex"));
  return radius;
}

double radius_of(const Deformer& deformer, const std::vector<float>& weights, const std::vector<Reach>& joints) {
  const auto morphed = [&](std::vector<Vec3> MorphTarget::* attribute) {
    double radius = radius_of(deformer.rest.*attribute);
    for (std::size_t target = 0; target < weights.size(); ++target) {
      radius += std::abs(weights[target]) * radius_of(deformer.targets[target].*attribute);
    }
    return Reach().check(radius, "a morph target");
  };
  morphed(&MorphTarget::normals);
  morphed(&MorphTarget::tangents);
  const double radius = morphed(&MorphTarget::positions);

  double skinned = radius;
  for (const Reach& joint : joints) skinned = std::max(skinned, joint.check(radius, "a skin"));
  // Weights that add up to 1 stay among the joints, unless some are negative.
  double most_negative = 0;
  for (const Influence& influence : deformer.influences)
    most_negative = std::max<double>(most_negative, -influence.weight);
  return skinned * (1 + 2 * most_negative * static_cast<double>(influences_per_vertex(deformer)));
}

}  // namespace cistern::io::gltf
