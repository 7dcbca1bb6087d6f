#include "gltf_file.h"

namespace cistern::test {
namespace {

void expect_triangle(const std::filesystem::path& path) {
  EXPECT_EQ(load_scene(path).meshes.at(0).positions, GltfFile::kPositions);
}

TEST(UntidyGltf, ByteOrderMarkCarriageReturnsAndCapitals) {
  GltfFile file;
  file.write();
  std::string text = "\xEF\xBB\xBF";
  for (const char letter : file.json()) text += letter == '\n' ? "\r\n" : std::string(1, letter);
  expect_triangle(file.folder.write("SCENE.GLTF", text));
}

TEST(UntidyGltf, BinaryWhateverItsName) {
  GltfFile file;
  expect_triangle(file.folder.write("scene.glb", file.glb()));
  expect_triangle(file.folder.write("misnamed.gltf", file.glb()));
}

TEST(UntidyGltf, NamesWithEscapesPlusSignsAndBackslashes) {
  GltfFile file;
  file.folder.write("parts/夜 a+b 100%.bin", file.buffer());
  for (const char* uri : {R"("parts/%E5%A4%9C%20a+b%20100%25.bin")", R"("parts\\夜 a+b 100%.bin")"}) {
    file.set("/buffers/0/uri", uri);
    expect_triangle(file.write());
  }
}

TEST(UntidyGltf, DataUriOfAnyMediaType) {
  GltfFile file;
  file.set("/buffers/0/uri", R"("data:any/thing;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA")");
  expect_triangle(file.write());
}

TEST(UntidyGltf, IntegersWrittenWithAPoint) {
  GltfFile file;
  file.set("/nodes/0/mesh", "0.0");
  file.set("/accessors/0/count", "3e0");
  expect_triangle(file.write());
}

TEST(UntidyGltf, ALostImageThatNothingUsesDoesNoHarm) {
  GltfFile file;
  file.set("/images/0/uri", R"("lost.png")");
  expect_triangle(file.write());
}

}  // namespace
}  // namespace cistern::test
