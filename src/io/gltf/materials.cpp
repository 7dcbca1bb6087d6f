#include "io/gltf/materials.h"

#include <algorithm>

#include "io/failure.h"
#include "io/gltf/extensions.h"
#include "io/gltf/numbers.h"
#include "io/usable.h"

namespace cistern::io::gltf {
namespace {

/// Replaces a default with the file's value, if it has one.
void read_factor(const Properties& properties, const char* name, float& factor) {
  factor = finite_float(properties.number(name, factor), name);
}

void read_factor(const Properties& properties, const char* name, Rgb& factor) {
  factor = fixed_array(properties.numbers(name), factor, name);
}

void set_base_colour(Material& material, const std::vector<double>& factor) {
  const Vec4 colour = fixed_array(factor, Vec4{1, 1, 1, 1}, "the base colour");
  material.base_colour = {colour[0], colour[1], colour[2]};
  material.alpha = colour[3];
}

AlphaMode alpha_mode(const std::string& name) {
  if (name == "OPAQUE") return AlphaMode::kOpaque;
  if (name == "MASK") return AlphaMode::kMask;
  if (name == "BLEND") return AlphaMode::kBlend;
  fail("\"{}\" is not an alpha mode", name);
}

void read_metallic_roughness(const tinygltf::Material& source, TextureSource& textures, Material& material) {
  const tinygltf::PbrMetallicRoughness& core = source.pbrMetallicRoughness;
  set_base_colour(material, core.baseColorFactor);
  material.metallic = finite_float(core.metallicFactor, "metallicFactor");
  material.roughness = finite_float(core.roughnessFactor, "roughnessFactor");
  material.base_colour_texture = textures.read(core.baseColorTexture);
  material.metallic_roughness_texture = textures.read(core.metallicRoughnessTexture);

  const Properties specular(source.extensions, kSpecular);
  read_factor(specular, "specularFactor", material.specular);
  read_factor(specular, "specularColorFactor", material.specular_colour);
  material.specular_texture = textures.read(specular.object("specularTexture"));
  material.specular_colour_texture = textures.read(specular.object("specularColorTexture"));
  read_factor(Properties(source.extensions, kIor), "ior", material.ior);
}

/// The same surface as a dielectric of infinite index, whose reflectance head-on is its specular colour.
void read_specular_glossiness(const Properties& source, TextureSource& textures, Material& material) {
  set_base_colour(material, source.numbers("diffuseFactor"));
  material.base_colour_texture = textures.read(source.object("diffuseTexture"));
  material.metallic = 0;
  material.ior = 0;
  read_factor(source, "specularFactor", material.specular_colour);
  material.specular_colour_texture = textures.read(source.object("specularGlossinessTexture"));

  const auto glossiness = static_cast<float>(std::clamp(source.number("glossinessFactor", 1), 0.0, 1.0));
  if (std::optional<Texture> texture = material.specular_colour_texture) {
    const Channel roughness = {.bitmap = texture->bitmap, .component = 3, .at_zero = 1, .at_one = 1 - glossiness};
    texture->bitmap = textures.pack({std::nullopt, roughness});
    material.metallic_roughness_texture = texture;
  } else {
    material.roughness = 1 - glossiness;
  }
}

void read_emission(const tinygltf::Material& source, TextureSource& textures, Material& material) {
  const double strength = std::max(Properties(source.extensions, kEmissiveStrength).number("emissiveStrength", 1), 0.0);
  material.emission = fixed_array(source.emissiveFactor, material.emission, "emissiveFactor");
  for (float& channel : material.emission) channel = finite_float(channel * strength, "the emission");
  material.emission_texture = textures.read(source.emissiveTexture);
}

void read_transmission(const tinygltf::Material& source, TextureSource& textures, Material& material) {
  const Properties transmission(source.extensions, kTransmission);
  read_factor(transmission, "transmissionFactor", material.transmission);
  material.transmission_texture = textures.read(transmission.object("transmissionTexture"));

  const Properties volume(source.extensions, kVolume);
  material.solid = volume.number("thicknessFactor", 0) > 0;
  read_factor(volume, "attenuationColor", material.attenuation_colour);
  material.attenuation_distance = distance_or_infinity(volume.number("attenuationDistance", 0));
}

void read_clearcoat(const Properties& source, TextureSource& textures, Material& material) {
  read_factor(source, "clearcoatFactor", material.clearcoat);
  if (material.clearcoat <= 0) return;
  read_factor(source, "clearcoatRoughnessFactor", material.clearcoat_roughness);
  material.clearcoat_texture = textures.read(source.object("clearcoatTexture"));
  material.clearcoat_roughness_texture = textures.read(source.object("clearcoatRoughnessTexture"));
  const Properties normals = source.object("clearcoatNormalTexture");
  read_factor(normals, "scale", material.clearcoat_normal_scale);
  material.clearcoat_normal_texture = textures.read(normals);
}

void read_sheen(const Properties& source, TextureSource& textures, Material& material) {
  read_factor(source, "sheenColorFactor", material.sheen_colour);
  if (std::ranges::max(material.sheen_colour) <= 0) return;
  read_factor(source, "sheenRoughnessFactor", material.sheen_roughness);
  material.sheen_colour_texture = textures.read(source.object("sheenColorTexture"));
  material.sheen_roughness_texture = textures.read(source.object("sheenRoughnessTexture"));
}

void read_anisotropy(const Properties& source, TextureSource& textures, Material& material) {
  read_factor(source, "anisotropyStrength", material.anisotropy);
  if (material.anisotropy <= 0) return;
  read_factor(source, "anisotropyRotation", material.anisotropy_rotation);
  material.anisotropy_texture = textures.read(source.object("anisotropyTexture"));
}

void read_diffuse_transmission(const Properties& source, TextureSource& textures, Material& material) {
  read_factor(source, "diffuseTransmissionFactor", material.diffuse_transmission);
  if (material.diffuse_transmission <= 0) return;
  read_factor(source, "diffuseTransmissionColorFactor", material.diffuse_transmission_colour);
  material.diffuse_transmission_texture = textures.read(source.object("diffuseTransmissionTexture"));
  material.diffuse_transmission_colour_texture = textures.read(source.object("diffuseTransmissionColorTexture"));
}

void read_iridescence(const Properties& source, TextureSource& textures, Material& material) {
  read_factor(source, "iridescenceFactor", material.iridescence);
  if (material.iridescence <= 0) return;
  read_factor(source, "iridescenceIor", material.iridescence_ior);
  read_factor(source, "iridescenceThicknessMinimum", material.iridescence_thinnest);
  read_factor(source, "iridescenceThicknessMaximum", material.iridescence_thickest);
  material.iridescence_texture = textures.read(source.object("iridescenceTexture"));
  material.iridescence_thickness_texture = textures.read(source.object("iridescenceThicknessTexture"));
}

/// A lobe with a weight of zero is read no further, so that its images cost neither time nor memory.
void read_optional_lobes(const tinygltf::ExtensionMap& extensions, TextureSource& textures, Material& material) {
  read_clearcoat(Properties(extensions, kClearcoat), textures, material);
  read_sheen(Properties(extensions, kSheen), textures, material);
  read_anisotropy(Properties(extensions, kAnisotropy), textures, material);
  read_diffuse_transmission(Properties(extensions, kDiffuseTransmission), textures, material);
  read_iridescence(Properties(extensions, kIridescence), textures, material);
}

}  // namespace

Material convert_material(const tinygltf::Material& source, TextureSource& textures) {
  Material material;
  material.name = source.name;
  material.alpha_mode = alpha_mode(source.alphaMode);
  material.alpha_cutoff = finite_float(source.alphaCutoff, "alphaCutoff");
  material.double_sided = source.doubleSided;
  if (const Properties glossy(source.extensions, kSpecularGlossiness); glossy) {
    read_specular_glossiness(glossy, textures, material);
  } else {
    read_metallic_roughness(source, textures, material);
  }
  // What else an unlit material has is a fallback for programs that lack the extension.
  material.unlit = source.extensions.contains(kUnlit);
  if (!material.unlit) {
    material.normal_scale = finite_float(source.normalTexture.scale, "the normal texture's scale");
    material.normal_texture = textures.read(source.normalTexture);
    read_emission(source, textures, material);
    read_transmission(source, textures, material);
    read_optional_lobes(source.extensions, textures, material);
  }
  clamp_factors(material);
  return material;
}

MappedMaterial read_material(const Document& document, int index, BitmapTable& bitmaps,
                             std::vector<std::string>& notes) {
  if (index == kAbsent) return {};
  const tinygltf::Material& source = item_at(document.model.materials, index, "material");
  return within(fmt::format("material {}", index), [&]() -> MappedMaterial {
    TextureReader textures(document, bitmaps, notes);
    const Material material = convert_material(source, textures);
    // Even without a texture, anisotropy takes its direction from texture coordinates.
    if (material.anisotropy > 0 && textures.uv_sets().empty()) return {material, {0}};
    return {material, textures.uv_sets()};
  });
}

}  // namespace cistern::io::gltf
