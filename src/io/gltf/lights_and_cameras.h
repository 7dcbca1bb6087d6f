#pragma once

#include <tiny_gltf.h>

#include <string>

#include "cistern/scene.h"

// Both are left at the origin.
namespace cistern::io::gltf {

Light read_light(const tinygltf::Light& source);

/// A camera goes by its node's name, which is the one that modelling programs show.
Camera read_camera(const tinygltf::Camera& source, const std::string& node_name);

}  // namespace cistern::io::gltf
