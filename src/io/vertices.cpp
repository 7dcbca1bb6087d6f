#include "io/vertices.h"

namespace cistern::io {

void select_vertices(Mesh& mesh, const std::vector<std::uint32_t>& sources) {
  for_each_attribute(mesh, [&](auto& attribute) { select_elements(attribute, sources); });
}

std::vector<std::uint32_t> drop_unused_vertices(Mesh& mesh) {
  std::vector<std::uint8_t> used(mesh.positions.size());
  for (const auto& triangle : mesh.triangles) {
    for (const std::uint32_t vertex : triangle) used[vertex] = 1;
  }
  std::vector<std::uint32_t> kept;
  std::vector<std::uint32_t> renumbered(used.size());
  for (std::uint32_t vertex = 0; vertex < used.size(); ++vertex) {
    renumbered[vertex] = static_cast<std::uint32_t>(kept.size());
    if (used[vertex] != 0) kept.push_back(vertex);
  }
  if (kept.size() == used.size()) return kept;

  select_vertices(mesh, kept);
  for (auto& triangle : mesh.triangles) {
    for (std::uint32_t& vertex : triangle) vertex = renumbered[vertex];
  }
  return kept;
}

}  // namespace cistern::io
