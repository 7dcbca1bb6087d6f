#include "gltf_file.h"

namespace cistern::test {
namespace {

const std::vector<Vec3> kFivePoints = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0}, {0, 2, 0}};

TEST(Geometry, TriangleWithoutIndices) {
  const Scene scene = GltfFile().load();
  ASSERT_EQ(scene.meshes.size(), 1);
  EXPECT_EQ(scene.meshes[0].positions, GltfFile::kPositions);
  EXPECT_THAT(scene.meshes[0].triangles, ElementsAre(Triangle{0, 1, 2}));
  EXPECT_THAT(scene.meshes[0].normals, IsEmpty());
  EXPECT_THAT(scene.notes, IsEmpty());
}

TEST(Geometry, StripsAndFansKeepTheirWinding) {
  GltfFile file;
  file.set_attribute("POSITION", file.add_vectors(kFivePoints));
  file.set(GltfFile::kPrimitive + "/mode", 5);
  EXPECT_THAT(file.mesh().triangles, ElementsAre(Triangle{0, 1, 2}, Triangle{1, 3, 2}, Triangle{2, 3, 4}));
  file.set(GltfFile::kPrimitive + "/mode", 6);
  EXPECT_THAT(file.mesh().triangles, ElementsAre(Triangle{1, 2, 0}, Triangle{2, 3, 0}, Triangle{3, 4, 0}));
}

TEST(Geometry, PointsAndLinesGetOneNote) {
  GltfFile file;
  file.set("/meshes/0/primitives/-", R"({"mode": 0, "attributes": {"POSITION": 0}})");
  file.set("/meshes/0/primitives/-", R"({"mode": 3, "attributes": {"POSITION": 0}})");
  const Scene scene = file.load();
  EXPECT_EQ(scene.instances.size(), 1);
  EXPECT_THAT(scene.notes, ElementsAre(HasSubstr("Points and lines")));
}

TEST(Geometry, UnusedVerticesAreDropped) {
  GltfFile file;
  file.set_attribute("POSITION", file.add_vectors(kFivePoints));
  file.set_indices({4, 1, 3});
  const Mesh mesh = file.mesh();
  EXPECT_THAT(mesh.positions, ElementsAre(kFivePoints[1], kFivePoints[3], kFivePoints[4]));
  EXPECT_THAT(mesh.triangles, ElementsAre(Triangle{2, 0, 1}));
}

TEST(Geometry, InterleavedAttributesWithUntidyNormals) {
  GltfFile file;
  file.add_view(bytes_of<Vec3>({{0, 0, 0}, {0, 0, 5}, {1, 0, 0}, {0, 0, 0}, {0, 1, 0}, {0, 3, 4}}));
  file.set("/bufferViews/1/byteStride", 24);
  file.set("/accessors/0/bufferView", 1);
  file.set("/accessors/1", R"({"bufferView": 1, "byteOffset": 12, "count": 3, "type": "VEC3", "componentType": 5126})");
  file.set_attribute("NORMAL", 1);
  const Mesh mesh = file.mesh();
  EXPECT_EQ(mesh.positions, GltfFile::kPositions);
  EXPECT_THAT(mesh.normals, ElementsAre(Vec3{0, 0, 1}, Vec3{0, 0, 0}, Vec3{0, 0.6F, 0.8F}));
}

TEST(Geometry, SparseValuesReplaceDataOrZeros) {
  GltfFile file;
  file.add_view(bytes_of<std::uint8_t>({2}));
  file.add_view(bytes_of<Vec3>({{7, 8, 9}}));
  file.set("/accessors/0/sparse",
           R"({"count": 1, "indices": {"bufferView": 1, "componentType": 5121}, "values": {"bufferView": 2}})");
  EXPECT_THAT(file.mesh().positions, ElementsAre(Vec3{0, 0, 0}, Vec3{1, 0, 0}, Vec3{7, 8, 9}));
  file.erase("/accessors/0/bufferView");
  EXPECT_THAT(file.mesh().positions, ElementsAre(Vec3{0, 0, 0}, Vec3{0, 0, 0}, Vec3{7, 8, 9}));
}

TEST(Geometry, QuantisedPositions) {
  GltfFile file;
  file.set("/extensionsRequired", R"(["KHR_mesh_quantization"])");
  const std::vector<std::int16_t> values = {-32768, 0, 32767, 1, 2, 3, 4, 5, 6};
  file.set_attribute("POSITION", file.add_accessor(bytes_of(values), 3, "VEC3", kShort));
  EXPECT_EQ(file.mesh().positions.at(0), (Vec3{-32768, 0, 32767}));
  file.set("/accessors/1/normalized", "true");
  EXPECT_EQ(file.mesh().positions.at(0), (Vec3{-1, 0, 1}));
}

TEST(Geometry, ColoursWithoutAlphaAreOpaque) {
  GltfFile file;
  const std::vector<std::uint8_t> values = {255, 51, 0, 0, 0, 0, 0, 0, 0};
  file.set_attribute("COLOR_0", file.add_accessor(bytes_of(values), 3, "VEC3", kUnsignedByte));
  file.set("/accessors/1/normalized", "true");
  EXPECT_EQ(file.mesh().colours.at(0), (Vec4{1, 0.2F, 0, 1}));
}

TEST(Geometry, ANodesMorphWeightsOverrideItsMeshs) {
  GltfFile file;
  file.set(GltfFile::kPrimitive + "/targets/0/POSITION", file.add_vectors(std::vector<Vec3>(3, {0, 0, 4})));
  file.set("/meshes/0/weights", "[0.25]");
  file.set("/nodes/1", R"({"mesh": 0, "weights": [0.5]})");
  file.set("/scenes/0/nodes/1", 1);
  const Scene scene = file.load();
  EXPECT_EQ(scene.meshes.at(scene.instances.at(0).mesh).positions.at(1), (Vec3{1, 0, 1}));
  EXPECT_EQ(scene.meshes.at(scene.instances.at(1).mesh).positions.at(1), (Vec3{1, 0, 2}));
}

TEST(Geometry, ASkinFollowsItsJointsAndNotItsNode) {
  GltfFile file;
  file.set("/nodes", R"([{"mesh": 0, "skin": 0, "translation": [50, 0, 0]}, {"translation": [0, 0, 2]},
                         {"rotation": [0, 1, 0, 0]}])");
  file.set("/skins", R"([{"joints": [1, 2]}])");
  const std::vector<std::uint8_t> joints = {0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0};
  file.set_attribute("JOINTS_0", file.add_accessor(bytes_of(joints), 3, "VEC4", kUnsignedByte));
  file.set_attribute("WEIGHTS_0", file.add_vectors<4>({{1, 0, 0, 0}, {0, 1, 0, 0}, {0.5F, 0.5F, 0, 0}}));
  file.set_attribute("NORMAL", file.add_vectors(std::vector<Vec3>(3, {0, 0, 1})));
  const Scene scene = file.load();
  EXPECT_EQ(scene.instances.at(0).transform, kIdentity);
  EXPECT_THAT(scene.meshes.at(0).positions, ElementsAre(Vec3{0, 0, 2}, Vec3{-1, 0, 0}, Vec3{0, 1, 1}));
  EXPECT_EQ(scene.meshes[0].normals.at(1), (Vec3{0, 0, -1}));

  const std::array<float, 16> shift = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 3, 0, 0, 1};
  file.set("/skins/0/inverseBindMatrices", file.add_vectors<16>({shift, shift}));
  EXPECT_THAT(file.mesh().positions, ElementsAre(Vec3{3, 0, 2}, Vec3{-4, 0, 0}, Vec3{0, 1, 1}));
}

}  // namespace
}  // namespace cistern::test
