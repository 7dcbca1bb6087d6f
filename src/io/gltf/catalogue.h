#pragma once

#include <cstddef>

#include "cistern/io.h"
#include "io/gltf/document.h"

namespace cistern::io::gltf {

/// Lists what the file offers, and settles what to load. Unless one is asked for, the scene is the default or the
/// first.
Catalogue make_catalogue(const Document& document, const LoadOptions& options);

/// Gives each primitive the material that it has in a variant. One that the variant does not mention keeps its own.
void apply_variant(tinygltf::Model& model, std::size_t variant);

}  // namespace cistern::io::gltf
