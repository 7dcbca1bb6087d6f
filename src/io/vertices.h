#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "cistern/scene.h"

namespace cistern::io {

/// Calls `visit` with each of a mesh's per-vertex vectors, the empty ones too.
template <typename SomeMesh, typename Visit>
void for_each_attribute(SomeMesh& mesh, const Visit& visit) {
  visit(mesh.positions);
  visit(mesh.normals);
  visit(mesh.tangents);
  for (auto& uvs : mesh.uvs) visit(uvs);
  visit(mesh.colours);
}

/// `select_vertices` for one attribute, which is empty or has `width` elements for each vertex.
template <typename Element>
void select_elements(std::vector<Element>& attribute, const std::vector<std::uint32_t>& sources,
                     std::size_t width = 1) {
  if (attribute.empty()) return;
  std::vector<Element> selected;
  selected.reserve(width * sources.size());
  for (const std::uint32_t source : sources) {
    for (std::size_t index = 0; index < width; ++index) selected.push_back(attribute[width * source + index]);
  }
  attribute = std::move(selected);
}

/// Makes vertex `i` a copy of what was vertex `sources[i]`. The caller renumbers the triangles.
void select_vertices(Mesh& mesh, const std::vector<std::uint32_t>& sources);

/// Meshes that share one array of vertices keep only their own part of it, in the same order. Returns which.
std::vector<std::uint32_t> drop_unused_vertices(Mesh& mesh);

}  // namespace cistern::io
