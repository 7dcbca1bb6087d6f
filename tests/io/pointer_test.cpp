#include <limits>

#include "animated_file.h"

namespace cistern::test {
namespace {

const std::string kLight = "/extensions/KHR_lights_punctual/lights/0";

/// Two keys of 1, between which a spline leaves with this slope and dips or rises by a quarter of it.
Keys overshoot(float slope) { return {"SCALAR", {0, 1, slope, -slope, 1, 0}, {0, 1}, "CUBICSPLINE"}; }

void add_light(GltfFile& file) {
  file.set(kLight, R"({"type": "spot", "intensity": 0, "spot": {}})");
  file.set("/nodes/0/extensions/KHR_lights_punctual/light", 0);
}

TEST(Pointers, ChangeALight) {
  GltfFile file;
  add_light(file);
  animate(file, kLight + "/intensity", {"SCALAR", {0, 8}});
  animate(file, kLight + "/color", {"VEC3", {1, 1, 0, 1, 0, 0}});
  animate(file, kLight + "/range", {"SCALAR", {2, 4}});
  animate(file, kLight + "/spot/innerConeAngle", {"SCALAR", {0, 0.5}});
  animate(file, kLight + "/spot/outerConeAngle", {"SCALAR", {0.5, 1}});
  EXPECT_EQ(load_animated(file).lights.at(0).intensity, (Rgb{0, 0, 0}));
  EXPECT_THAT(pose_of(file, 0.5).lights,
              ElementsAre(testing::FieldsAre(LightType::kSpot, kIdentity, Rgb{4, 2, 0}, 3, 0.25, 0.75)));
}

TEST(Pointers, ChangeCameras) {
  GltfFile file;
  file.set("/cameras", R"([{"type": "perspective", "perspective": {"yfov": 1, "znear": 1}},
      {"type": "orthographic", "orthographic": {"xmag": 9, "ymag": 3, "znear": 1, "zfar": 9}}])");
  file.set("/nodes", R"([{"name": "hero", "camera": 0, "children": [1]}, {"camera": 1}])");
  animate(file, "/cameras/0/perspective/yfov", {"SCALAR", {0.5, 1}});
  animate(file, "/cameras/0/perspective/znear", {"SCALAR", {1, 3}});
  animate(file, "/cameras/1/orthographic/ymag", {"SCALAR", {4, 6}});
  const std::vector<Camera> cameras = pose_of(file, 0.5).cameras;
  EXPECT_THAT(cameras.at(0), testing::FieldsAre("hero", kIdentity, false, 0.75, 1, 2));
  EXPECT_EQ(cameras.at(1).half_height, 5);
}

TEST(Pointers, ChangeFactorsAndListEmitters) {
  GltfFile file;
  file.set("/meshes/0/primitives", R"([{"attributes": {"POSITION": 0}, "material": 0},
      {"attributes": {"POSITION": 0}, "material": 1}, {"attributes": {"POSITION": 0}, "material": 2},
      {"attributes": {"POSITION": 0}, "material": 3}])");
  file.set("/materials", R"([{}, {"emissiveFactor": [1, 1, 1]}, {}, {"extensions": {"KHR_materials_unlit": {}}}])");
  const Keys fade = {"VEC4", {1, 1, 1, 1, 0, 1, 1, 0}};
  animate(file, "/materials/1/pbrMetallicRoughness/baseColorFactor", fade);
  animate(file, "/materials/1/extensions/KHR_materials_specular/specularColorFactor", {"VEC3", {0, 0, 0, 1, 2, 4}});
  animate(file, "/materials/2/emissiveFactor", {"VEC3", {0, 0, 0, 1, 0.5, 0}});
  animate(file, "/materials/2/extensions/KHR_materials_emissive_strength/emissiveStrength", {"SCALAR", {0, 16}});
  animate(file, "/materials/3/pbrMetallicRoughness/baseColorFactor", fade);
  const Scene scene = load_animated(file);
  EXPECT_THAT(scene.animation->materials, ElementsAre(1, 2, 3));
  EXPECT_THAT(scene.animation->emitters, ElementsAre(2, 3));
  EXPECT_EQ(scene.materials.at(2).emission, (Rgb{0, 0, 0}));
  const std::vector<Material> materials = scene.animation->pose_at(0.5).materials;
  EXPECT_EQ(materials.at(0).base_colour, (Rgb{0.5, 1, 1}));
  EXPECT_EQ(materials[0].alpha, 0.5);
  EXPECT_EQ(materials[0].specular_colour, (Rgb{0.5, 1, 2}));
  EXPECT_EQ(materials.at(1).emission, (Rgb{4, 2, 0}));
}

TEST(Pointers, MoveTexturesAndKeepThoseOfALobeThatStartsAtZero) {
  GltfFile file;
  file.add_texture(png_of({{1, 2, 3, 4}}));
  file.add_texture(png_of({{5, 6, 7, 8}}));
  file.set_attribute("TEXCOORD_0", file.add_vectors<2>({{0, 0}, {1, 0}, {0, 1}}));
  file.set("/materials/0", R"({"emissiveTexture": {"index": 0},
      "extensions": {"KHR_materials_anisotropy": {"anisotropyTexture": {"index": 1}}}})");
  const std::string lobe = "/materials/0/extensions/KHR_materials_anisotropy";
  animate(file, lobe + "/anisotropyStrength", {"SCALAR", {0, 1}});
  animate(file, lobe + "/anisotropyTexture/extensions/KHR_texture_transform/scale", {"VEC2", {1, 1, 3, 5}});
  animate(file, "/materials/0/emissiveTexture/extensions/KHR_texture_transform/offset", {"VEC2", {0, 0, 2, 4}});
  const Scene scene = load_animated(file);
  EXPECT_EQ(scene.materials.at(0).anisotropy, 0);
  EXPECT_EQ(scene.materials[0].anisotropy_texture.value().bitmap, 1);
  EXPECT_EQ(scene.meshes.at(0).tangents.size(), 3);
  const Material material = scene.animation->pose_at(0.5).materials.at(0);
  EXPECT_THAT(material.emission_texture.value().uv_map, ElementsAre(Vec3{1, 0, 1}, Vec3{0, 1, 2}));
  EXPECT_THAT(material.anisotropy_texture.value().uv_map, ElementsAre(Vec3{2, 0, 0}, Vec3{0, 3, 0}));
}

TEST(Pointers, OvershootIsClamped) {
  GltfFile file;
  add_light(file);
  file.set("/nodes/0/camera", 0);
  file.set("/cameras/0", R"({"type": "perspective", "perspective": {"yfov": 1, "znear": 1}})");
  animate(file, kLight + "/intensity", overshoot(-20));
  animate(file, kLight + "/range", overshoot(-20));
  animate(file, "/cameras/0/perspective/yfov", overshoot(20));
  animate(file, "/materials/0/pbrMetallicRoughness/roughnessFactor", overshoot(20));
  const Pose pose = pose_of(file, 0.5);
  EXPECT_EQ(pose.lights.at(0).intensity, (Rgb{0, 0, 0}));
  EXPECT_EQ(pose.lights[0].range, 1e-6F);
  EXPECT_EQ(pose.cameras.at(0).vertical_fov, 3.1415F);
  EXPECT_EQ(pose.materials.at(0).roughness, 1);
}

TEST(Pointers, ThoseThatCannotBeHonouredAreNotedOnce) {
  GltfFile file;
  file.set("/materials/1", "{}");
  file.set("/extensionsRequired", R"(["KHR_animation_pointer"])");
  for (const char* pointer : {"/materials/0/occlusionTexture/strength", "/materials/1/occlusionTexture/strength"}) {
    animate(file, pointer, {"SCALAR", {0, 1}});
  }
  const Scene scene = load_animated(file);
  EXPECT_THAT(scene.notes, ElementsAre("Animation of /materials/*/occlusionTexture/strength is ignored."));
  EXPECT_THAT(scene.animation->materials, IsEmpty());
}

TEST(BrokenAnimation, KeysAndPointersAreRefusedWithTheirCause) {
  struct Case {
    std::string pointer;
    Keys keys;
    std::string cause;
  };
  constexpr float kNan = std::numeric_limits<float>::quiet_NaN();
  const std::string scale = "/nodes/0/scale";
  const std::vector<float> six = {1, 1, 1, 2, 2, 2};
  const std::vector<Case> cases = {{scale, {"VEC3", six, {1, 0}}, "animation 0: /nodes/0/scale: its times decrease"},
                                   {scale, {"VEC3", six, {0, kNan}}, "time is not finite"},
                                   {scale, {"VEC3", {1, 1, 1, 2, kNan, 2}}, "value is not finite"},
                                   {scale, {"VEC3", {}, {}}, "no keys"},
                                   {scale, {"VEC3", six, {0, 1, 2}}, "2 elements where 3 are needed"},
                                   {scale, {"VEC3", six, {0, 1}, "CUBICSPLINE"}, "2 elements where 6 are needed"},
                                   {scale, {"VEC3", six, {0, 1}, "BEZIER"}, "not a kind of interpolation"},
                                   {scale, {"VEC3", {1, 1, 1, 1, 1e13F, 1}}, "a light reaches beyond the limit"},
                                   {"/nodes/0/rotation", {"VEC3", six}, "3 components where 4 are needed"},
                                   {"/nodes/1/scale", {"VEC3", six}, "node 1 does not exist"},
                                   {"/nodes/2nd/scale", {"VEC3", six}, "is not an index"},
                                   {"/nodes/0", {"VEC3", six}, "names no property"},
                                   {"nodes/0/scale", {"VEC3", six}, "must start with a slash"},
                                   {"/nodes/0/weights/0", {"SCALAR", {0, 1}}, "morph target 0 does not exist"},
                                   {kLight + "/intensity", overshoot(1e14F), "intensity is beyond the limit"}};
  for (const Case& broken : cases) {
    GltfFile file;
    add_light(file);
    animate(file, broken.pointer, broken.keys);
    EXPECT_THAT(animated_refusal(file), HasSubstr(broken.cause));
    EXPECT_EQ(file.load().instances.size(), 1);
  }
}

TEST(BrokenAnimation, SoAreTheRecordsAroundThem) {
  const std::vector<std::array<std::string, 3>> cases = {
      {"/animations/0/channels/0/sampler", "1", "sampler 1 does not exist"},
      {"/animations/0/samplers/0/output", "9", "accessor 9 does not exist"},
      {"/accessors/1/componentType", "5125", "times are not floats"},
      {"/nodes/0/matrix", "[1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1]", "a node with a matrix"},
      {"/nodes/1", R"({"children": [0], "scale": [1e9, 1, 1]})", "a mesh reaches beyond the limit"}};
  for (const auto& [pointer, value, cause] : cases) {
    GltfFile file;
    animate(file, 0, "translation", {"VEC3", {0, 0, 0, 1e4, 0, 0}});
    file.set(pointer, value);
    EXPECT_THAT(animated_refusal(file), HasSubstr(cause));
  }
}

}  // namespace
}  // namespace cistern::test
