#include "support.h"

namespace cistern::test {
namespace {

const std::string kSquare = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0.25 0.25\nusemtl m\nf 1/1 2/1 3/1 4/1\n";

Scene load_obj(Folder& folder, const std::string& statements) {
  folder.write("library.mtl", "newmtl m\n" + statements + "\n");
  return load_scene(folder.write("scene.obj", "mtllib library.mtl\n" + kSquare));
}

Material load_mtl(const std::string& statements) {
  Folder folder;
  return load_obj(folder, statements).materials.at(0);
}

std::string ply_header(const std::string& format, const std::string& between = "") {
  return "ply\nformat " + format + " 1.0\nelement vertex 3\nproperty uchar red\nproperty uchar green\n" +
         "property uchar blue\nproperty uchar x\nproperty uchar y\nproperty uchar z\n" + between +
         "element face 1\nproperty list ushort uchar vertex_indices\nend_header\n";
}

const std::string kTextVertices = "10 188 255 0 0 0\n0 0 0 1 0 0\n0 0 0 0 1 0\n";
const std::string kBinaryVertices = bytes_of<std::uint8_t>({10, 188, 255, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 1, 0});

TEST(Obj, PolygonsAreTriangulatedAndVCountsFromTheTop) {
  Folder folder;
  const Scene scene = load_obj(folder, "Kd 0.5 0.25 1\nKs 0 0 0\nKe 10 5 0\nd 0.5");
  ASSERT_EQ(scene.instances.size(), 1);
  EXPECT_EQ(scene.meshes.at(0).triangles.size(), 2);
  EXPECT_EQ(scene.meshes[0].uvs[0].at(0), (Vec2{0.25F, 0.75F}));
  const Material& material = scene.materials.at(0);
  EXPECT_EQ(material.base_colour, (Rgb{0.5F, 0.25F, 1}));
  EXPECT_EQ(material.emission, (Rgb{10, 5, 0}));
  EXPECT_EQ(material.specular, 0);
  EXPECT_EQ(material.metallic, 0);
  EXPECT_EQ(material.alpha, 0.5F);
  EXPECT_EQ(material.alpha_mode, AlphaMode::kBlend);
  EXPECT_THAT(scene.notes, IsEmpty());
}

TEST(Obj, PlasticMirrorGlassAndPbr) {
  const Material plastic = load_mtl("Ks 0.5 0.5 0.5\nNs 30");
  EXPECT_FLOAT_EQ(plastic.roughness, 0.5F);
  EXPECT_EQ(plastic.specular_colour, (Rgb{1, 1, 1}));
  const Material mirror = load_mtl("Kd 0 0 0\nKs 1 0.5 0.5\nillum 5");
  EXPECT_EQ(mirror.metallic, 1);
  EXPECT_EQ(mirror.roughness, 0);
  EXPECT_EQ(mirror.base_colour, (Rgb{1, 0.5F, 0.5F}));
  const Material glass = load_mtl("Ni 2\nTf 0.5 0.25 0.5\nillum 7");
  EXPECT_TRUE(glass.solid);
  EXPECT_EQ(glass.transmission, 1);
  EXPECT_EQ(glass.ior, 2);
  EXPECT_EQ(glass.base_colour, (Rgb{1, 0.5F, 1}));
  const Material pbr = load_mtl("Ns 1\nPr 0.25\nPm 0.75");
  EXPECT_EQ(pbr.roughness, 0.25F);
  EXPECT_EQ(pbr.metallic, 0.75F);
}

TEST(Obj, MapsArePackedAsInGltf) {
  Folder folder;
  folder.write("maps/old wood.png", png_of({{1, 2, 3, 255}, {4, 5, 6, 255}}));
  folder.write("dark.png", png_of({{40, 40, 40, 255}}));
  folder.write("light.png", png_of({{200, 200, 200, 255}}));
  const Scene scene = load_obj(folder,
                               "Kd 0 0 0\nmap_Kd maps\\old wood.png\nmap_d dark.png\nmap_Pr dark.png\n"
                               "map_Pm light.png\nnorm light.png\nbump light.png");
  const Material& material = scene.materials.at(0);
  EXPECT_EQ(material.base_colour, (Rgb{1, 1, 1}));
  EXPECT_THAT(scene.bitmaps.at(material.base_colour_texture.value().bitmap).texels,
              ElementsAre(Texel{1, 2, 3, 40}, Texel{4, 5, 6, 40}));
  EXPECT_THAT(scene.bitmaps.at(material.metallic_roughness_texture.value().bitmap).texels,
              ElementsAre(Texel{255, 40, 200, 255}));
  EXPECT_EQ(scene.meshes.at(0).tangents.size(), scene.meshes[0].positions.size());
  EXPECT_THAT(scene.notes, ElementsAre(HasSubstr("Bump")));
}

TEST(Obj, ByteOrderMarksAndALibraryInAnotherFolder) {
  Folder folder;
  folder.write("parts/the library.mtl", "\xEF\xBB\xBFnewmtl m\r\nKd 0 1 0\r\n");
  const Scene scene =
      load_scene(folder.write("夜 SCENE.OBJ", "\xEF\xBB\xBFmtllib parts\\the library.mtl \r\n" + kSquare));
  EXPECT_EQ(scene.materials.at(0).base_colour, (Rgb{0, 1, 0}));
  EXPECT_THAT(scene.notes, IsEmpty());
}

TEST(Obj, LinesAndALostLibraryAreNoted) {
  Folder folder;
  const Scene scene = load_scene(folder.write("scene.obj", "mtllib lost.mtl\n" + kSquare + "l 1 2\n"));
  EXPECT_EQ(scene.meshes.at(0).triangles.size(), 2);
  EXPECT_THAT(scene.notes, ElementsAre(HasSubstr("Points and lines"), HasSubstr("\"lost.mtl\"")));
}

TEST(Obj, BrokenFiles) {
  Folder folder;
  EXPECT_THAT(refusal(folder / "scene.obj", [&] { load_obj(folder, "map_Kd lost.png"); }), HasSubstr("\"lost.png\""));
  EXPECT_THAT(scene_refusal(folder.write("scene.obj", kSquare + "f 1 2 9\n")), HasSubstr("out of range"));
  EXPECT_THAT(scene_refusal(folder.write("scene.obj", "v nan 0 0\n" + kSquare)), HasSubstr("not finite"));
  EXPECT_THAT(scene_refusal(folder.write("scene.obj", "# nothing but a comment\n")), HasSubstr("no faces"));
}

TEST(Ply, EveryEncodingGivesTheSameColouredTriangle) {
  Folder folder;
  for (const std::string& bytes : {
           ply_header("ascii") + kTextVertices + "3 0 1 2\n",
           ply_header("ascii", "element other 1\nproperty int value\n") + kTextVertices + "7\n3 0 1 2",
           ply_header("binary_little_endian") + kBinaryVertices + bytes_of<std::uint8_t>({3, 0, 0, 1, 2}),
           ply_header("binary_big_endian") + kBinaryVertices + bytes_of<std::uint8_t>({0, 3, 0, 1, 2}),
       }) {
    SCOPED_TRACE(bytes);
    const Mesh mesh = load_scene(folder.write("scene.ply", bytes)).meshes.at(0);
    EXPECT_THAT(mesh.positions, ElementsAre(Vec3{0, 0, 0}, Vec3{1, 0, 0}, Vec3{0, 1, 0}));
    EXPECT_THAT(mesh.triangles, ElementsAre(Triangle{0, 1, 2}));
    EXPECT_THAT(mesh.colours.at(0), is_near(Vec4{0.003F, 0.503F, 1, 1}, 1e-3F));
  }
}

TEST(Ply, BrokenFiles) {
  Folder folder;
  const auto refuse = [&](const std::string& bytes) { return scene_refusal(folder.write("scene.ply", bytes)); };
  EXPECT_THAT(refuse("ply\nformat ascii 1.0\n"), HasSubstr("cut short"));
  EXPECT_THAT(refuse(ply_header("ascii") + kTextVertices + "3 0 1"), HasSubstr("cut short"));
  EXPECT_THAT(refuse(ply_header("binary_big_endian") + kBinaryVertices), HasSubstr("cut short"));
  EXPECT_THAT(refuse(ply_header("ascii") + kTextVertices + "3 0 1 3\n"), HasSubstr("index 3 is out of range"));
  EXPECT_THAT(refuse("ply\nformat ascii 1.0\nelement face 3000000000\n"), HasSubstr("limit"));
}

}  // namespace
}  // namespace cistern::test
