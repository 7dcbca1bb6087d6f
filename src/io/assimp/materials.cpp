#include "io/assimp/materials.h"

#include <assimp/ObjMaterial.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "io/failure.h"
#include "io/notes.h"
#include "io/read_file.h"
#include "io/usable.h"

namespace cistern::io {
namespace {

/// The last three parameters of each look-up are what one of Assimp's `AI_MATKEY_` macros stands for.
std::optional<float> find_number(const aiMaterial& source, const char* key, unsigned type, unsigned index) {
  float number = 0;
  if (source.Get(key, type, index, number) != aiReturn_SUCCESS) return {};
  return finite_float(number, "a factor");
}

Rgb find_colour(const aiMaterial& source, const char* key, unsigned type, unsigned index) {
  aiColor3D colour;
  source.Get(key, type, index, colour);
  return {finite_float(colour.r, "a colour"), finite_float(colour.g, "a colour"), finite_float(colour.b, "a colour")};
}

float brightest(const Rgb& colour) { return std::ranges::max(colour); }

Rgb divided(const Rgb& colour, float divisor) {
  return {colour[0] / divisor, colour[1] / divisor, colour[2] / divisor};
}

/// Of the illumination models, only those that trace rays say more than the colours do. Model 4 is left out because
/// some exporters write it for everything.
void read_surface(const aiMaterial& source, Material& material) {
  const float model = find_number(source, AI_MATKEY_OBJ_ILLUM).value_or(2);
  const Rgb diffuse = find_colour(source, AI_MATKEY_COLOR_DIFFUSE);
  const Rgb specular = find_colour(source, AI_MATKEY_COLOR_SPECULAR);
  const std::optional<float> metallic = find_number(source, AI_MATKEY_METALLIC_FACTOR);
  const std::optional<float> roughness = find_number(source, AI_MATKEY_ROUGHNESS_FACTOR);
  if (const float ior = find_number(source, AI_MATKEY_REFRACTI).value_or(1); ior > 1) material.ior = ior;
  material.metallic = metallic.value_or(0);
  material.roughness = roughness.value_or(0);

  if (model == 6 || model == 7) {
    // Files disagree on whether the filter is what passes or what is lost, so only its tint is kept.
    const Rgb filter = find_colour(source, AI_MATKEY_COLOR_TRANSPARENT);
    if (brightest(filter) > 0) material.base_colour = divided(filter, brightest(filter));
    material.transmission = 1;
    material.solid = true;
    return;
  }
  material.alpha = find_number(source, AI_MATKEY_OPACITY).value_or(1);
  if ((model == 3 || model == 5 || model == 8) && !metallic && brightest(specular) > brightest(diffuse)) {
    material.base_colour = specular;
    material.metallic = 1;
    return;
  }
  material.base_colour = diffuse;
  if (!roughness) {
    // A Blinn-Phong exponent n has the highlight of a microfacet width, or squared roughness, of sqrt(2 / (n + 2)).
    const float exponent = std::max(find_number(source, AI_MATKEY_SHININESS).value_or(0), 0.0F);
    material.roughness = std::pow(2 / (exponent + 2), 0.25F);
  }
  constexpr float kUsualSpecular = 0.5F;  // what exporters write for an ordinary dielectric
  if (brightest(specular) > 0) {
    material.specular_colour = divided(specular, kUsualSpecular);
  } else if (!roughness) {
    material.specular = 0;
  }
}

void read_optional_lobes(const aiMaterial& source, Material& material) {
  material.clearcoat = find_number(source, AI_MATKEY_CLEARCOAT_FACTOR).value_or(0);
  material.clearcoat_roughness = find_number(source, AI_MATKEY_CLEARCOAT_ROUGHNESS_FACTOR).value_or(0);
  material.anisotropy = find_number(source, AI_MATKEY_ANISOTROPY_FACTOR).value_or(0);
  // Sheen is usually one number, which Assimp takes for red. It has no roughness, so it gets Blender's default.
  const Rgb sheen = find_colour(source, AI_MATKEY_SHEEN_COLOR_FACTOR);
  material.sheen_colour = sheen[1] == 0 && sheen[2] == 0 ? Rgb{sheen[0], sheen[0], sheen[0]} : sheen;
  material.sheen_roughness = 0.5F;
}

class TextureReader {
 public:
  TextureReader(const aiMaterial& source, const std::filesystem::path& folder, BitmapTable& bitmaps)
      : source_(source), folder_(folder), bitmaps_(bitmaps) {}

  /// A map takes the place of its factor, which exporters leave at any value.
  void read_into(Material& material) {
    material.base_colour_texture = read(aiTextureType_DIFFUSE);
    if (material.base_colour_texture) material.base_colour = {1, 1, 1};
    material.emission_texture = read(aiTextureType_EMISSIVE);
    if (material.emission_texture && brightest(material.emission) <= 0) material.emission = {1, 1, 1};
    material.specular_colour_texture = read(aiTextureType_SPECULAR);
    if (material.specular_colour_texture) material.specular = 1;
    material.normal_texture = read(aiTextureType_NORMALS);
    read_opacity(material);
    read_metallic_roughness(material);
  }

 private:
  std::optional<Texture> read(aiTextureType type) {
    aiString file;
    if (source_.Get(AI_MATKEY_TEXTURE(type, 0), file) != aiReturn_SUCCESS) return {};
    const std::string name = file.C_Str();
    const bool clamped = find_number(source_, AI_MATKEY_MAPPINGMODE_U(type, 0)) == float{aiTextureMapMode_Clamp};
    const Wrap wrap = clamped ? Wrap::kClamp : Wrap::kRepeat;
    const std::uint32_t bitmap =
        bitmaps_.add(fmt::format("image \"{}\"", name), [&] { return read_file(resolve_reference(folder_, name)); });
    return Texture{.bitmap = bitmap, .wrap_u = wrap, .wrap_v = wrap};
  }

  static std::optional<Channel> channel(const std::optional<Texture>& texture, std::uint32_t component) {
    if (!texture) return {};
    return Channel{.bitmap = texture->bitmap, .component = component};
  }

  /// An opacity map is the colour map itself, for its alpha, or else a grey image.
  void read_opacity(Material& material) {
    std::optional<Texture>& colour = material.base_colour_texture;
    const std::optional<Texture> opacity = read(aiTextureType_OPACITY);
    if (opacity || material.alpha < 1) material.alpha_mode = AlphaMode::kBlend;
    if (!opacity || (colour && colour->bitmap == opacity->bitmap)) return;
    const ChannelPacking packing = {channel(colour, 0), channel(colour, 1), channel(colour, 2), channel(opacity, 0)};
    colour = colour ? colour : opacity;
    colour->bitmap = bitmaps_.pack(packing);
  }

  void read_metallic_roughness(Material& material) {
    const std::optional<Texture> roughness = read(aiTextureType_DIFFUSE_ROUGHNESS);
    const std::optional<Texture> metallic = read(aiTextureType_METALNESS);
    if (!roughness && !metallic) return;
    if (roughness) material.roughness = 1;
    if (metallic) material.metallic = 1;
    material.specular = 1;
    material.metallic_roughness_texture = roughness ? roughness : metallic;
    material.metallic_roughness_texture->bitmap =
        bitmaps_.pack({std::nullopt, channel(roughness, 0), channel(metallic, 0)});
  }

  const aiMaterial& source_;
  const std::filesystem::path& folder_;
  BitmapTable& bitmaps_;
};

}  // namespace

Material read_material(const aiMaterial& source, const std::filesystem::path& folder, BitmapTable& bitmaps,
                       std::vector<std::string>& notes) {
  Material material;
  material.name = source.GetName().C_Str();
  material.double_sided = true;  // these formats have no rule for winding that files keep to
  within(fmt::format("material \"{}\"", material.name), [&] {
    read_surface(source, material);
    read_optional_lobes(source, material);
    material.emission = find_colour(source, AI_MATKEY_COLOR_EMISSIVE);
    TextureReader(source, folder, bitmaps).read_into(material);
  });
  for (const aiTextureType ignored : {aiTextureType_HEIGHT, aiTextureType_DISPLACEMENT, aiTextureType_SHININESS}) {
    if (source.GetTextureCount(ignored) > 0) add_note(notes, "Bump, displacement and shininess maps are ignored.");
  }
  clamp_factors(material);
  return material;
}

}  // namespace cistern::io
