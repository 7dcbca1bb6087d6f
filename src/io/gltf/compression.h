#pragma once

#include "io/gltf/document.h"

namespace cistern::io::gltf {

/// Fills in the buffer views that meshopt has compressed, unless that is done already.
void decode_meshopt(Document& document);

/// Points each of these primitives that Draco has compressed at new, plain accessors. None comes out with more
/// triangles than it declared.
void decode_draco(Document& document, const std::vector<tinygltf::Primitive*>& primitives);

}  // namespace cistern::io::gltf
