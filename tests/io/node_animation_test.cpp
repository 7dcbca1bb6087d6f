#include <cmath>
#include <numbers>

#include "animated_file.h"

namespace cistern::test {
namespace {

class NodeAnimation : public testing::Test {
 protected:
  Vec3 point_at(double time, const Vec3& point = {}) { return transformed(pose_of(file, time).instances.at(0), point); }

  GltfFile file;
  const Keys slide = {"VEC3", {0, 0, 0, 8, 0, 0}};
};

TEST_F(NodeAnimation, LinearKeysHoldAtBothEnds) {
  animate(file, 0, "translation", {"VEC3", {1, 0, 0, 3, 4, 0, 3, 0, 8}, {1, 2, 6}});
  EXPECT_EQ(point_at(-5), (Vec3{1, 0, 0}));
  EXPECT_EQ(point_at(1.5), (Vec3{2, 2, 0}));
  EXPECT_EQ(point_at(3), (Vec3{3, 3, 2}));
  EXPECT_EQ(point_at(1e300), (Vec3{3, 0, 8}));
  const Scene scene = load_animated(file);
  EXPECT_EQ(scene.animation->seconds, 6);
  EXPECT_EQ(transformed(scene.instances.at(0).transform, {}), (Vec3{1, 0, 0}));
  EXPECT_EQ(file.load().instances.at(0).transform, kIdentity);
  EXPECT_FALSE(file.load().animation);
}

TEST_F(NodeAnimation, AStepComesAtItsFrame) {
  animate(file, 0, "translation", {"VEC3", slide.values, {0, 0.1F}, "STEP"});
  EXPECT_EQ(point_at(0.099), (Vec3{0, 0, 0}));
  EXPECT_EQ(point_at(0.1), (Vec3{8, 0, 0}));
}

TEST_F(NodeAnimation, TwoKeysAtOneTimeMakeAJump) {
  animate(file, 0, "translation", {"VEC3", {0, 0, 0, 2, 0, 0, 8, 0, 0, 4, 0, 0}, {0, 1, 1, 2}});
  EXPECT_EQ(point_at(0.5), (Vec3{1, 0, 0}));
  EXPECT_EQ(point_at(1), (Vec3{8, 0, 0}));
}

TEST_F(NodeAnimation, ASplineReproducesACubic) {
  // x = t^3 and y = t, with outer tangents that must play no part
  animate(file, 0, "translation",
          {"VEC3", {9, 9, 9, 1, 1, 0, 3, 1, 0, 27, 1, 0, 27, 3, 0, 9, 9, 9}, {1, 3}, "CUBICSPLINE"});
  EXPECT_EQ(point_at(0), (Vec3{1, 1, 0}));
  EXPECT_EQ(point_at(1.5), (Vec3{3.375, 1.5, 0}));
  EXPECT_EQ(point_at(4), (Vec3{27, 3, 0}));
}

TEST_F(NodeAnimation, RotationIsSteadyAndTakesTheShortWay) {
  animate(file, 0, "rotation", {"VEC4", {0, 0, 0, 1, 0, 0, -1, -1}});
  const Vec3 thirty_degrees = {std::numbers::sqrt3_v<float> / 2, 0.5, 0};
  EXPECT_THAT(point_at(1.0 / 3, {1, 0, 0}), is_near(thirty_degrees));

  file.set("/animations/0/samplers/0/output",
           file.add_accessor(bytes_of<std::int16_t>({0, 0, 0, 32767, 0, 0, 23170, 23170}), 2, "VEC4", kShort));
  file.set("/accessors/3/normalized", "true");
  EXPECT_THAT(point_at(1.0 / 3, {1, 0, 0}), is_near(thirty_degrees));
}

TEST_F(NodeAnimation, ARotationSplineIsNormalised) {
  std::vector<float> values(24);
  values[7] = values[18] = 1;  // from no turn to a half turn about z
  animate(file, 0, "rotation", {"VEC4", values, {0, 1}, "CUBICSPLINE"});
  EXPECT_THAT(point_at(0.5, {1, 0, 0}), is_near(Vec3{0, 1, 0}));
}

TEST_F(NodeAnimation, KeysThatNeverChangeAreBaked) {
  animate(file, 0, "translation", {"VEC3", {1, 2, 3}, {4}});
  animate(file, 0, "scale", {"VEC3", {2, 2, 2, 2, 2, 2}});
  const Scene scene = load_animated(file);
  EXPECT_THAT(scene.animation->instances, IsEmpty());
  EXPECT_EQ(transformed(scene.instances.at(0).transform, {1, 0, 0}), (Vec3{3, 2, 3}));
}

TEST_F(NodeAnimation, AllThatIsBelowANodeFollowsIt) {
  file.set("/nodes", R"([{"mesh": 0, "scale": [2, 2, 2], "children": [1]}, {"children": [2]},
      {"mesh": 0, "camera": 0, "translation": [0, 1, 0], "extensions": {"KHR_lights_punctual": {"light": 0},
       "EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}}}}])");
  file.set("/cameras/0", R"({"type": "perspective", "perspective": {"yfov": 1, "znear": 1}})");
  file.set("/extensions/KHR_lights_punctual/lights/0/type", R"("point")");
  animate(file, "/nodes/1/translation", slide);
  const Animation animation = load_animated(file).animation.value();
  EXPECT_THAT(animation.instances, ElementsAre(1, 2, 3));
  const Pose pose = animation.pose_at(0.5);
  EXPECT_EQ(transformed(pose.instances.at(1), {}), (Vec3{10, 2, 0}));
  EXPECT_EQ(transformed(pose.lights.at(0).transform, {}), (Vec3{8, 2, 0}));
  EXPECT_EQ(transformed(pose.cameras.at(0).transform, {}), (Vec3{8, 2, 0}));
}

TEST_F(NodeAnimation, ThingsGrowFromNothing) {
  file.set("/nodes/0", R"({"mesh": 0, "scale": [0, 0, 0], "extensions": {"KHR_lights_punctual": {"light": 0}}})");
  file.set("/extensions/KHR_lights_punctual/lights/0/type", R"("directional")");
  animate(file, 0, "scale", {"VEC3", {0, 0, 0, 2, 4, 6}});
  const Scene scene = load_animated(file);
  EXPECT_THAT(scene.notes, IsEmpty());
  EXPECT_EQ(scene.lights.at(0).intensity, (Rgb{0, 0, 0}));
  EXPECT_EQ(scene.lights[0].transform, kIdentity);
  EXPECT_EQ(point_at(0.5, {1, 1, 1}), (Vec3{1, 2, 3}));
  EXPECT_EQ(pose_of(file, 0.5).lights.at(0).intensity, (Rgb{1, 1, 1}));
}

TEST_F(NodeAnimation, AHiddenNodeHidesItsMeshesAndLights) {
  file.set("/nodes", R"([{"children": [1], "extensions": {"KHR_node_visibility": {"visible": false}}},
                         {"mesh": 0, "extensions": {"KHR_lights_punctual": {"light": 0}}}])");
  file.set("/extensions/KHR_lights_punctual/lights/0/type", R"("point")");
  animate(file, "/nodes/0/extensions/KHR_node_visibility/visible", {"SCALAR", {0, 1}, {0, 1}, "STEP"});
  EXPECT_THAT(file.load().instances, IsEmpty());
  EXPECT_THAT(file.load().lights, IsEmpty());
  EXPECT_EQ(point_at(0.5, {1, 1, 1}), (Vec3{0, 0, 0}));
  EXPECT_EQ(point_at(1, {1, 1, 1}), (Vec3{1, 1, 1}));
  EXPECT_EQ(pose_of(file, 0.5).lights.at(0).intensity, (Rgb{0, 0, 0}));
  EXPECT_EQ(pose_of(file, 1).lights.at(0).intensity, (Rgb{1, 1, 1}));
}

TEST_F(NodeAnimation, TheDefaultPlaysClipsThatDoNotOverlap) {
  animate(file, 0, "translation", slide);
  animate(file, "/nodes/0/translation", {.type = "VEC3", .values = {0, 0, 0, 0, 5, 0}, .times = {0, 9}, .clip = 1});
  animate(file, 0, "scale", {.type = "VEC3", .values = {1, 1, 1, 3, 3, 3}, .times = {0, 2}, .clip = 2});
  file.set("/animations/1/name", R"("rise")");
  EXPECT_EQ(point_at(1, {1, 0, 0}), (Vec3{10, 0, 0}));
  EXPECT_EQ(load_animated(file).animation->seconds, 2);
  EXPECT_THAT(load_animated(file).notes, ElementsAre(HasSubstr("plays 2 of them")));

  const Animation rise = load_animated(file, "rise").animation.value();
  EXPECT_EQ(rise.name, "rise");
  EXPECT_EQ(transformed(rise.pose_at(9).instances.at(0), {1, 0, 0}), (Vec3{1, 5, 0}));
  EXPECT_EQ(load_animated(file, "0").animation->seconds, 1);
  EXPECT_THAT(animated_refusal(file, "fall"), HasSubstr("no animation 'fall', only 0, 1 (rise), 2"));
}

TEST_F(NodeAnimation, AFileWithoutClipsIsStill) {
  EXPECT_FALSE(load_animated(file).animation);
  EXPECT_THAT(animated_refusal(file, "walk"), HasSubstr("nor any other"));
  const auto model = file.folder.write("model.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  EXPECT_FALSE(load_scene(model, {.animation = ""}).animation);
  EXPECT_THAT(refusal(model, [&] { load_scene(model, {.animation = "0"}); }), HasSubstr("nor any other"));
}

}  // namespace
}  // namespace cistern::test
