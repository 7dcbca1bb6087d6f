#pragma once

#include <filesystem>

#include "cistern/scene.h"

namespace cistern::io {

/// Reads an .obj file with its material libraries, or a .ply file. Neither has transforms, lights or cameras.
Scene load_with_assimp(const std::filesystem::path& path);

}  // namespace cistern::io
