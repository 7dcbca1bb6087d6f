#pragma once

#include <cstdint>
#include <vector>

#include "cistern/scene.h"

namespace cistern::io {

/// Calls `visit` with each of a mesh's per-vertex vectors, the empty ones too.
template <typename Visit>
void for_each_attribute(Mesh& mesh, const Visit& visit) {
  visit(mesh.positions);
  visit(mesh.normals);
  visit(mesh.tangents);
  for (auto& uvs : mesh.uvs) visit(uvs);
  visit(mesh.colours);
}

/// Makes vertex `i` a copy of what was vertex `sources[i]`. The caller renumbers the triangles.
void select_vertices(Mesh& mesh, const std::vector<std::uint32_t>& sources);

/// Meshes that share one array of vertices keep only their own part of it, in the same order.
void drop_unused_vertices(Mesh& mesh);

}  // namespace cistern::io
