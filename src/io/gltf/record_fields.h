#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "io/gltf/pointers.h"

// Following a pointer's path to the numbers in tinygltf's records.
namespace cistern::io::gltf {

/// Takes a prefix off a path, if the path has it.
bool consume(std::string_view& path, std::string_view prefix);

/// Takes the first name off a path, with its slash.
std::string_view next_token(std::string_view& path);

inline Property scalar_field(double& number) { return {{&number}}; }
Property vector_field(std::vector<double>& numbers, std::size_t width);

/// The path starts with `extensions/`. Objects that are missing on the way are made.
Property extension_field(tinygltf::ExtensionMap& extensions, std::string_view path, std::size_t width);

/// Keeps a property away from zero, which would be refused or would stand for infinity.
Property positive(Property property);

}  // namespace cistern::io::gltf
