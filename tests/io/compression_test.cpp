#include "gltf_file.h"

namespace cistern::test {
namespace {

void expect_square(GltfFile& file) {
  file.set("/materials/0/emissiveTexture/index", file.add_texture(png_of({{1, 2, 3, 4}})));
  const Mesh mesh = file.mesh();
  ASSERT_THAT(mesh.positions,
              testing::UnorderedElementsAre(Vec3{0, 0, 0}, Vec3{1, 0, 0}, Vec3{1, 1, 0}, Vec3{0, 1, 0}));
  for (std::size_t vertex = 0; vertex < 4; ++vertex) {
    EXPECT_EQ(mesh.uvs[0].at(vertex), (Vec2{mesh.positions[vertex][0], mesh.positions[vertex][1]}));
  }
  ASSERT_EQ(mesh.triangles.size(), 2);
  for (const Triangle& triangle : mesh.triangles) {
    const auto edge = [&](int corner, int axis) {
      return mesh.positions[triangle[corner]][axis] - mesh.positions[triangle[0]][axis];
    };
    EXPECT_EQ(edge(1, 0) * edge(2, 1) - edge(1, 1) * edge(2, 0), 1);
  }
}

TEST(Compression, Draco) {
  GltfFile file;
  use_draco_square(file);
  expect_square(file);
}

TEST(Compression, DracoThatIsCutOrLacksAnAttributeIsRefused) {
  GltfFile file;
  use_draco_square(file);
  file.set(GltfFile::kPrimitive + "/extensions/KHR_draco_mesh_compression/attributes/POSITION", 9);
  EXPECT_THAT(file.refusal(), HasSubstr("Draco attribute 9 is missing"));
  file.set("/bufferViews/1/byteLength", 20);
  EXPECT_THAT(file.refusal(), HasSubstr("Draco data in buffer view 1 is damaged"));
}

TEST(Compression, MeshoptWithAFilterAndAPlaceholderBuffer) {
  GltfFile file;
  use_meshopt_square(file);
  expect_square(file);
  EXPECT_EQ(load_scene(file.folder.write("scene.glb", file.glb())).meshes.at(0).triangles.size(), 2);
}

TEST(Compression, MeshoptCannotClaimMoreThanItsDataCouldHold) {
  GltfFile file;
  use_meshopt_square(file);
  file.set("/bufferViews/1/extensions/EXT_meshopt_compression/count", 2'000'000'000);
  EXPECT_THAT(file.refusal(), HasSubstr("too short for 2000000000 elements"));
}

}  // namespace
}  // namespace cistern::test
