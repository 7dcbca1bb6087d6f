#pragma once

#include <tiny_gltf.h>

#include "cistern/scene.h"

namespace cistern::io::gltf {

/// Adds the camera and the light that a node may carry.
void add_light_and_camera(const tinygltf::Model& model, const tinygltf::Node& node, const Transform& transform,
                          Scene& scene);

}  // namespace cistern::io::gltf
