#include "gltf_file.h"

namespace cistern::test {
namespace {

using testing::AllOf;
using testing::Each;
using testing::SizeIs;

/// A triangle whose material has one extension. Texture `n` has `n` in its red channel, and u grows along +Y.
class Lobes : public testing::Test {
 protected:
  Lobes() {
    for (std::uint8_t index = 0; index < 3; ++index) file.add_texture(png_of({{index, 0, 0, 255}}));
    file.set_attribute("TEXCOORD_0", file.add_vectors<2>({{0, 0}, {0, 1}, {1, 0}}));
  }

  const Material& load(const std::string& lobe, const std::string& json) {
    const std::string extension = "KHR_materials_" + lobe;
    for (const char* list : {"/extensionsUsed/0", "/extensionsRequired/0"}) file.set(list, '"' + extension + '"');
    file.set("/materials/0/extensions/" + extension, json);
    scene = file.load();
    EXPECT_THAT(scene.notes, IsEmpty());
    return scene.materials.at(0);
  }

  [[nodiscard]] int number_of(const std::optional<Texture>& texture) const {
    return texture ? scene.bitmaps.at(texture->bitmap).texels.at(0)[0] : -1;
  }

  void expect_tangents(const Vec4& expected) const {
    EXPECT_THAT(scene.meshes.at(0).tangents, AllOf(SizeIs(3), Each(is_near(expected))));
  }

  GltfFile file;
  Scene scene;
};

TEST_F(Lobes, ClearcoatGetsTangentsForItsOwnNormals) {
  const Material& material = load("clearcoat", R"({"clearcoatFactor": 0.5, "clearcoatRoughnessFactor": 7,
      "clearcoatTexture": {"index": 0}, "clearcoatRoughnessTexture": {"index": 1},
      "clearcoatNormalTexture": {"index": 2, "scale": 3}})");
  EXPECT_EQ(material.clearcoat, 0.5F);
  EXPECT_EQ(material.clearcoat_roughness, 1);
  EXPECT_EQ(material.clearcoat_normal_scale, 3);
  EXPECT_EQ(number_of(material.clearcoat_texture), 0);
  EXPECT_EQ(number_of(material.clearcoat_roughness_texture), 1);
  EXPECT_EQ(number_of(material.clearcoat_normal_texture), 2);
  expect_tangents({0, 1, 0, 1});
}

TEST_F(Lobes, Sheen) {
  const Material& material = load("sheen", R"({"sheenColorFactor": [0.5, 2, 0], "sheenRoughnessFactor": 0.25,
      "sheenColorTexture": {"index": 1}, "sheenRoughnessTexture": {"index": 2}})");
  EXPECT_EQ(material.sheen_colour, (Rgb{0.5F, 1, 0}));
  EXPECT_EQ(material.sheen_roughness, 0.25F);
  EXPECT_EQ(number_of(material.sheen_colour_texture), 1);
  EXPECT_EQ(number_of(material.sheen_roughness_texture), 2);
}

TEST_F(Lobes, AnisotropyGetsTangentsEvenWithoutATexture) {
  const Material& material = load("anisotropy", R"({"anisotropyStrength": 0.5, "anisotropyRotation": -2})");
  EXPECT_EQ(material.anisotropy, 0.5F);
  EXPECT_EQ(material.anisotropy_rotation, -2);
  expect_tangents({0, 1, 0, 1});
}

TEST_F(Lobes, AnisotropyKeepsTheFilesTangents) {
  file.set_attribute("NORMAL", file.add_vectors(std::vector<Vec3>(3, {0, 0, 1})));
  file.set_attribute("TANGENT", file.add_vectors(std::vector<Vec4>(3, {1, 0, 0, -1})));
  EXPECT_EQ(
      number_of(
          load("anisotropy", R"({"anisotropyStrength": 1, "anisotropyTexture": {"index": 1}})").anisotropy_texture),
      1);
  expect_tangents({1, 0, 0, -1});
}

TEST_F(Lobes, DiffuseTransmission) {
  const Material& material = load("diffuse_transmission", R"({"diffuseTransmissionFactor": 0.25,
      "diffuseTransmissionColorFactor": [1, 0.5, 0], "diffuseTransmissionTexture": {"index": 1},
      "diffuseTransmissionColorTexture": {"index": 2}})");
  EXPECT_EQ(material.diffuse_transmission, 0.25F);
  EXPECT_EQ(material.diffuse_transmission_colour, (Rgb{1, 0.5F, 0}));
  EXPECT_EQ(number_of(material.diffuse_transmission_texture), 1);
  EXPECT_EQ(number_of(material.diffuse_transmission_colour_texture), 2);
}

TEST_F(Lobes, Iridescence) {
  const Material& material = load("iridescence", R"({"iridescenceFactor": 0.5, "iridescenceIor": 2,
      "iridescenceThicknessMinimum": 50, "iridescenceThicknessMaximum": 700, "iridescenceTexture": {"index": 1},
      "iridescenceThicknessTexture": {"index": 2}})");
  EXPECT_EQ(material.iridescence, 0.5F);
  EXPECT_EQ(material.iridescence_ior, 2);
  EXPECT_EQ(material.iridescence_thinnest, 50);
  EXPECT_EQ(material.iridescence_thickest, 700);
  EXPECT_EQ(number_of(material.iridescence_texture), 1);
  EXPECT_EQ(number_of(material.iridescence_thickness_texture), 2);
}

TEST_F(Lobes, OneWithoutWeightLoadsNoImage) {
  load("clearcoat", R"({"clearcoatNormalTexture": {"index": 0}})");
  EXPECT_THAT(scene.bitmaps, IsEmpty());
  EXPECT_THAT(scene.meshes.at(0).tangents, IsEmpty());
}

TEST_F(Lobes, UnlitDropsItsFallback) {
  file.set("/materials/0",
           R"({"emissiveFactor": [1, 1, 1], "pbrMetallicRoughness": {"baseColorTexture": {"index": 2}}})");
  const Material& material = load("unlit", "{}");
  EXPECT_TRUE(material.unlit);
  EXPECT_EQ(material.emission, (Rgb{0, 0, 0}));
  EXPECT_EQ(number_of(material.base_colour_texture), 2);
}

TEST_F(Lobes, OfAnMtlLibraryAsBlenderWritesIt) {
  file.folder.write("scene.mtl", "newmtl m\r\nPs 0.125\r\nPc 0.5\r\nPcr 0.25\r\n\taniso 0.75\r\nanisor 0.1\r\n");
  scene = load_scene(file.folder.write("scene.obj",
                                       "mtllib scene.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\n"
                                       "usemtl m\nf 1/1 2/2 3/3\n"));
  const Material& material = scene.materials.at(0);
  EXPECT_THAT(material.sheen_colour, is_near(Rgb{0.125F, 0.125F, 0.125F}));
  EXPECT_FLOAT_EQ(material.clearcoat, 0.5F);
  EXPECT_FLOAT_EQ(material.clearcoat_roughness, 0.25F);
  EXPECT_FLOAT_EQ(material.anisotropy, 0.75F);
  expect_tangents({1, 0, 0, 1});
}

}  // namespace
}  // namespace cistern::test
