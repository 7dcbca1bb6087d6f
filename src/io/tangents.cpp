#include "io/tangents.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "io/linear_algebra.h"
#include "io/vertices.h"

namespace cistern::io {
namespace {

/// Corners that agree in all of this share a tangent, whatever their vertices' numbers.
struct Corner {
  Vec3 position;
  Vec3 normal;
  Vec2 uv;
  float handedness;
};

/// How a texture lies on a triangle.
struct Mapping {
  glm::dvec3 tangent;  ///< towards growing u, of any length; zero if the texture has no area here
  float handedness;
};

/// Numbers the distinct values among `items`, bit for bit.
struct Classes {
  template <typename Item>
  explicit Classes(const std::vector<Item>& items)
      : of(items.size()),
        count(meshopt_generateVertexRemap(of.data(), nullptr, items.size(), items.data(), items.size(), sizeof(Item))) {
  }

  std::vector<std::uint32_t> of;
  std::size_t count;
};

glm::dvec3 edge(const Corner& from, const Corner& to) { return to_vector(to.position) - to_vector(from.position); }

/// A unit vector in the plane of `normal`, or zero.
glm::dvec3 flatten(const glm::dvec3& vector, const glm::dvec3& normal) {
  return unit_or_zero(vector - normal * glm::dot(normal, vector));
}

Mapping mapping_of(const Corner* triangle, const Texture& texture) {
  const auto step_to = [&](const Corner& corner) {
    const glm::dvec3 step = {double{corner.uv[0]} - triangle->uv[0], double{corner.uv[1]} - triangle->uv[1], 0};
    return glm::dvec2(glm::dot(to_vector(texture.uv_map[0]), step), glm::dot(to_vector(texture.uv_map[1]), step));
  };
  const glm::dvec2 first = step_to(triangle[1]);
  const glm::dvec2 second = step_to(triangle[2]);
  const double area = first.x * second.y - second.x * first.y;
  // The bitangent points up the image, against v, so a texture that is not mirrored has a negative area.
  return {area * (second.y * edge(triangle[0], triangle[1]) - first.y * edge(triangle[0], triangle[2])),
          area > 0 ? -1.0F : 1.0F};
}

std::vector<Corner> list_corners(const Mesh& mesh, const Texture& texture) {
  std::vector<Corner> corners;
  corners.reserve(3 * mesh.triangles.size());
  for (const auto& vertices : mesh.triangles) {
    std::array<Corner, 3> triangle{};
    std::ranges::transform(vertices, triangle.begin(), [&](std::uint32_t vertex) -> Corner {
      return {mesh.positions[vertex], mesh.normals.empty() ? Vec3{} : mesh.normals[vertex],
              mesh.uvs[texture.uv_set][vertex], 1};
    });
    const glm::dvec3 facing = unit_or_zero(glm::cross(edge(triangle[0], triangle[1]), edge(triangle[0], triangle[2])));
    const float handedness = mapping_of(triangle.data(), texture).handedness;
    for (Corner& corner : triangle) {
      if (corner.normal == Vec3{}) assign(corner.normal, facing);
      corner.handedness = handedness;
      corners.push_back(corner);
    }
  }
  return corners;
}

/// For each group of corners, the sum of their triangles' tangents in the plane of the normal, weighted by angle.
std::vector<glm::dvec3> sum_tangents(const std::vector<Corner>& corners, const Classes& groups,
                                     const Texture& texture) {
  std::vector<glm::dvec3> sums(groups.count, glm::dvec3(0));
  for (std::size_t first = 0; first < corners.size(); first += 3) {
    const Corner* triangle = &corners[first];
    const glm::dvec3 tangent = mapping_of(triangle, texture).tangent;
    for (std::size_t index = 0; index < 3; ++index) {
      const glm::dvec3 normal = to_vector(triangle[index].normal);
      const double cosine = glm::dot(flatten(edge(triangle[index], triangle[(index + 1) % 3]), normal),
                                     flatten(edge(triangle[index], triangle[(index + 2) % 3]), normal));
      sums[groups.of[first + index]] += std::acos(std::clamp(cosine, -1.0, 1.0)) * flatten(tangent, normal);
    }
  }
  return sums;
}

/// Where the texture gives no direction, any one in the surface serves.
Vec4 tangent_at(const Corner& corner, const glm::dvec3& sum) {
  const glm::dvec3 normal = to_vector(corner.normal);
  const glm::dvec3 axis = std::abs(normal.x) < 0.9 ? glm::dvec3(1, 0, 0) : glm::dvec3(0, 1, 0);
  Vec4 tangent = {0, 0, 0, corner.handedness};
  assign(tangent, flatten(glm::length(sum) > 0 ? sum : axis, normal));
  return tangent;
}

}  // namespace

std::optional<Texture> tangent_guide(const Material& material) {
  if (material.normal_texture) return material.normal_texture;
  if (material.clearcoat_normal_texture) return material.clearcoat_normal_texture;
  if (material.anisotropy > 0) return material.anisotropy_texture.value_or(Texture());
  return {};
}

std::vector<std::uint32_t> generate_tangents(Mesh& mesh, const Texture& texture) {
  if (mesh.uvs[texture.uv_set].empty()) return {};
  const std::vector<Corner> corners = list_corners(mesh, texture);
  const Classes groups(corners);
  const std::vector<glm::dvec3> sums = sum_tangents(corners, groups, texture);

  std::vector<std::array<std::uint32_t, 2>> vertex_and_group(corners.size());
  for (std::size_t corner = 0; corner < corners.size(); ++corner) {
    vertex_and_group[corner] = {mesh.triangles[corner / 3][corner % 3], groups.of[corner]};
  }
  const Classes new_vertices(vertex_and_group);
  std::vector<std::uint32_t> sources(new_vertices.count);
  std::vector<Vec4> tangents(new_vertices.count);
  for (std::size_t corner = 0; corner < corners.size(); ++corner) {
    const std::uint32_t vertex = new_vertices.of[corner];
    sources[vertex] = std::exchange(mesh.triangles[corner / 3][corner % 3], vertex);
    tangents[vertex] = tangent_at(corners[corner], sums[groups.of[corner]]);
  }
  select_vertices(mesh, sources);
  mesh.tangents = std::move(tangents);
  return sources;
}

}  // namespace cistern::io
