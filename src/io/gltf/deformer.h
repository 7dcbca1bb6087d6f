#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "cistern/scene.h"

namespace cistern::io::gltf {

/// A mesh's positions, normals and tangents, for `Deformer::rest`.
MorphTarget shape_of(const Mesh& mesh);

inline std::size_t influences_per_vertex(const Deformer& deformer) {
  return deformer.influences.empty() ? 0 : deformer.influences.size() / deformer.rest.positions.size();
}

/// Follows a mesh whose vertex `i` is now what was vertex `sources[i]`, and takes its shape as the rest.
void renumber(Deformer& deformer, const Mesh& mesh, const std::vector<std::uint32_t>& sources);

/// Replaces the positions, normals and tangents of the deformer's mesh. A tangent that collapses keeps its old value.
void deform(const Deformer& deformer, const Shape& shape, Mesh& mesh);

}  // namespace cistern::io::gltf
