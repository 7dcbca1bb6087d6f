#pragma once

#include <tiny_gltf.h>

#include "cistern/scene.h"

namespace cistern::io::gltf {

/// Converts a record again once its factors have changed. It keeps the textures that it was loaded with.
Material update_material(const Material& loaded, const tinygltf::Material& source);

}  // namespace cistern::io::gltf
