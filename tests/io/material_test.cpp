#include <cmath>

#include "gltf_file.h"

namespace cistern::test {
namespace {

const std::vector<Texel> kTexels = {{10, 20, 30, 255}, {50, 60, 70, 51}};

Material load_material(const std::string& json) {
  GltfFile file;
  file.set("/materials/0", json);
  return file.load().materials.at(0);
}

TEST(Material, APrimitiveWithoutOneGetsTheDefault) {
  GltfFile file;
  file.set("/materials/0/name", R"("unused")");
  file.erase(GltfFile::kPrimitive + "/material");
  const Scene scene = file.load();
  ASSERT_EQ(scene.materials.size(), 1);
  EXPECT_EQ(scene.materials[0].name, "");
  EXPECT_EQ(scene.materials[0].metallic, 1);
}

TEST(Material, CoreFactors) {
  const Material material = load_material(R"({"name": "paint", "doubleSided": true, "alphaMode": "MASK",
      "alphaCutoff": 0.75, "pbrMetallicRoughness": {"baseColorFactor": [0.25, 0.5, 1, 0.125], "metallicFactor": 0,
      "roughnessFactor": 0.5}})");
  EXPECT_EQ(material.name, "paint");
  EXPECT_TRUE(material.double_sided);
  EXPECT_EQ(material.alpha_mode, AlphaMode::kMask);
  EXPECT_EQ(material.alpha_cutoff, 0.75F);
  EXPECT_EQ(material.base_colour, (Rgb{0.25F, 0.5F, 1}));
  EXPECT_EQ(material.alpha, 0.125F);
  EXPECT_EQ(material.metallic, 0);
  EXPECT_EQ(material.roughness, 0.5F);
  EXPECT_FALSE(material.solid);
}

TEST(Material, ExtensionFactors) {
  const Material material = load_material(R"({"emissiveFactor": [1, 0.5, 0], "extensions": {
      "KHR_materials_emissive_strength": {"emissiveStrength": 40}, "KHR_materials_ior": {"ior": 1.25},
      "KHR_materials_specular": {"specularFactor": 0.5, "specularColorFactor": [2, 1, 0]},
      "KHR_materials_transmission": {"transmissionFactor": 0.75},
      "KHR_materials_volume": {"thicknessFactor": 1, "attenuationColor": [1, 0.5, 1], "attenuationDistance": 3}}})");
  EXPECT_EQ(material.emission, (Rgb{40, 20, 0}));
  EXPECT_EQ(material.ior, 1.25F);
  EXPECT_EQ(material.specular, 0.5F);
  EXPECT_EQ(material.specular_colour, (Rgb{2, 1, 0}));
  EXPECT_EQ(material.transmission, 0.75F);
  EXPECT_TRUE(material.solid);
  EXPECT_EQ(material.attenuation_colour, (Rgb{1, 0.5F, 1}));
  EXPECT_EQ(material.attenuation_distance, 3);
}

TEST(Material, FactorsAreClamped) {
  const Material material = load_material(R"({"emissiveFactor": [-1, 0, 0],
      "pbrMetallicRoughness": {"baseColorFactor": [2, -1, 1, 3], "roughnessFactor": -1, "metallicFactor": 9},
      "extensions": {"KHR_materials_ior": {"ior": 0.5}, "KHR_materials_volume": {"attenuationDistance": 1e308}}})");
  EXPECT_EQ(material.base_colour, (Rgb{1, 0, 1}));
  EXPECT_EQ(material.alpha, 1);
  EXPECT_EQ(material.roughness, 0);
  EXPECT_EQ(material.metallic, 1);
  EXPECT_EQ(material.emission, (Rgb{0, 0, 0}));
  EXPECT_EQ(material.ior, 1);
  EXPECT_TRUE(std::isinf(material.attenuation_distance));
}

TEST(Material, AnIorOfZeroReflectsEverything) {
  const float ior = load_material(R"({"extensions": {"KHR_materials_ior": {"ior": 0}}})").ior;
  EXPECT_NEAR(std::pow((ior - 1) / (ior + 1), 2), 1, 1e-3);
}

TEST(Material, EachSlotGetsItsOwnTexture) {
  const std::vector<std::pair<std::string, std::optional<Texture> Material::*>> slots = {
      {"pbrMetallicRoughness/baseColorTexture", &Material::base_colour_texture},
      {"pbrMetallicRoughness/metallicRoughnessTexture", &Material::metallic_roughness_texture},
      {"normalTexture", &Material::normal_texture},
      {"emissiveTexture", &Material::emission_texture},
      {"extensions/KHR_materials_specular/specularTexture", &Material::specular_texture},
      {"extensions/KHR_materials_specular/specularColorTexture", &Material::specular_colour_texture},
      {"extensions/KHR_materials_transmission/transmissionTexture", &Material::transmission_texture}};
  GltfFile file;
  std::uint8_t red = 0;
  for (const auto& [name, slot] : slots) {
    file.set("/materials/0/" + name + "/index", file.add_texture(png_of({{red++, 0, 0, 0}})));
  }
  const Scene scene = file.load();
  red = 0;
  for (const auto& [name, slot] : slots) {
    EXPECT_EQ(scene.bitmaps.at((scene.materials.at(0).*slot).value().bitmap).texels.at(0)[0], red++) << name;
  }
}

TEST(Material, SamplerAndTextureTransform) {
  GltfFile file;
  file.add_texture(png_of(kTexels));
  file.set("/samplers", R"([{"wrapS": 33071, "wrapT": 33648, "magFilter": 9728}])");
  file.set("/textures/0/sampler", 0);
  file.set("/materials/0/emissiveTexture", R"({"index": 0, "extensions": {"KHR_texture_transform":
      {"offset": [5, 6], "scale": [2, 3], "rotation": 1.5707963}}})");
  const Scene scene = file.load();
  const Texture texture = scene.materials.at(0).emission_texture.value();
  EXPECT_EQ(scene.bitmaps.at(0).texels, kTexels);
  EXPECT_EQ(texture.wrap_u, Wrap::kClamp);
  EXPECT_EQ(texture.wrap_v, Wrap::kMirror);
  EXPECT_TRUE(texture.nearest);
  EXPECT_THAT(texture.uv_map, ElementsAre(is_near(Vec3{0, 3, 5}), is_near(Vec3{-2, 0, 6})));
}

TEST(Material, AnyTwoUvSetsFillTheSlotsAndAThirdIsNoted) {
  GltfFile file;
  file.add_texture(png_of(kTexels));
  file.set_attribute("TEXCOORD_3", file.add_vectors(std::vector<Vec2>(3, {3, 3})));
  file.set_attribute("TEXCOORD_5", file.add_vectors(std::vector<Vec2>(3, {5, 5})));
  file.set("/materials/0", R"({"emissiveTexture": {"index": 0}, "pbrMetallicRoughness": {
      "baseColorTexture": {"index": 0, "texCoord": 5},
      "metallicRoughnessTexture": {"index": 0, "extensions": {"KHR_texture_transform": {"texCoord": 3}}}}})");
  const Scene scene = file.load();
  const Material& material = scene.materials.at(0);
  EXPECT_EQ(scene.meshes.at(0).uvs.at(material.base_colour_texture.value().uv_set).at(0), (Vec2{5, 5}));
  EXPECT_EQ(scene.meshes.at(0).uvs.at(material.metallic_roughness_texture.value().uv_set).at(0), (Vec2{3, 3}));
  EXPECT_FALSE(material.emission_texture);
  EXPECT_EQ(scene.bitmaps.size(), 1);
  EXPECT_THAT(scene.notes, ElementsAre(HasSubstr("third UV set")));
}

TEST(Material, WebpTakesThePlaceOfItsFallback) {
  GltfFile file;
  file.set("/materials/0/emissiveTexture/index", file.add_texture(png_of({{0, 0, 0, 0}})));
  file.set("/textures/0/extensions/EXT_texture_webp/source", file.add_texture(webp_of(kTexels)));
  EXPECT_EQ(file.load().bitmaps.at(0).texels, kTexels);
}

TEST(Material, SpecularGlossiness) {
  GltfFile file;
  const std::string extension = "/materials/0/extensions/KHR_materials_pbrSpecularGlossiness";
  file.set(extension, R"({"diffuseFactor": [1, 0, 0, 1], "specularFactor": [0.5, 0.5, 0], "glossinessFactor": 0.8})");
  const Material plain = file.load().materials.at(0);
  EXPECT_EQ(plain.base_colour, (Rgb{1, 0, 0}));
  EXPECT_EQ(plain.specular_colour, (Rgb{0.5F, 0.5F, 0}));
  EXPECT_EQ(plain.metallic, 0);
  EXPECT_FLOAT_EQ(plain.roughness, 0.2F);
  EXPECT_GT(plain.ior, 1000);

  file.set(extension + "/specularGlossinessTexture/index", file.add_texture(png_of(kTexels)));
  const Scene scene = file.load();
  EXPECT_EQ(scene.materials.at(0).roughness, 1);
  EXPECT_THAT(scene.bitmaps.at(scene.materials[0].metallic_roughness_texture.value().bitmap).texels,
              ElementsAre(Texel{255, 51, 255, 255}, Texel{255, 214, 255, 255}));
}

TEST(Material, AMissingExtensionIsNotedOrRefusedByName) {
  GltfFile file;
  file.set("/extensionsUsed", R"(["KHR_materials_ior", "KHR_texture_basisu", "KHR_xmp_json_ld"])");
  EXPECT_THAT(file.load().notes, ElementsAre(HasSubstr("KHR_texture_basisu")));
  file.set("/extensionsRequired", R"(["KHR_texture_basisu"])");
  EXPECT_THAT(file.refusal(), HasSubstr("requires the extension KHR_texture_basisu"));
}

}  // namespace
}  // namespace cistern::test
