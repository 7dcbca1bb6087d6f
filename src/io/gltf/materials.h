#pragma once

#include <string>
#include <vector>

#include "cistern/scene.h"
#include "io/bitmap_table.h"
#include "io/gltf/document.h"
#include "io/gltf/textures.h"

namespace cistern::io::gltf {

struct MappedMaterial {
  Material material;
  std::vector<int> uv_sets;  ///< the `n` of the `TEXCOORD_n` that its meshes must have in each slot
};

Material convert_material(const tinygltf::Material& source, TextureSource& textures);

/// `kAbsent` gives glTF's default material.
MappedMaterial read_material(const Document& document, int index, BitmapTable& bitmaps,
                             std::vector<std::string>& notes);

}  // namespace cistern::io::gltf
