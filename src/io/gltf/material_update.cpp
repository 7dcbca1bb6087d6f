#include "io/gltf/material_update.h"

#include <array>
#include <utility>

#include "io/gltf/materials.h"

namespace cistern::io::gltf {
namespace {

constexpr std::array kTextures = {&Material::base_colour_texture,
                                  &Material::metallic_roughness_texture,
                                  &Material::normal_texture,
                                  &Material::emission_texture,
                                  &Material::specular_texture,
                                  &Material::specular_colour_texture,
                                  &Material::transmission_texture,
                                  &Material::clearcoat_texture,
                                  &Material::clearcoat_roughness_texture,
                                  &Material::clearcoat_normal_texture,
                                  &Material::sheen_colour_texture,
                                  &Material::sheen_roughness_texture,
                                  &Material::anisotropy_texture,
                                  &Material::diffuse_transmission_texture,
                                  &Material::diffuse_transmission_colour_texture,
                                  &Material::iridescence_texture,
                                  &Material::iridescence_thickness_texture};

/// Gives textures that have nothing but their `uv_map`.
class UvMapReader final : public TextureSource {
  std::uint32_t pack(const ChannelPacking& /*packing*/) override { return 0; }
  std::optional<Texture> find(int /*index*/, int /*uv_set*/) override { return Texture(); }
};

}  // namespace

Material update_material(const Material& loaded, const tinygltf::Material& source) {
  UvMapReader textures;
  Material material = convert_material(source, textures);
  for (const auto slot : kTextures) {
    const std::optional<Texture> moved = std::exchange(material.*slot, loaded.*slot);
    if (moved && material.*slot) (material.*slot)->uv_map = moved->uv_map;
  }
  return material;
}

}  // namespace cistern::io::gltf
