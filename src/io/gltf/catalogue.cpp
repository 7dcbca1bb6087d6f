#include "io/gltf/catalogue.h"

#include <algorithm>

#include "io/choice.h"
#include "io/failure.h"
#include "io/gltf/extensions.h"

namespace cistern::io::gltf {

Catalogue make_catalogue(const Document& document, const LoadOptions& options) {
  const tinygltf::Model& model = document.model;
  Catalogue catalogue;
  catalogue.animations = document.animations;
  for (const tinygltf::Scene& scene : model.scenes) catalogue.scenes.push_back(scene.name);
  for (const Properties& variant : Properties(model.extensions, kVariants).objects("variants")) {
    catalogue.variants.push_back(variant.text("name"));
  }

  catalogue.loaded_variant = choose("variant", options.variant, catalogue.variants);
  catalogue.loaded_scene = choose("scene", options.scene, catalogue.scenes);
  if (!catalogue.loaded_scene && !model.scenes.empty()) {
    const int index = model.defaultScene == kAbsent ? 0 : model.defaultScene;
    item_at(model.scenes, index, "scene");
    catalogue.loaded_scene = index;
  }
  return catalogue;
}

void apply_variant(tinygltf::Model& model, std::size_t variant) {
  for (tinygltf::Mesh& mesh : model.meshes) {
    for (tinygltf::Primitive& primitive : mesh.primitives) {
      for (const Properties& mapping : Properties(primitive.extensions, kVariants).objects("mappings")) {
        if (!std::ranges::contains(mapping.numbers("variants"), static_cast<double>(variant))) continue;
        primitive.material = mapping.integer("material", primitive.material);
      }
    }
  }
}

}  // namespace cistern::io::gltf
