#include <gmock/gmock.h>

#include <cmath>

#include "cistern/lighting.h"
#include "render/devices.h"
#include "render/refusal.h"
#include "support/moving_scenes.h"

namespace cistern::test {
namespace {

using testing::HasSubstr;
using Damage = std::pair<void (*)(Scene&), const char*>;

void expect_refusals(const Scene& whole, const std::vector<Damage>& cases) {
  for (const auto& [damage, cause] : cases) {
    Scene scene = whole;
    damage(scene);
    EXPECT_THAT(refusal_of([&] { Renderer(scene, DeviceKind::kCpu); }), HasSubstr(cause));
  }
}

TEST(BuiltScenes, AreRefusedByThePartThatIsWrong) {
  expect_refusals(
      showroom(),
      {{[](Scene& s) { s.instances[2].mesh = 50; }, "instance 2: there is no mesh 50"},
       {[](Scene& s) { s.instances[2].transform[0] = NAN; }, "instance 2: its transform is not finite"},
       {[](Scene& s) { s.meshes[1].material = 50; }, "mesh 1: there is no material 50"},
       {[](Scene& s) { s.meshes[1].triangles[0][1] = 4; }, "mesh 1: index 4 is out of range"},
       {[](Scene& s) { s.meshes[1].positions[0][1] = INFINITY; }, "mesh 1: a vertex"},
       {[](Scene& s) { s.meshes[1].colours.resize(3); }, "mesh 1: it has 3 colours for 4 positions"},
       {[](Scene& s) { s.meshes[0].uvs[0].clear(); }, "mesh 0: it lacks the uvs"},
       {[](Scene& s) { s.bitmaps[0].height = 2; }, "bitmap 0: 2 texels do not make 2x2"},
       {[](Scene& s) { s.bitmaps[0] = {}; }, "bitmap 0: its size"},
       {[](Scene& s) { s.materials[0].normal_texture->bitmap = 9; },
        "material 0: normal_texture: there is no bitmap 9"},
       {[](Scene& s) { s.materials[0].base_colour[0] = 255; }, "material 0: its base_colour"},
       {[](Scene& s) { s.lights[1].outer_angle = 45; }, "light 1: its outer_angle"},
       {[](Scene& s) { s.cameras[0].near = -1; }, "camera 0: its near"},
       {[](Scene& s) { s.environment = Image{2, 2, {kWhite}}; }, "the environment: 1 texels"},
       {[](Scene& s) { s.environment = uniform_environment({NAN, 0, 0}); }, "the environment: its radiance"},
       {[](Scene& s) {
          s.meshes[0].triangles.resize(100'000);
          s.instances.resize(2'100);
        },
        "limit of 200000000 triangles"}});
}

TEST(BuiltScenes, AreRefusedForAnAnimationThatDoesNotFit) {
  expect_refusals(
      showroom_with_a_skinned_emitter(),
      {{[](Scene& s) { s.animation->pose_at = {}; }, "no pose_at"},
       {[](Scene& s) { s.animation->lights = {7}; }, "the animation: there is no light 7"},
       {[](Scene& s) { s.animation->instances.assign(2, 1); }, "lists instance 1 twice"},
       {[](Scene& s) { s.animation->cameras = {0}; }, "its pose has 0 cameras, and should have 1"},
       {[](Scene& s) { s.animation->deformers[1].rest.positions.clear(); }, "deformer 1: it has 0 rest positions"},
       {[](Scene& s) { s.animation->deformers[0].influences.pop_back(); }, "deformer 0: its 7 influences"},
       {[](Scene& s) { s.animation->deformers[0].influences[0] = {2, 1}; }, "no joint 2"}});

  Scene scene = showroom_with_changing_materials();
  scene.animation->emitters.clear();
  Renderer renderer(scene, DeviceKind::kCpu);
  Settings settings = small_settings(Method::kDi, 2);
  settings.at = 0.5;
  EXPECT_THAT(refusal_of([&] { renderer.render(settings); }),
              HasSubstr("at 0.5 s: its pose's material 1: its emission"));
}

TEST(BuiltScenes, GetTheTangentsThatTheyLack) {
  Settings settings = small_settings(Method::kReference, 8);
  settings.layers = true;
  settings.at = 0.5;
  for (Scene scene : {showroom(), showroom_with_a_skinned_emitter()}) {
    const Image given = Renderer(scene, DeviceKind::kCpu).render(settings).image;
    scene.meshes[0].tangents.clear();
    if (scene.animation) scene.animation->deformers[1].rest.tangents.clear();
    const Image made = Renderer(scene, DeviceKind::kCpu).render(settings).image;
    for (size_t i = 0; i < 3 * made.layers.size(); ++i)
      ASSERT_NEAR(made.layers[i / 3].normal[i % 3], given.layers[i / 3].normal[i % 3], 1e-3);
  }
}

TEST(BuiltScenes, GetASkyOnlyIfTheyHaveNoLight) {
  Scene scene;
  shapes::add(scene, ground(1), matte(kWhite));
  const LitScene lit = light_scene(scene);
  EXPECT_TRUE(lit.scene.environment);
  EXPECT_EQ(lit.exposure, 0);
  scene.environment = uniform_environment(kWhite);
  Lighting lighting;
  lighting.environment_strength = 2;
  EXPECT_EQ(light_scene(scene, lighting).scene.environment->pixels[0], (Rgb{2, 2, 2}));
  lighting.sun = {0, 91};
  EXPECT_THAT(refusal_of([&] { light_scene(scene, lighting); }), HasSubstr("elevation"));
  scene.instances[0].mesh = 1;
  EXPECT_THAT(refusal_of([&] { light_scene(scene); }), HasSubstr("no mesh 1"));
}

}  // namespace
}  // namespace cistern::test
