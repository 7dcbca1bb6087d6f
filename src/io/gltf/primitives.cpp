#include "io/gltf/primitives.h"

#include <ranges>

#include "io/failure.h"
#include "io/gltf/accessors.h"
#include "io/tangents.h"

namespace cistern::io::gltf {
namespace {

std::uint64_t triangles_in(std::uint64_t corners, int mode) {
  switch (mode) {
    case TINYGLTF_MODE_TRIANGLES: return corners / 3;
    case TINYGLTF_MODE_TRIANGLE_STRIP:
    case TINYGLTF_MODE_TRIANGLE_FAN: return corners < 3 ? 0 : corners - 2;
    default: fail("{} is not a primitive mode", mode);
  }
}

std::vector<std::array<std::uint32_t, 3>> assemble(const std::vector<std::uint32_t>& corners, int mode) {
  std::vector<std::array<std::uint32_t, 3>> triangles(triangles_in(corners.size(), mode));
  for (std::size_t index = 0; index < triangles.size(); ++index) {
    if (mode == TINYGLTF_MODE_TRIANGLES) {
      triangles[index] = {corners[3 * index], corners[3 * index + 1], corners[3 * index + 2]};
    } else if (mode == TINYGLTF_MODE_TRIANGLE_STRIP) {
      triangles[index] = {corners[index], corners[index + 1 + index % 2], corners[index + 2 - index % 2]};
    } else {
      triangles[index] = {corners[index + 1], corners[index + 2], corners[0]};
    }
  }
  return triangles;
}

std::vector<std::uint32_t> read_corners(const Document& document, int accessor, std::size_t vertices) {
  if (accessor != kAbsent) return read_indices(document, accessor);
  return std::ranges::to<std::vector>(std::views::iota(0U, std::uint32_t(vertices)));
}

}  // namespace

int find_attribute(const std::map<std::string, int>& attributes, const std::string& name) {
  const auto found = attributes.find(name);
  return found != attributes.end() ? found->second : kAbsent;
}

bool is_points_or_lines(const tinygltf::Primitive& primitive) {
  return primitive.mode >= TINYGLTF_MODE_POINTS && primitive.mode <= TINYGLTF_MODE_LINE_STRIP;
}

std::uint64_t vertex_count(const Document& document, const tinygltf::Primitive& primitive) {
  const int positions = find_attribute(primitive.attributes, "POSITION");
  return positions == kAbsent ? 0 : declared_count(document, positions);
}

std::uint64_t triangle_count(const Document& document, const tinygltf::Primitive& primitive) {
  const std::uint64_t vertices = vertex_count(document, primitive);
  if (vertices == 0 || is_points_or_lines(primitive)) return 0;
  return triangles_in(primitive.indices == kAbsent ? vertices : declared_count(document, primitive.indices),
                      primitive.mode);
}

Mesh read_primitive(const Document& document, const tinygltf::Primitive& primitive, const MappedMaterial& material) {
  Mesh mesh;
  mesh.positions = read_vectors<3>(document, find_attribute(primitive.attributes, "POSITION"));
  mesh.triangles = assemble(read_corners(document, primitive.indices, mesh.positions.size()), primitive.mode);

  const auto read = [&]<std::size_t Size>(const std::string& name, std::vector<std::array<float, Size>>& attribute) {
    const int accessor = find_attribute(primitive.attributes, name);
    if (accessor != kAbsent) attribute = read_vectors<Size>(document, accessor, mesh.positions.size());
  };
  read("NORMAL", mesh.normals);
  read("COLOR_0", mesh.colours);
  // glTF has tangents ignored where the normals that they belong with are missing.
  if (tangent_guide(material.material) && !mesh.normals.empty()) read("TANGENT", mesh.tangents);
  for (std::size_t slot = 0; slot < material.uv_sets.size(); ++slot) {
    read(fmt::format("TEXCOORD_{}", material.uv_sets[slot]), mesh.uvs[slot]);
  }
  return mesh;
}

}  // namespace cistern::io::gltf
