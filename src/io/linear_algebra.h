#pragma once

#include <array>
#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>
#include <glm/matrix.hpp>

#include "cistern/scene.h"

// Between the scene's plain arrays and GLM. Work is done in double precision, where no product of floats overflows.
namespace cistern::io {

/// The first three components.
template <std::size_t Size>
glm::dvec3 to_vector(const std::array<float, Size>& values) {
  return {values[0], values[1], values[2]};
}

/// Sets the first three components.
template <std::size_t Size>
void assign(std::array<float, Size>& values, const glm::dvec3& vector) {
  for (int axis = 0; axis < 3; ++axis) values[axis] = static_cast<float>(vector[axis]);
}

/// From sixteen numbers, column by column. The last row is taken to be that of an affine map.
template <typename Numbers>
glm::dmat4 to_matrix(const Numbers& numbers) {
  glm::dmat4 matrix(1);
  for (int column = 0; column < 4; ++column) {
    for (int row = 0; row < 3; ++row) matrix[column][row] = numbers[4 * column + row];
  }
  return matrix;
}

inline Transform to_transform(const glm::dmat4& matrix) {
  Transform transform;
  for (int index = 0; index < 16; ++index) transform[index] = matrix[index / 4][index % 4];
  return transform;
}

inline glm::dvec3 unit_or_zero(const glm::dvec3& vector) {
  const double length = glm::length(vector);
  return length == 0 ? glm::dvec3(0) : vector / length;
}

}  // namespace cistern::io
