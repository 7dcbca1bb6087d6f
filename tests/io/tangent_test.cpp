#include <cmath>
#include <numbers>

#include "gltf_file.h"

namespace cistern::test {
namespace {

using testing::Each;

Mesh normal_mapped(const std::vector<Vec3>& positions, const std::vector<Vec2>& uvs,
                   const std::vector<std::uint16_t>& indices, bool with_normals = true) {
  GltfFile file;
  file.set("/materials/0/normalTexture/index", file.add_texture(png_of({{128, 128, 255, 255}})));
  file.set_attribute("POSITION", file.add_vectors(positions));
  file.set_attribute("TEXCOORD_0", file.add_vectors(uvs));
  if (with_normals) file.set_attribute("NORMAL", file.add_vectors(std::vector<Vec3>(positions.size(), {0, 0, 1})));
  file.set_indices(indices);
  return file.mesh();
}

std::vector<Vec4> tangents_of(const Mesh& mesh, std::size_t triangle) {
  std::vector<Vec4> tangents;
  for (const std::uint32_t vertex : mesh.triangles.at(triangle)) tangents.push_back(mesh.tangents.at(vertex));
  return tangents;
}

TEST(Tangents, AnUprightTextureIsRightHanded) {
  const Mesh mesh = normal_mapped(GltfFile::kPositions, {{0, 1}, {1, 1}, {0, 0}}, {0, 1, 2});
  EXPECT_THAT(tangents_of(mesh, 0), Each(is_near(Vec4{1, 0, 0, 1})));
}

TEST(Tangents, VerticesSplitAlongAMirrorSeam) {
  const Mesh mesh = normal_mapped({{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {-1, 0, 0}}, {{0, 1}, {1, 1}, {0, 0}, {1, 1}},
                                  {0, 1, 2, 0, 2, 3});
  EXPECT_EQ(mesh.positions.size(), 6);
  EXPECT_THAT(tangents_of(mesh, 0), Each(is_near(Vec4{1, 0, 0, 1})));
  EXPECT_THAT(tangents_of(mesh, 1), Each(is_near(Vec4{-1, 0, 0, -1})));
}

TEST(Tangents, EqualVerticesShareAnAverageWeightedByAngle) {
  // At the origin a right angle whose tangent is (1, 0) meets half of one whose tangent is along (1, 1).
  const Mesh mesh = normal_mapped({{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 0}, {0, 1, 0}, {-5, 5, 0}},
                                  {{0, 0}, {1, 0}, {0, -1}, {0, 0}, {0, -1}, {-5, -10}}, {0, 1, 2, 3, 4, 5});
  const float diagonal = 1 / std::numbers::sqrt2_v<float>;
  const float length = std::hypot(2 + diagonal, diagonal);
  const Vec4 expected = {(2 + diagonal) / length, diagonal / length, 0, 1};
  EXPECT_THAT(tangents_of(mesh, 0)[0], is_near(expected));
  EXPECT_THAT(tangents_of(mesh, 1)[0], is_near(expected));
}

TEST(Tangents, WithoutNormalsEachFaceHasItsOwn) {
  const Mesh mesh = normal_mapped({{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, -1}}, {{0, 1}, {1, 1}, {0, 0}, {-1, 1}},
                                  {0, 1, 2, 0, 2, 3}, false);
  EXPECT_THAT(mesh.normals, IsEmpty());
  EXPECT_THAT(tangents_of(mesh, 0), Each(is_near(Vec4{1, 0, 0, 1})));
  EXPECT_THAT(tangents_of(mesh, 1), Each(is_near(Vec4{0, 0, 1, 1})));
}

TEST(Tangents, ATextureWithoutAreaStillGivesAFrame) {
  const Mesh mesh = normal_mapped(GltfFile::kPositions, std::vector<Vec2>(3), {0, 1, 2});
  for (const Vec4& tangent : tangents_of(mesh, 0)) EXPECT_FLOAT_EQ(std::hypot(tangent[0], tangent[1]), 1);
}

TEST(Tangents, TheFilesOwnAreKeptUnlessTheyAreZero) {
  GltfFile file;
  file.set("/materials/0/normalTexture/index", file.add_texture(png_of({{128, 128, 255, 255}})));
  file.set_attribute("NORMAL", file.add_vectors(std::vector<Vec3>(3, {0, 0, 1})));
  file.set_attribute("TANGENT", file.add_vectors(std::vector<Vec4>(3, {0, 2, 0, -1})));
  EXPECT_THAT(tangents_of(file.mesh(), 0), Each(Vec4{0, 1, 0, -1}));

  file.set_attribute("TANGENT", file.add_vectors(std::vector<Vec4>(3, {0, 0, 0, 1})));
  file.set_attribute("TEXCOORD_0", file.add_vectors<2>({{0, 1}, {1, 1}, {0, 0}}));
  EXPECT_THAT(tangents_of(file.mesh(), 0), Each(is_near(Vec4{1, 0, 0, 1})));
}

}  // namespace
}  // namespace cistern::test
