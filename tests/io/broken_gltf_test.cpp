#include <limits>

#include "cistern/limits.h"
#include "gltf_file.h"

namespace cistern::test {
namespace {

/// One change to a sound, textured triangle, and the cause that must be given.
struct Fault {
  const char* pointer;
  const char* json;
  const char* cause;
};

TEST(BrokenGltf, EachFaultIsNamed) {
  const std::vector<Fault> faults = {
      {"/asset/version", R"("1.0")", "glTF 1.0"},
      {"/accessors/0/type", R"("VEC9")", "not valid glTF"},
      {"/meshes/0/primitives/0", "{}", "not valid glTF"},
      {"/buffers/0/uri", R"("lost.bin")", "buffer \"lost.bin\": there is no such file"},
      {"/buffers/0/uri", R"(".")", "not a regular file"},
      {"/buffers/0/uri", R"("data:text/plain,words")", "not base64"},
      {"/buffers/0/uri", R"("scheme://scene.bin")", "only local files"},
      {"/buffers/0/byteLength", "99999999999", "cut short"},
      {"/images/0", R"({"uri": "lost%20wood.png"})", "image \"lost wood.png\": there is no such file"},
      {"/images/0/bufferView", "0", "image 0: it is not a PNG"},
      {"/bufferViews/1/byteLength", "45", "image 0: its image data is damaged"},
      {"/bufferViews/0/byteOffset", "18446744073709551615", "past the end of buffer 0"},
      {"/accessors/0/count", "6", "accessor 0: it runs past the end"},
      {"/accessors/0/byteOffset", "4", "accessor 0: it runs past the end"},
      {"/accessors/0/type", R"("VEC2")", "2 components where 3"},
      {"/accessors/0/count", "4000000000", "limit of 200000000 triangles"},
      {"/accessors/0", R"({"count": 300000000, "type": "VEC3", "componentType": 5126})", "but no data"},
      {"/scene", "4", "scene 4 does not exist"},
      {"/scenes/0/nodes/0", "4", "node 4 does not exist"},
      {"/nodes/0/mesh", "-4", "mesh -4 does not exist"},
      {"/nodes/0/camera", "4", "camera 4 does not exist"},
      {"/meshes/0/primitives/0/material", "4", "material 4 does not exist"},
      {"/meshes/0/primitives/0/indices", "4", "accessor 4 does not exist"},
      {"/meshes/0/primitives/0/mode", "9", "not a primitive mode"},
      {"/textures/0/source", "4", "image 4 does not exist"},
      {"/nodes/0/children", "[0]", "cycle"},
      {"/nodes", R"([{"children": [1]}, {"children": [2]}, {"children": [1]}])", "cycle"},
      {"/nodes", R"([{"children": [1, 1]}, {}])", "node 1 has two parents"},
      {"/nodes/0/scale", "[1, 1]", "2 numbers, not 3"},
      {"/nodes/0/scale", "[1e300, 1, 1]", "not finite"},
      {"/nodes/0/translation", "[2e12, 1, 1]", "from the origin"},
      {"/materials/0", R"({"emissiveFactor": [0, 2e12, 0]})", "emission is beyond the limit of 1e+12"},
      {"/materials/0/extensions/KHR_materials_ior/ior", R"("glass")", "material 0: ior is not a number"},
  };
  for (const Fault& fault : faults) {
    SCOPED_TRACE(std::string(fault.pointer) + " = " + fault.json);
    GltfFile file;
    file.set("/materials/0/emissiveTexture/index", file.add_texture(png_of({{1, 2, 3, 4}})));
    file.set(fault.pointer, fault.json);
    EXPECT_THAT(file.refusal(), HasSubstr(fault.cause));
  }
}

TEST(BrokenGltf, LightsAndCamerasBeyondTheLimits) {
  for (const auto& [pointer, json, cause] :
       {std::array{"/nodes/1/translation", "[2e12, 0, 0]", "a camera reaches"},
        {"/nodes/2/translation", "[0, -2e12, 0]", "a light reaches"},
        {"/cameras/0/perspective/znear", "2e12", "a camera's view reaches"},
        {"/cameras/0/perspective/yfov", "1e-45", "yfov"},
        {"/extensions/KHR_lights_punctual/lights/0/intensity", "2e12", "intensity is beyond"}}) {
    GltfFile file;
    file.set("/nodes",
             R"([{"children": [1, 2]}, {"camera": 0}, {"extensions": {"KHR_lights_punctual": {"light": 0}}}])");
    file.set("/cameras/0", R"({"type": "perspective", "perspective": {"yfov": 1, "znear": 1}})");
    file.set("/extensions/KHR_lights_punctual/lights/0", R"({"type": "point"})");
    file.set(pointer, json);
    EXPECT_THAT(file.refusal(), HasSubstr(cause));
  }
}

TEST(BrokenGltf, FilesThatHoldNoScene) {
  GltfFile file;
  const auto refuse = [&](const char* name, const std::string& bytes) {
    return scene_refusal(file.folder.write(name, bytes));
  };
  EXPECT_THAT(scene_refusal(file.folder / "lost.gltf"), HasSubstr("no such file"));
  EXPECT_THAT(refuse("scene.fbx", "words"), HasSubstr("must end in .gltf"));
  EXPECT_THAT(refuse("scene.gltf", ""), HasSubstr("empty"));
  EXPECT_THAT(refuse("scene.glb", "version https://git-lfs.github.com/spec/v1\n"), HasSubstr("Git LFS"));
  EXPECT_THAT(refuse("scene.gltf", "{\"asset\" 1}"), HasSubstr("malformed at byte 10"));
  EXPECT_THAT(refuse("scene.gltf", file.json().substr(0, 100)), HasSubstr("cut short"));
  EXPECT_THAT(refuse("scene.glb", file.glb().substr(0, 100)), HasSubstr("cut short"));
  EXPECT_THAT(refuse("scene.gltf", std::string(100'000, '[') + std::string(100'000, ']')), HasSubstr("nested"));
}

TEST(BrokenGltf, BadVertexData) {
  GltfFile file;
  file.set_indices({0, 1, 3});
  EXPECT_THAT(file.refusal(), HasSubstr("mesh 0: index 3 is out of range for 3 vertices"));
  file.set_indices({0, 1, 2});
  file.set_attribute("NORMAL", file.add_vectors(std::vector<Vec3>(2)));
  EXPECT_THAT(file.refusal(), HasSubstr("2 elements where 3"));
  file.set_attribute("NORMAL", file.add_vectors(std::vector<Vec3>(3, {0, std::numeric_limits<float>::quiet_NaN(), 0})));
  EXPECT_THAT(file.refusal(), HasSubstr("not finite"));
}

TEST(BrokenGltf, NestingUpToTheLimitAndNoFurther) {
  GltfFile file;
  const auto add_level = [&](std::uint32_t node) {
    file.set("/nodes/-", "{}");
    file.set("/nodes/" + std::to_string(node - 1) + "/children/0", node);
  };
  for (std::uint32_t node = 1; node < limits::kNesting; ++node) add_level(node);
  EXPECT_EQ(file.load().instances.size(), 1);
  add_level(limits::kNesting);
  EXPECT_THAT(file.refusal(), HasSubstr("levels of nodes"));
}

TEST(BrokenGltf, InstancesCountTowardsTheLimits) {
  GltfFile file;
  file.set("/nodes/0/extensions/EXT_mesh_gpu_instancing/attributes/SCALE",
           file.add_accessor("", limits::kInstances + 1, "VEC3", kFloat));
  EXPECT_THAT(file.refusal(), HasSubstr("limit of 10000000 instances"));
  file.set("/accessors/1/count", limits::kInstances);
  file.set_indices(std::vector<std::uint16_t>(3 * (limits::kTriangles / limits::kInstances + 1)));
  EXPECT_THAT(file.refusal(), HasSubstr("limit of 200000000 triangles"));
}

TEST(BrokenGltf, ATextureBeyondTheLimit) {
  GltfFile file;
  file.set("/materials/0/emissiveTexture/index",
           file.add_texture(png_of(std::vector<Texel>(limits::kTextureSide + 1))));
  EXPECT_THAT(file.refusal(), HasSubstr("16385x1 pixels"));
}

}  // namespace
}  // namespace cistern::test
