#include "animated_file.h"

namespace cistern::test {
namespace {

using testing::FieldsAre;

class Deformers : public testing::Test {
 protected:
  Deformers() {
    file.set(GltfFile::kPrimitive + "/targets/0/POSITION", file.add_vectors<3>({{0, 0, 4}, {0, 0, 8}, {0, 0, 12}}));
    file.set(GltfFile::kPrimitive + "/targets/1/POSITION", file.add_vectors(std::vector<Vec3>(3, {2, 0, 0})));
  }

  /// Nodes 1 and 2 are the joints. The first vertex follows one, the second the other, and the third both.
  void add_skin() {
    file.set("/nodes", R"([{"mesh": 0, "skin": 0}, {"translation": [0, 0, 2]}, {}])");
    file.set("/skins/0/joints", "[1, 2]");
    file.set_attribute("JOINTS_0", file.add_vectors(std::vector<Vec4>(3, {0, 0, 0, 0})));
    file.set_attribute("JOINTS_1", file.add_vectors(std::vector<Vec4>(3, {1, 7, 0, 0})));
    file.set_attribute("WEIGHTS_0", file.add_vectors<4>({{1, 0, 0, 0}, {0, 0, 0, 0}, {3, 0, 0, 0}}));
    file.set_attribute("WEIGHTS_1", file.add_vectors<4>({{0, 0, 0, 0}, {1, 0, 0, 0}, {1, 0, 0, 0}}));
  }

  GltfFile file;
  const Keys weights = {"SCALAR", {0.25, 0, 0.75, 1}};
};

TEST_F(Deformers, EachMorphingNodeHasItsOwnMesh) {
  file.set("/nodes", R"([{"mesh": 0, "children": [1, 2]}, {"mesh": 0}, {"mesh": 0, "weights": [0, 1]}])");
  animate(file, 0, "weights", weights);
  animate(file, "/nodes/1/weights/1", {"SCALAR", {0, 2}});
  const Scene scene = load_animated(file);
  ASSERT_EQ(scene.meshes.size(), 3);
  EXPECT_THAT(scene.meshes[0].positions, ElementsAre(Vec3{0, 0, 1}, Vec3{1, 0, 2}, Vec3{0, 1, 3}));
  EXPECT_EQ(scene.meshes[2].positions.at(0), (Vec3{2, 0, 0}));

  const Animation& animation = scene.animation.value();
  EXPECT_THAT(animation.instances, IsEmpty());
  ASSERT_EQ(animation.deformers.size(), 2);
  EXPECT_EQ(animation.deformers[1].mesh, 1);
  EXPECT_EQ(animation.deformers[0].rest.positions, GltfFile::kPositions);
  EXPECT_EQ(animation.deformers[0].targets.at(1).positions.at(2), (Vec3{2, 0, 0}));
  EXPECT_THAT(animation.pose_at(0.5).deformers,
              ElementsAre(FieldsAre(ElementsAre(0.5, 0.5), IsEmpty()), FieldsAre(ElementsAre(0, 1), IsEmpty())));
}

TEST_F(Deformers, WeightsMayBeNormalisedIntegersOrSplines) {
  animate(file, 0, "weights", {"SCALAR", {0, 0, 0, 1, 4, 0, 0, 0, 0, 3, 0, 0}, {0, 1}, "CUBICSPLINE"});
  EXPECT_THAT(pose_of(file, 0.5).deformers.at(0).weights, ElementsAre(0.5, 2));

  file.set("/animations/0/samplers/0/interpolation", R"("LINEAR")");
  const int bytes = file.add_accessor(bytes_of<std::uint8_t>({0, 255, 255, 0}), 4, "SCALAR", kUnsignedByte);
  file.set("/accessors/" + std::to_string(bytes) + "/normalized", "true");
  file.set("/animations/0/samplers/0/output", bytes);
  EXPECT_THAT(pose_of(file, 0.25).deformers.at(0).weights, ElementsAre(0.25, 0.75));
}

TEST_F(Deformers, JointsMoveAMeshWhoseStillMorphIsBaked) {
  add_skin();
  file.set("/meshes/0/weights", "[0, 1]");
  const std::array<float, 16> shift = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -2, 0, 0, 1};
  file.set("/skins/0/inverseBindMatrices", file.add_vectors<16>({shift, shift}));
  animate(file, 2, "scale", {"VEC3", {5, 5, 5, 1, 1, 1}});
  animate(file, 0, "translation", {"VEC3", {7, 7, 7, 9, 9, 9}});
  const Scene scene = load_animated(file);
  EXPECT_THAT(scene.meshes.at(0).positions, ElementsAre(Vec3{0, 0, 2}, Vec3{5, 0, 0}, Vec3{0, 2, 1.5}));
  EXPECT_THAT(scene.animation->instances, IsEmpty());

  const Deformer& deformer = scene.animation->deformers.at(0);
  EXPECT_THAT(deformer.targets, IsEmpty());
  EXPECT_EQ(deformer.rest.positions.at(1), (Vec3{3, 0, 0}));
  ASSERT_EQ(deformer.influences.size(), 24);
  EXPECT_THAT(deformer.influences[16], FieldsAre(0, 0.75));
  EXPECT_THAT(deformer.influences[20], FieldsAre(1, 0.25));
  EXPECT_THAT(deformer.influences[21], FieldsAre(0, 0));
  EXPECT_EQ(transformed(scene.animation->pose_at(0.5).deformers.at(0).joints.at(1), {3, 0, 0}), (Vec3{3, 0, 0}));
}

TEST_F(Deformers, AStillSkinIsBakedUnlessTheMorphBeforeItChanges) {
  add_skin();
  animate(file, 0, "translation", {"VEC3", {7, 7, 7, 9, 9, 9}});
  EXPECT_THAT(load_animated(file).animation->deformers, IsEmpty());
  EXPECT_EQ(load_animated(file).meshes.at(0).positions, file.mesh().positions);

  animate(file, 0, "weights", weights);
  EXPECT_EQ(load_animated(file).meshes.at(0).positions.at(0), (Vec3{0, 0, 3}));
  EXPECT_EQ(pose_of(file, 1).deformers.at(0).joints.size(), 2);
}

TEST(DeformedVertices, AreThoseLeftAfterDroppingAndSplitting) {
  // Vertex 0 is unused, and the texture is mirrored about the edge from 1 to 2.
  GltfFile file;
  const int positions = file.add_vectors<3>({{9, 9, 9}, {0, 0, 0}, {0, 1, 0}, {1, 0, 0}, {-1, 0, 0}});
  file.set_attribute("POSITION", positions);
  file.set_attribute("TEXCOORD_0", file.add_vectors<2>({{0, 0}, {0, 0}, {0, 1}, {1, 0}, {1, 0}}));
  file.set_attribute("JOINTS_0", file.add_vectors<4>({{0}, {0}, {0}, {1}, {0}}));
  file.set_attribute("WEIGHTS_0", file.add_vectors(std::vector<Vec4>(5, {1, 0, 0, 0})));
  file.set_indices({1, 3, 2, 1, 2, 4});
  file.set(GltfFile::kPrimitive + "/targets/0/POSITION", positions);
  file.set("/materials/0/normalTexture/index", file.add_texture(png_of({{128, 128, 255, 255}})));
  file.set("/nodes", R"([{"mesh": 0, "skin": 0}, {}])");
  file.set("/skins/0/joints", "[0, 1]");
  animate(file, 0, "weights", {"SCALAR", {-1, 0}});

  const Scene scene = load_animated(file);
  EXPECT_EQ(scene.meshes.at(0).triangles.size(), 2);
  EXPECT_EQ(scene.meshes[0].positions, std::vector<Vec3>(6));
  const Deformer& deformer = scene.animation->deformers.at(0);
  EXPECT_EQ(deformer.targets.at(0).positions, deformer.rest.positions);
  ASSERT_EQ(deformer.influences.size(), 24);
  for (std::size_t vertex = 0; vertex < 6; ++vertex) {
    EXPECT_EQ(deformer.influences[4 * vertex].joint == 1, deformer.rest.positions.at(vertex)[0] == 1);
    EXPECT_EQ(deformer.rest.tangents.at(vertex), (Vec3{vertex < 3 ? 1.0F : -1.0F, 0, 0}));
  }
}

}  // namespace
}  // namespace cistern::test
