#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "cistern/scene.h"
#include "io/gltf/document.h"
#include "io/gltf/materials.h"

namespace cistern::io::gltf {

/// The accessor that a primitive or morph target has for an attribute, or `kAbsent`.
int find_attribute(const std::map<std::string, int>& attributes, const std::string& name);

bool is_points_or_lines(const tinygltf::Primitive& primitive);

/// What the accessors claim, without reading them. Points, lines and a primitive without positions have no triangles.
std::uint64_t vertex_count(const Document& document, const tinygltf::Primitive& primitive);
std::uint64_t triangle_count(const Document& document, const tinygltf::Primitive& primitive);

/// The triangles, and the attributes that the material has a use for. The values are not yet checked.
Mesh read_primitive(const Document& document, const tinygltf::Primitive& primitive, const MappedMaterial& material);

}  // namespace cistern::io::gltf
