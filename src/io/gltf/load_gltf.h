#pragma once

#include <filesystem>

#include "cistern/io.h"

namespace cistern::io::gltf {

/// Reads a .gltf or .glb file: one scene, with the meshes, materials and images which that uses.
SceneFile load_gltf(const std::filesystem::path& path, const LoadOptions& options);

}  // namespace cistern::io::gltf
