#pragma once

#include "io/gltf_file.h"

namespace cistern::test {

/// A small set that uses every kind of lobe, light and camera, all in view. Returns how many bytes at the start of the
/// buffer are the floats of vertices.
std::size_t use_rich_scene(GltfFile& file);

}  // namespace cistern::test
