#pragma once

#include "cistern/scene.h"

namespace cistern::io {

/// Gives a mesh the tangents of MikkTSpace for a normal texture, unless it lacks that texture's coordinates. Vertices
/// are split where the texture is mirrored, and between flat faces.
void generate_tangents(Mesh& mesh, const Texture& texture);

}  // namespace cistern::io
