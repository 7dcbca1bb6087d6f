#pragma once

#include <string_view>

#include "io/gltf/pointers.h"

namespace cistern::io::gltf {

/// `find_property`, for a material's factors and the transforms of its textures.
Property find_in_material(tinygltf::Material& material, std::string_view path);

}  // namespace cistern::io::gltf
