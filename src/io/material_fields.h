#pragma once

#include <array>
#include <limits>
#include <string_view>

#include "cistern/parts.h"

namespace cistern::io {

struct TextureSlot {
  std::string_view name;
  std::optional<Texture> Material::* texture;
};

inline constexpr std::array<TextureSlot, 17> kTextureSlots = {{
    {"base_colour_texture", &Material::base_colour_texture},
    {"metallic_roughness_texture", &Material::metallic_roughness_texture},
    {"normal_texture", &Material::normal_texture},
    {"emission_texture", &Material::emission_texture},
    {"specular_texture", &Material::specular_texture},
    {"specular_colour_texture", &Material::specular_colour_texture},
    {"transmission_texture", &Material::transmission_texture},
    {"clearcoat_texture", &Material::clearcoat_texture},
    {"clearcoat_roughness_texture", &Material::clearcoat_roughness_texture},
    {"clearcoat_normal_texture", &Material::clearcoat_normal_texture},
    {"sheen_colour_texture", &Material::sheen_colour_texture},
    {"sheen_roughness_texture", &Material::sheen_roughness_texture},
    {"anisotropy_texture", &Material::anisotropy_texture},
    {"diffuse_transmission_texture", &Material::diffuse_transmission_texture},
    {"diffuse_transmission_colour_texture", &Material::diffuse_transmission_colour_texture},
    {"iridescence_texture", &Material::iridescence_texture},
    {"iridescence_thickness_texture", &Material::iridescence_thickness_texture},
}};

/// It reflects 99.96% head-on, and leaves the formulas finite. glTF writes it as 0.
inline constexpr float kInfiniteIor = 10'000;

/// Calls `visit(name, number, least, most)` for each number of a material, with the range that glTF allows.
template <typename SomeMaterial, typename Visit>
void for_each_factor(SomeMaterial& material, const Visit& visit) {
  constexpr float kLargest = std::numeric_limits<float>::max();
  const auto colour = [&](std::string_view name, auto& channels, float most) {
    for (auto& channel : channels) visit(name, channel, 0, most);
  };
  colour("base_colour", material.base_colour, 1);
  colour("attenuation_colour", material.attenuation_colour, 1);
  colour("sheen_colour", material.sheen_colour, 1);
  colour("diffuse_transmission_colour", material.diffuse_transmission_colour, 1);
  colour("emission", material.emission, kLargest);
  colour("specular_colour", material.specular_colour, kLargest);
  visit("alpha", material.alpha, 0, 1);
  visit("metallic", material.metallic, 0, 1);
  visit("roughness", material.roughness, 0, 1);
  visit("specular", material.specular, 0, 1);
  visit("transmission", material.transmission, 0, 1);
  visit("clearcoat", material.clearcoat, 0, 1);
  visit("clearcoat_roughness", material.clearcoat_roughness, 0, 1);
  visit("sheen_roughness", material.sheen_roughness, 0, 1);
  visit("anisotropy", material.anisotropy, 0, 1);
  visit("diffuse_transmission", material.diffuse_transmission, 0, 1);
  visit("iridescence", material.iridescence, 0, 1);
  visit("alpha_cutoff", material.alpha_cutoff, 0, kLargest);
  visit("iridescence_thinnest", material.iridescence_thinnest, 0, kLargest);
  visit("iridescence_thickest", material.iridescence_thickest, 0, kLargest);
  visit("normal_scale", material.normal_scale, -kLargest, kLargest);
  visit("clearcoat_normal_scale", material.clearcoat_normal_scale, -kLargest, kLargest);
  visit("anisotropy_rotation", material.anisotropy_rotation, -kLargest, kLargest);
  visit("attenuation_distance", material.attenuation_distance, 0, std::numeric_limits<float>::infinity());
  visit("iridescence_ior", material.iridescence_ior, 1, kInfiniteIor);
  if (material.ior != 0) visit("ior", material.ior, 1, kInfiniteIor);
}

}  // namespace cistern::io
