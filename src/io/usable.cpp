#include "io/usable.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "io/failure.h"
#include "io/material_fields.h"
#include "io/tangents.h"
#include "io/vertices.h"

namespace cistern::io {
namespace {

constexpr float kLargest = std::numeric_limits<float>::max();

template <std::size_t Size>
void clamp_each(std::array<float, Size>& values, float lowest, float highest) {
  for (float& value : values) value = std::clamp(value, lowest, highest);
}

/// Scales the first three components to unit length, unless they are all zero.
template <std::size_t Size>
void normalise(std::array<float, Size>& direction) {
  const double x = direction[0];
  const double y = direction[1];
  const double z = direction[2];
  const double squared_length = x * x + y * y + z * z;
  constexpr double kRoundingError = 1e-6;
  if (squared_length == 0 || std::abs(squared_length - 1) < kRoundingError) return;
  const double length = std::sqrt(squared_length);
  for (std::size_t axis = 0; axis < 3; ++axis) direction[axis] = static_cast<float>(direction[axis] / length);
}

bool has_no_direction(const Vec4& tangent) { return tangent[0] == 0 && tangent[1] == 0 && tangent[2] == 0; }

}  // namespace

float finite_float(double value, std::string_view what) {
  if (!(std::abs(value) <= kLargest)) fail("{} is not finite in single precision", what);
  return static_cast<float>(value);
}

void check_limit(std::uint64_t count, std::uint64_t limit, std::string_view what) {
  if (count > limit) fail("it has more than the limit of {} {}", limit, what);
}

void check_vertex_index(std::uint32_t index, std::size_t vertex_count) {
  if (index >= vertex_count) fail("index {} is out of range for {} vertices", index, vertex_count);
}

void check_mesh(const Mesh& mesh) {
  for (const auto& triangle : mesh.triangles) check_vertex_index(std::ranges::max(triangle), mesh.positions.size());
  for_each_attribute(mesh, [](const auto& attribute) {
    for (const auto& element : attribute) {
      for (const float value : element) {
        if (!std::isfinite(value)) fail("a vertex has a value that is not finite");
      }
    }
  });
}

void clamp_factors(Material& material) {
  if (material.ior == 0) material.ior = kInfiniteIor;
  for_each_factor(material, [](std::string_view /*name*/, float& value, float least, float most) {
    value = std::clamp(value, least, most);
  });
}

std::vector<std::uint32_t> finish_mesh(Mesh& mesh, const Material& material) {
  check_mesh(mesh);
  std::vector<std::uint32_t> sources = drop_unused_vertices(mesh);
  for (Vec3& normal : mesh.normals) normalise(normal);
  for (Vec4& colour : mesh.colours) clamp_each(colour, 0, 1);
  for (Vec4& tangent : mesh.tangents) {
    normalise(tangent);
    tangent[3] = tangent[3] < 0 ? -1 : 1;
  }
  if (std::ranges::any_of(mesh.tangents, has_no_direction)) mesh.tangents.clear();
  if (const auto guide = tangent_guide(material); guide && mesh.tangents.empty()) {
    const std::vector<std::uint32_t> split = generate_tangents(mesh, *guide);
    if (!split.empty()) select_elements(sources, split);
  }
  return sources;
}

}  // namespace cistern::io
