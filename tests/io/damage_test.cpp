#include <random>

#include "animated_file.h"
#include "cistern/error.h"
#include "usable_scene.h"

/// Read by LeakSanitizer. Assimp loses a mesh when it gives up on a file.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" const char* __lsan_default_suppressions() { return "leak:libassimp"; }

namespace cistern::test {
namespace {

constexpr int kTrials = 400;

/// Whether the file was accepted. Anything but a usable result or a clean refusal fails the test.
bool survives(const std::filesystem::path& path) {
  try {
    if (path.extension() == ".exr" || path.extension() == ".hdr") {
      const Image image = load_image(path);
      expect_attribute(image.pixels, std::size_t{image.width} * image.height);
    } else {
      expect_usable(load_scene(path, {.animation = ""}));
    }
    return true;
  } catch (const Error& error) {
    EXPECT_THAT(error.what(), HasSubstr(path.string()));
    EXPECT_THAT(error.what(), testing::Not(testing::AnyOf(HasSubstr("\n"), HasSubstr("enough memory"))));
    return false;
  }
}

/// Cuts or overwrites the file `name` in many ways, and each time loads `entry`, which may be the same file.
void damage_bytes(Folder& folder, const std::string& name, const std::string& entry) {
  const std::string sound = folder.read(name);
  ASSERT_TRUE(survives(folder / entry));
  std::mt19937 random(GTEST_FLAG_GET(random_seed));  // zero, unless --gtest_random_seed asks for other damage
  for (int trial = 0; trial < kTrials; ++trial) {
    SCOPED_TRACE(name + ", trial " + std::to_string(trial));
    std::string bytes = sound;
    for (int edit = 0; edit < trial % 4; ++edit) {
      const char value = trial % 8 < 4 ? static_cast<char>(random()) : sound[random() % sound.size()];
      bytes[random() % bytes.size()] = value;
    }
    if (trial % 4 == 0) bytes.resize(random() % bytes.size());
    folder.write(name, bytes);
    survives(folder / entry);
  }
  folder.write(name, sound);
}

void use_many_features(GltfFile& file) {
  file.set("/nodes", R"([{"mesh": 0, "skin": 0, "children": [1], "rotation": [0, 0, 0, 1], "weights": [0.5]},
      {"camera": 0, "scale": [1, 2, 3], "extensions": {"KHR_lights_punctual": {"light": 0}}}])");
  file.set("/skins/0/joints", "[1]");
  file.set("/cameras/0", R"({"type": "perspective", "perspective": {"yfov": 1, "znear": 1}})");
  file.set("/extensions/KHR_lights_punctual/lights/0", R"({"type": "spot", "spot": {"outerConeAngle": 1}})");
  file.set("/nodes/0/extensions/EXT_mesh_gpu_instancing/attributes/TRANSLATION", 0);
  file.set("/materials/0", R"({"normalTexture": {"index": 0, "extensions": {"KHR_texture_transform": {"rotation": 1}}},
      "emissiveTexture": {"index": 1, "texCoord": 1}, "extensions": {"KHR_materials_ior": {"ior": 2}}})");
  file.add_texture(png_of({{1, 2, 3, 4}}));
  file.add_texture(webp_of({{1, 2, 3, 4}}));
  file.set_indices({0, 1, 2});
  file.set("/accessors/0/sparse",
           R"({"count": 2, "indices": {"bufferView": 3, "componentType": 5123}, "values": {"bufferView": 0}})");
  file.set(GltfFile::kPrimitive + "/targets/0/POSITION", 0);
  file.set_attribute("NORMAL", 0);
  file.set_attribute("TEXCOORD_0", file.add_vectors<2>({{0, 0}, {1, 0}, {0, 1}}));
  file.set_attribute("JOINTS_0", file.add_accessor(std::string(12, '\0'), 3, "VEC4", kUnsignedByte));
  file.set_attribute("WEIGHTS_0", file.add_vectors(std::vector<Vec4>(3, {1, 0, 0, 0})));
}

void use_animation(GltfFile& file) {
  use_many_features(file);
  animate(file, 0, "weights", {"SCALAR", {0, 1}});
  animate(file, 0, "rotation", {"VEC4", {0, 0, 0, 1, 0, 1, 0, 0}});
  animate(file, 1, "scale", {"VEC3", std::vector<float>(18, 1), {0, 1}, "CUBICSPLINE"});
  animate(file, "/extensions/KHR_lights_punctual/lights/0/intensity", {"SCALAR", {0, 1}, {0, 1}, "STEP"});
  animate(file, "/cameras/0/perspective/yfov", {"SCALAR", {1, 2}});
  animate(file, "/materials/0/emissiveFactor", {.type = "VEC3", .values = {0, 0, 0, 1, 1, 1}, .clip = 1});
}

constexpr std::array kGltfKinds = {use_many_features, use_animation, use_draco_square, use_meshopt_square};

TEST(Damage, EveryGltfValueInTurn) {
  for (const auto build : kGltfKinds) {
    GltfFile file;
    build(file);
    ASSERT_TRUE(survives(file.write()));
    const std::string sound = file.json();
    for (const std::string& pointer : file.leaves()) {
      for (const char* value : {"-2", "0", "1", "3", "2147483647", "18446744073709551615", "1e300", "null", "[]"}) {
        SCOPED_TRACE(pointer + " = " + value);
        file.set("", sound);
        file.set(pointer, value);
        survives(file.folder.write("scene.gltf", file.json()));
      }
    }
  }
}

TEST(Damage, GltfBytes) {
  for (const auto build : kGltfKinds) {
    GltfFile file;
    build(file);
    file.write();
    damage_bytes(file.folder, "scene.bin", "scene.gltf");
    file.folder.write("scene.glb", file.glb());
    damage_bytes(file.folder, "scene.glb", "scene.glb");
  }
}

TEST(Damage, ObjWithItsLibraryAndTexture) {
  Folder folder;
  save_image({8, 8, std::vector<Rgb>(64, {1, 0, 0})}, folder / "map.jpg");
  folder.write("scene.mtl", "newmtl m\nKd 1 0 0\nKs 1 1 1\nNs 10\nd 0.5\nillum 2\nmap_Kd map.jpg\nnorm map.jpg\n");
  folder.write("scene.obj",
               "mtllib scene.mtl\no a\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvn 0 0 1\nusemtl m\n"
               "f 1/1/1 2/1/1 3/1/1 4/1/1\nl 1 2\ng b\nf -1 -2 -3\n");
  for (const char* name : {"scene.obj", "scene.mtl", "map.jpg"}) damage_bytes(folder, name, "scene.obj");
}

TEST(Damage, Ply) {
  const std::string header =
      " 1.0\nelement vertex 4\nproperty float x\nproperty float y\nproperty float z\nelement face 1\n"
      "property list int int vertex_indices\nend_header\n";
  Folder folder;
  folder.write("text.ply", "ply\nformat ascii" + header + "0 0 0\n1 0 0\n1 1 0\n0 1 0\n4 0 1 2 3\n");
  folder.write("binary.ply", "ply\nformat binary_little_endian" + header +
                                 bytes_of<Vec3>({{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}}) +
                                 bytes_of<std::int32_t>({4, 0, 1, 2, 3}));
  for (const char* name : {"text.ply", "binary.ply"}) damage_bytes(folder, name, name);
}

TEST(Damage, Environments) {
  Folder folder;
  folder.write("sky.hdr", small_hdr());
  save_image(load_image(folder / "sky.hdr"), folder / "sky.exr");
  for (const char* name : {"sky.hdr", "sky.exr"}) damage_bytes(folder, name, name);
}

}  // namespace
}  // namespace cistern::test
