#pragma once

#include <assimp/material.h>

#include <filesystem>
#include <string>
#include <vector>

#include "cistern/scene.h"
#include "io/bitmap_table.h"

namespace cistern::io {

/// The nearest physical material to an MTL one. Textures are looked for from `folder`.
Material read_material(const aiMaterial& source, const std::filesystem::path& folder, BitmapTable& bitmaps,
                       std::vector<std::string>& notes);

}  // namespace cistern::io
