#include "io/gltf/material_update.h"

#include <utility>

#include "io/gltf/materials.h"
#include "io/material_fields.h"

namespace cistern::io::gltf {
namespace {

/// Gives textures that have nothing but their `uv_map`.
class UvMapReader final : public TextureSource {
  std::uint32_t pack(const ChannelPacking& /*packing*/) override { return 0; }
  std::optional<Texture> find(int /*index*/, int /*uv_set*/) override { return Texture(); }
};

}  // namespace

Material update_material(const Material& loaded, const tinygltf::Material& source) {
  UvMapReader textures;
  Material material = convert_material(source, textures);
  for (const auto& [name, slot] : kTextureSlots) {
    const std::optional<Texture> moved = std::exchange(material.*slot, loaded.*slot);
    if (moved && material.*slot) (material.*slot)->uv_map = moved->uv_map;
  }
  return material;
}

}  // namespace cistern::io::gltf
