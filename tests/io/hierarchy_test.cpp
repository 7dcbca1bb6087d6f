#include <cmath>

#include "gltf_file.h"

namespace cistern::test {
namespace {

TEST(Hierarchy, TransformsComposeAndMeshesAreShared) {
  GltfFile file;
  file.set("/nodes", R"([{"mesh": 0, "children": [1], "matrix": [1,0,0,0, 0,1,0,0, 0,0,-1,0, 10,0,0,1]},
                         {"mesh": 0, "translation": [0, 0, 5], "rotation": [0, 0, 1, 1], "scale": [2, 3, 4]}])");
  const Scene scene = file.load();
  EXPECT_EQ(scene.meshes.size(), 1);
  ASSERT_EQ(scene.instances.size(), 2);
  EXPECT_THAT(transformed(scene.instances[0].transform, {1, 1, 1}), is_near(Vec3{11, 1, -1}));
  EXPECT_THAT(transformed(scene.instances[1].transform, {1, 1, 1}), is_near(Vec3{7, 2, -9}));
}

TEST(Hierarchy, TheDefaultSceneOrTheFirstOrEveryNode) {
  GltfFile file;
  file.set("/nodes", R"([{"mesh": 0}, {"mesh": 0}, {"mesh": 0}])");
  file.set("/scenes/1/nodes", "[1, 2, 2]");
  file.set("/scene", 1);
  EXPECT_EQ(file.load().instances.size(), 2);
  EXPECT_THAT(file.load().notes, ElementsAre(HasSubstr("only scene 1")));
  file.erase("/scene");
  EXPECT_EQ(file.load().instances.size(), 1);
  file.erase("/scenes");
  EXPECT_EQ(file.load().instances.size(), 3);
}

TEST(Hierarchy, GpuInstancesSitInsideTheirNode) {
  GltfFile file;
  const std::string attributes = "/nodes/0/extensions/EXT_mesh_gpu_instancing/attributes";
  file.set("/nodes/0/scale", "[2, 2, 2]");
  file.set(attributes + "/TRANSLATION", file.add_vectors<3>({{1, 0, 0}, {0, 5, 0}}));
  file.set(attributes + "/ROTATION", file.add_vectors<4>({{0, 0, 0, 1}, {0, 0, 1, 0}}));
  const Scene scene = file.load();
  ASSERT_EQ(scene.instances.size(), 2);
  EXPECT_THAT(transformed(scene.instances[0].transform, {1, 0, 0}), is_near(Vec3{4, 0, 0}));
  EXPECT_THAT(transformed(scene.instances[1].transform, {1, 0, 0}), is_near(Vec3{-2, 10, 0}));
}

TEST(Hierarchy, AnimationAndHiddenNodesAreNoted) {
  GltfFile file;
  file.set("/animations", R"([{"channels": [], "samplers": []}])");
  file.set("/nodes/0/scale", "[0, 0, 0]");
  const Scene scene = file.load();
  EXPECT_THAT(scene.instances, IsEmpty());
  EXPECT_THAT(scene.notes, ElementsAre(HasSubstr("--at or --frames"), HasSubstr("scale of zero")));
}

TEST(Hierarchy, BothKindsOfCamera) {
  GltfFile file;
  file.set("/cameras", R"([{"name": "lens", "type": "perspective", "perspective": {"yfov": 0.5, "znear": 0.25}},
      {"name": "plan", "type": "orthographic", "orthographic": {"xmag": 9, "ymag": 3, "znear": 1, "zfar": 9}}])");
  file.set("/nodes", R"([{"name": "hero", "camera": 0, "translation": [1, 2, 3], "children": [1]}, {"camera": 1}])");
  const std::vector<Camera> cameras = file.load().cameras;
  ASSERT_EQ(cameras.size(), 2);
  EXPECT_EQ(cameras[0].name, "hero");
  EXPECT_FALSE(cameras[0].orthographic);
  EXPECT_EQ(cameras[0].vertical_fov, 0.5F);
  EXPECT_EQ(cameras[0].near, 0.25F);
  EXPECT_EQ(cameras[1].name, "plan");
  EXPECT_TRUE(cameras[1].orthographic);
  EXPECT_EQ(cameras[1].half_height, 3);
  EXPECT_EQ(transformed(cameras[1].transform, {}), (Vec3{1, 2, 3}));
}

TEST(Hierarchy, PunctualLights) {
  GltfFile file;
  file.set("/extensions/KHR_lights_punctual/lights", R"([
      {"type": "point", "color": [1, 0.5, 0], "intensity": 8, "range": 4},
      {"type": "spot", "spot": {"innerConeAngle": 0.25, "outerConeAngle": 0.5}}, {"type": "directional"}])");
  file.set("/nodes/0", R"({"children": [1, 2], "translation": [0, 7, 0]})");
  for (int light = 0; light < 3; ++light) {
    file.set("/nodes/" + std::to_string(light) + "/extensions/KHR_lights_punctual/light", light);
  }
  const std::vector<Light> lights = file.load().lights;
  ASSERT_EQ(lights.size(), 3);
  EXPECT_EQ(lights[0].type, LightType::kPoint);
  EXPECT_EQ(lights[0].intensity, (Rgb{8, 4, 0}));
  EXPECT_EQ(lights[0].range, 4);
  EXPECT_EQ(lights[1].type, LightType::kSpot);
  EXPECT_EQ(lights[1].inner_angle, 0.25F);
  EXPECT_EQ(lights[1].outer_angle, 0.5F);
  EXPECT_TRUE(std::isinf(lights[1].range));
  EXPECT_EQ(transformed(lights[1].transform, {}), (Vec3{0, 7, 0}));
  EXPECT_EQ(lights[2].type, LightType::kDirectional);
}

}  // namespace
}  // namespace cistern::test
