#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "cistern/scene.h"

// What `load_scene` promises about numbers and indices, whatever the format.
namespace cistern::io {

/// Fails if a file's number is not finite in single precision.
float finite_float(double value, std::string_view what);

/// Fails if a scene would have more of something than one of `limits` allows.
void check_limit(std::uint64_t count, std::uint64_t limit, std::string_view what);

void check_vertex_index(std::uint32_t index, std::size_t vertex_count);
/// Its indices and its values.
void check_mesh(const Mesh& mesh);

/// Brings each factor into the range that glTF allows.
void clamp_factors(Material& material);

/// Checks indices and values, gives directions unit length, and makes the tangents that the material needs. Returns
/// the number that each vertex had before.
std::vector<std::uint32_t> finish_mesh(Mesh& mesh, const Material& material);

}  // namespace cistern::io
