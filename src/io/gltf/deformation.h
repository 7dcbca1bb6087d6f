#pragma once

#include <vector>

#include "cistern/scene.h"
#include "io/gltf/document.h"
#include "io/gltf/hierarchy.h"

namespace cistern::io::gltf {

/// Adds the primitive's weighted morph targets to the positions, normals and tangents of the mesh read from it.
void apply_morph(const Document& document, const tinygltf::Primitive& primitive, const std::vector<double>& weights,
                 Mesh& mesh);

/// Whether a primitive has what a skin needs to move it.
bool has_joints(const tinygltf::Primitive& primitive);

/// Moves the mesh into world space by the stored pose of a skin's joints.
void apply_skin(const Document& document, const Hierarchy& hierarchy, const tinygltf::Primitive& primitive, int skin,
                Mesh& mesh);

}  // namespace cistern::io::gltf
