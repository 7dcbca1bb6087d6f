#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "cistern/scene.h"

namespace cistern::io {

/// The texture whose coordinates a material's tangents follow, or nothing if it has no use for tangents.
std::optional<Texture> tangent_guide(const Material& material);

/// Gives a mesh the tangents of MikkTSpace for a texture, unless it lacks that texture's coordinates. Vertices
/// are split where the texture is mirrored, and between flat faces. Returns the vertex that each came from, or
/// nothing if the mesh is unchanged.
std::vector<std::uint32_t> generate_tangents(Mesh& mesh, const Texture& texture);

}  // namespace cistern::io
