#include "io/gltf/material_pointers.h"

#include <algorithm>
#include <array>

#include "io/gltf/extensions.h"
#include "io/gltf/record_fields.h"

namespace cistern::io::gltf {
namespace {

struct Factor {
  std::string_view extension;
  std::string_view path;
  std::size_t width = 1;
};

// A volume's thickness is missing, since it decides whether a material is solid.
constexpr auto kFactors = std::to_array<Factor>({{kAnisotropy, "anisotropyStrength"},
                                                 {kAnisotropy, "anisotropyRotation"},
                                                 {kClearcoat, "clearcoatFactor"},
                                                 {kClearcoat, "clearcoatRoughnessFactor"},
                                                 {kClearcoat, "clearcoatNormalTexture/scale"},
                                                 {kDiffuseTransmission, "diffuseTransmissionFactor"},
                                                 {kDiffuseTransmission, "diffuseTransmissionColorFactor", 3},
                                                 {kEmissiveStrength, "emissiveStrength"},
                                                 {kIor, "ior"},
                                                 {kIridescence, "iridescenceFactor"},
                                                 {kIridescence, "iridescenceIor"},
                                                 {kIridescence, "iridescenceThicknessMinimum"},
                                                 {kIridescence, "iridescenceThicknessMaximum"},
                                                 {kSheen, "sheenColorFactor", 3},
                                                 {kSheen, "sheenRoughnessFactor"},
                                                 {kSpecular, "specularFactor"},
                                                 {kSpecular, "specularColorFactor", 3},
                                                 {kSpecularGlossiness, "diffuseFactor", 4},
                                                 {kSpecularGlossiness, "specularFactor", 3},
                                                 {kSpecularGlossiness, "glossinessFactor"},
                                                 {kTransmission, "transmissionFactor"},
                                                 {kVolume, "attenuationColor", 3},
                                                 {kVolume, "attenuationDistance"}});

/// From a path within a texture reference; 0 if it is no part of the transform.
std::size_t transform_width(std::string_view path) {
  if (!consume(path, "extensions/KHR_texture_transform/")) return 0;
  if (path == "offset" || path == "scale") return 2;
  return path == "rotation" ? 1 : 0;
}

/// From a path within an extension; 0 if that is not read.
std::size_t width_in(std::string_view extension, std::string_view path) {
  for (const Factor& factor : kFactors) {
    if (factor.extension == extension && factor.path == path) return factor.width;
  }
  if (!std::ranges::contains(kFactors, extension, &Factor::extension)) return 0;
  return next_token(path).ends_with("Texture") ? transform_width(path) : 0;
}

Property find_in_extension(tinygltf::ExtensionMap& extensions, std::string_view path) {
  std::string_view member = path;
  next_token(member);
  const std::string_view extension = next_token(member);
  if (extension == kSpecularGlossiness) {
    // Adding this extension would replace the core material, and with a texture, glossiness is baked into a bitmap.
    const Properties glossy(extensions, kSpecularGlossiness);
    if (!glossy || (member == "glossinessFactor" && glossy.object("specularGlossinessTexture"))) return {};
  }
  const std::size_t width = width_in(extension, member);
  if (width == 0) return {};
  const Property property = extension_field(extensions, path, width);
  return member == "attenuationDistance" || member == "ior" ? positive(property) : property;
}

Property find_in_texture(tinygltf::ExtensionMap& extensions, std::string_view path) {
  const std::size_t width = transform_width(path);
  return width == 0 ? Property() : extension_field(extensions, path, width);
}

Property find_in_core(tinygltf::PbrMetallicRoughness& core, std::string_view path) {
  if (path == "baseColorFactor") return vector_field(core.baseColorFactor, 4);
  if (path == "metallicFactor") return scalar_field(core.metallicFactor);
  if (path == "roughnessFactor") return scalar_field(core.roughnessFactor);
  if (consume(path, "baseColorTexture/")) return find_in_texture(core.baseColorTexture.extensions, path);
  if (consume(path, "metallicRoughnessTexture/"))
    return find_in_texture(core.metallicRoughnessTexture.extensions, path);
  return {};
}

}  // namespace

Property find_in_material(tinygltf::Material& material, std::string_view path) {
  if (path == "alphaCutoff") return scalar_field(material.alphaCutoff);
  if (path == "emissiveFactor") return vector_field(material.emissiveFactor, 3);
  if (path == "normalTexture/scale") return scalar_field(material.normalTexture.scale);
  if (path.starts_with("extensions/")) return find_in_extension(material.extensions, path);
  if (consume(path, "pbrMetallicRoughness/")) return find_in_core(material.pbrMetallicRoughness, path);
  if (consume(path, "normalTexture/")) return find_in_texture(material.normalTexture.extensions, path);
  if (consume(path, "emissiveTexture/")) return find_in_texture(material.emissiveTexture.extensions, path);
  return {};
}

}  // namespace cistern::io::gltf
