#include <algorithm>
#include <cstring>
#include <tuple>

#include "cistern/error.h"
#include "scene/compiled_scene.h"
#include "scene/convert.h"

namespace cistern {
namespace {

using kernel::float3;
using kernel::uint;

/// Copies bitmaps and textures into a compiled scene, as materials come to use them.
class TextureTable {
 public:
  TextureTable(const Scene& scene, CompiledScene& compiled)
      : scene_(scene), compiled_(compiled), first_texels_(scene.bitmaps.size(), kernel::kNone) {}

  uint add(const std::optional<Texture>& texture) {
    if (!texture) return kernel::kNone;
    const Bitmap& bitmap = scene_.bitmaps[texture->bitmap];
    compiled_.textures.push_back({
        .u_row = to_kernel(texture->uv_map[0]),
        .first_texel = first_texel(texture->bitmap),
        .v_row = to_kernel(texture->uv_map[1]),
        .flags =
            (texture->nearest ? kernel::kTextureNearest : 0) | (texture->uv_set == 1 ? kernel::kTextureSecondUv : 0),
        .width = bitmap.width,
        .height = bitmap.height,
        .wrap_u = kernel::Wrap(texture->wrap_u),
        .wrap_v = kernel::Wrap(texture->wrap_v),
    });
    return uint(compiled_.textures.size() - 1);
  }

 private:
  uint first_texel(uint bitmap) {
    if (first_texels_[bitmap] == kernel::kNone) {
      const auto& texels = scene_.bitmaps[bitmap].texels;
      const size_t first = compiled_.texels.size();
      if (first + texels.size() >= kernel::kNone) throw Error("the scene's textures have more than 2^32 texels in all");
      first_texels_[bitmap] = uint(first);
      compiled_.texels.resize(first + texels.size());
      std::memcpy(&compiled_.texels[first], texels.data(), texels.size() * sizeof(uint));
    }
    return first_texels_[bitmap];
  }

  const Scene& scene_;
  CompiledScene& compiled_;
  std::vector<uint> first_texels_;
};

bool has_extras(const Material& material) {
  return std::max({material.clearcoat, largest(to_kernel(material.sheen_colour)), material.anisotropy,
                   material.diffuse_transmission, material.iridescence}) > 0;
}

/// An unlit material as one that is black but for `kernel::kUnlit`, and emits.
Material without_lighting(const Material& source) {
  Material material;
  std::tie(material.base_colour, material.base_colour_texture, material.alpha, material.alpha_mode,
           material.alpha_cutoff, material.double_sided) =
      std::tie(source.base_colour, source.base_colour_texture, source.alpha, source.alpha_mode, source.alpha_cutoff,
               source.double_sided);
  material.metallic = material.specular = 0;
  material.emission = source.base_colour;
  material.unlit = true;
  return material;
}

uint flags_of(const Material& material) {
  const bool solid = material.solid && std::max(material.transmission, material.diffuse_transmission) > 0;
  return (material.double_sided ? kernel::kDoubleSided : 0) | (solid ? kernel::kSolid : 0) |
         (material.unlit ? kernel::kUnlit : 0) | (has_extras(material) ? kernel::kHasExtras : 0) |
         (material.alpha_mode == AlphaMode::kMask ? kernel::kMasked : 0) |
         (material.alpha_mode == AlphaMode::kBlend ? kernel::kBlended : 0) |
         (largest(to_kernel(material.emission)) > 0 ? kernel::kEmits : 0);
}

float3 absorption_of(const Material& material) {
  const auto channel = [&](size_t i) {
    const float depth = -std::log(std::max(material.attenuation_colour[i], 1e-20F));
    return std::min(depth / std::max(material.attenuation_distance, kernel::kTiny), kernel::kFar);
  };
  return (flags_of(material) & kernel::kSolid) != 0 ? float3(channel(0), channel(1), channel(2)) : float3(0);
}

kernel::Material record_of(const Material& material, const TextureNumber& number) {
  // glTF writes an infinite index as 0. An index of exactly 1 has no half vector to refract about.
  const float ior = material.ior == 0 ? 1e4F : std::clamp(material.ior, 1.001F, 1e4F);
  return {
      .base_colour = to_kernel(material.base_colour),
      .alpha = material.alpha,
      .dielectric_f0 = to_kernel(material.specular_colour) * kernel::square((ior - 1) / (ior + 1)),
      .specular = material.specular,
      .metallic = material.metallic,
      .roughness = material.roughness,
      .transmission = material.transmission,
      .ior = ior,
      .absorption = absorption_of(material),
      .flags = flags_of(material),
      .base_colour_texture = number(material.base_colour_texture),
      .metallic_roughness_texture = number(material.metallic_roughness_texture),
      .normal_texture = number(material.normal_texture),
      .emission_texture = number(material.emission_texture),
      .specular_texture = number(material.specular_texture),
      .specular_colour_texture = number(material.specular_colour_texture),
      .transmission_texture = number(material.transmission_texture),
      .normal_scale = material.normal_scale,
      .emission = to_kernel(material.emission),
      .alpha_cutoff = material.alpha_cutoff,
  };
}

kernel::MaterialExtras extras_of(const Material& material, const TextureNumber& number) {
  return {
      .sheen_colour = to_kernel(material.sheen_colour),
      .sheen_roughness = material.sheen_roughness,
      .translucent_colour = to_kernel(material.diffuse_transmission_colour),
      .translucency = material.diffuse_transmission,
      .clearcoat = material.clearcoat,
      .clearcoat_roughness = material.clearcoat_roughness,
      .clearcoat_normal_scale = material.clearcoat_normal_scale,
      .anisotropy = material.anisotropy,
      .grain = {std::cos(material.anisotropy_rotation), std::sin(material.anisotropy_rotation)},
      .film = material.iridescence,
      .film_ior = std::clamp(material.iridescence_ior, 1.001F, 100.0F),
      .film_thinnest = std::min(material.iridescence_thinnest, 1e6F),
      .film_thickest = std::min(material.iridescence_thickest, 1e6F),
      .clearcoat_texture = number(material.clearcoat_texture),
      .clearcoat_roughness_texture = number(material.clearcoat_roughness_texture),
      .clearcoat_normal_texture = number(material.clearcoat_normal_texture),
      .sheen_colour_texture = number(material.sheen_colour_texture),
      .sheen_roughness_texture = number(material.sheen_roughness_texture),
      .anisotropy_texture = number(material.anisotropy_texture),
      .translucency_texture = number(material.diffuse_transmission_texture),
      .translucent_colour_texture = number(material.diffuse_transmission_colour_texture),
      .film_texture = number(material.iridescence_texture),
      .film_thickness_texture = number(material.iridescence_thickness_texture),
  };
}

}  // namespace

std::pair<kernel::Material, kernel::MaterialExtras> material_records(const Material& material,
                                                                     const TextureNumber& number) {
  const Material shaded = material.unlit ? without_lighting(material) : material;
  return {record_of(shaded, number), extras_of(shaded, number)};
}

void compile_materials(const Scene& scene, CompiledScene& compiled) {
  TextureTable textures(scene, compiled);
  const auto& may_emit = compiled.changeable.emitters;
  for (const Material& source : scene.materials) {
    compiled.first_textures.push_back(uint(compiled.textures.size()));
    auto [material, extras] = material_records(source, [&](const auto& texture) { return textures.add(texture); });
    if (may_emit[compiled.materials.size()]) material.flags |= kernel::kEmits;
    compiled.materials.push_back(material);
    compiled.extras.push_back(extras);
  }
  for (const Mesh& mesh : scene.meshes) {
    if (!mesh.colours.empty()) compiled.materials[mesh.material].flags |= kernel::kVertexColours;
  }
}

}  // namespace cistern
