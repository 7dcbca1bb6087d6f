#include <algorithm>

#include "gltf_file.h"

namespace cistern::test {
namespace {

using testing::Field;
using testing::FieldsAre;

/// Two scenes, of one and two nodes, and two variants, of which only the second changes the material.
class Choices : public testing::Test {
 protected:
  Choices() {
    file.set("/nodes/1/mesh", 0);
    file.set("/scenes", R"([{"name": "1", "nodes": [0]}, {"name": "夜", "nodes": [0, 1]}, {}])");
    file.set("/materials", R"([{"name": "own"}, {"name": "red paint"}])");
    file.set("/extensionsRequired", R"(["KHR_materials_variants"])");
    file.set("/extensions/KHR_materials_variants/variants", R"([{"name": "plain"}, {"name": "red"}])");
    file.set(GltfFile::kPrimitive + "/extensions/KHR_materials_variants/mappings",
             R"([{"material": 1, "variants": [1]}])");
  }

  SceneFile load(const LoadOptions& options) { return load_scene_file(file.write(), options); }

  std::string refusal_of(const LoadOptions& options) {
    return refusal(file.write(), [&] { load(options); });
  }

  GltfFile file;
};

TEST_F(Choices, ASceneGoesByNameBeforeNumber) {
  EXPECT_EQ(load({}).scene.instances.size(), 1);
  EXPECT_EQ(load({.scene = "夜"}).scene.instances.size(), 2);
  EXPECT_EQ(load({.scene = "1"}).catalogue.loaded_scene, 0);
  EXPECT_THAT(load({.scene = "2"}).scene.instances, IsEmpty());
}

TEST_F(Choices, AVariantReplacesOnlyTheMaterialsThatItMentions) {
  for (const auto& [variant, material] :
       {std::pair{"", "own"}, {"plain", "own"}, {"red", "red paint"}, {"1", "red paint"}}) {
    EXPECT_THAT(load({.variant = variant}).scene.materials, ElementsAre(Field(&Material::name, material)));
  }
}

TEST_F(Choices, AWrongOneListsWhatThereIs) {
  EXPECT_THAT(refusal_of({.scene = "3"}), HasSubstr("no scene '3', only 0 (1), 1 (夜), 2"));
  EXPECT_THAT(refusal_of({.variant = "blue"}), HasSubstr("no variant 'blue', only 0 (plain), 1 (red)"));
  const auto model = file.folder.write("model.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  EXPECT_THAT(refusal(model, [&] { load_scene(model, {.variant = "red"}); }), HasSubstr("nor any other"));
}

TEST_F(Choices, TheCatalogueListsThemWithAnimations) {
  const int times = file.add_accessor(bytes_of<float>({0, 2.5F}), 2, "SCALAR", kFloat);
  file.set("/accessors/1/max", "[2.5]");
  file.set("/animations/0/name", R"("walk")");
  file.set("/animations/0/samplers/0/input", times);
  const Catalogue catalogue = load({.variant = "red"}).catalogue;
  EXPECT_THAT(catalogue.scenes, ElementsAre("1", "夜", ""));
  EXPECT_THAT(catalogue.variants, ElementsAre("plain", "red"));
  EXPECT_EQ(catalogue.loaded_variant, 1);
  EXPECT_THAT(catalogue.animations, ElementsAre(FieldsAre("walk", 2.5)));
}

std::vector<std::uint32_t> objects_of(const Scene& scene) {
  std::vector<std::uint32_t> objects(scene.instances.size());
  std::ranges::transform(scene.instances, objects.begin(), &Instance::object);
  return objects;
}

TEST(Objects, AreNodesOrTheirCopiesAndNotPrimitives) {
  GltfFile file;
  file.set("/meshes/0/primitives/1/attributes/POSITION", 0);
  file.set("/nodes/0/children", "[1]");
  file.set("/nodes/1", R"({"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}}}})");
  EXPECT_THAT(objects_of(file.load()), ElementsAre(1, 1, 2, 2, 3, 3, 4, 4));
}

TEST(Objects, OfAnObjFileSpanMaterials) {
  Folder folder;
  folder.write("scene.mtl", "newmtl red\nnewmtl blue\n");
  const auto path = folder.write("scene.obj",
                                 "mtllib scene.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\n"
                                 "o first\nusemtl red\nf 1 2 3\nusemtl blue\nf 1 2 3\no second\nf 1 2 3\n");
  EXPECT_THAT(objects_of(load_scene(path)), ElementsAre(1, 1, 2));
}

}  // namespace
}  // namespace cistern::test
