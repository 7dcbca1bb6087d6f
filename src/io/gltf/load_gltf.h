#pragma once

#include <filesystem>

#include "cistern/scene.h"

namespace cistern::io::gltf {

/// Reads a .gltf or .glb file: its default scene, with the meshes, materials and images which that uses.
Scene load_gltf(const std::filesystem::path& path);

}  // namespace cistern::io::gltf
