#include <cmath>
#include <numbers>

#include "render/devices.h"

// Known answers for the extra lobes. A sun and a camera both look straight down at a plane, unless a test says
// otherwise.
namespace cistern::test {
namespace {

constexpr double kPi = std::numbers::pi;

Scene sunlit(const Material& material, const Vec3& sun = {0, 1, 0}) {
  Scene scene;
  shapes::add(scene, ground(4), material);
  scene.lights.push_back({LightType::kDirectional, shapes::looking_at(sun, {0, 0, 0})});
  scene.cameras.push_back(orthographic_camera({0, 1, 0}, {0, 0, 0}, 1));
  return scene;
}

Values grey(double value) { return {value, value, value}; }

TEST_P(OnDevice, ClearcoatAddsAHighlightOfFourPerCent) {
  Material material = matte(kBlack);
  material.clearcoat = 0.5F;
  material.clearcoat_roughness = 0.5F;
  EXPECT_TRUE(renders_as(grey(0.5 * 0.04 / (4 * kPi * 0.25 * 0.25)), sunlit(material)));  // F D / 4
}

TEST_P(OnDevice, SheenShowsAtAnAngle) {
  Material material = matte(kBlack);
  material.sheen_colour = {1, 0.5F, 0.25F};
  material.sheen_roughness = 1;
  // The sun is 60° off, so D = 3 sin 30° / 2π and V = 1/4.
  const double white = 3 * 0.5 / (2 * kPi) / 4 * 0.5;
  EXPECT_TRUE(renders_as({white, white / 2, white / 4}, sunlit(material, {std::sqrt(3.0F), 1, 0})));
}

TEST_P(OnDevice, DiffuseTransmissionPassesLightFromBehind) {
  Material material = matte(kWhite);
  material.diffuse_transmission = 0.6F;
  material.diffuse_transmission_colour = {1, 0.5F, 0.25F};
  EXPECT_TRUE(renders_as({0.6 / kPi, 0.3 / kPi, 0.15 / kPi}, sunlit(material, {0, -1, 0})));
  EXPECT_TRUE(renders_as(grey(0.4 / kPi), sunlit(material)));
}

TEST_P(OnDevice, AnisotropyStretchesTheHighlightAlongTheTurnedTangent) {
  Material material = metal(kWhite, 0.3F);
  material.anisotropy = 0.8F;
  const double across = 0.3 * 0.3;
  const double along = across + (1 - across) * 0.8 * 0.8;
  // D G / 4, with the sun 45° off in the plane where the roughness is `alpha`.
  const auto expected = [&](double alpha) {
    const double scaled = std::pow(std::sin(kPi / 8) / alpha, 2) + std::pow(std::cos(kPi / 8), 2);
    return grey(2 / (1 + std::hypot(1, alpha)) / (4 * kPi * along * across * scaled * scaled));
  };
  EXPECT_TRUE(renders_as(expected(along), sunlit(material, {1, 1, 0})));
  EXPECT_TRUE(renders_as(expected(across), sunlit(material, {0, 1, 1})));
  material.anisotropy_rotation = float(kPi / 2);
  EXPECT_TRUE(renders_as(expected(across), sunlit(material, {1, 1, 0})));
}

TEST_P(OnDevice, AFilmCancelsGreenAtAQuarterWaveAndLeavesItAtAHalf) {
  const auto reflectance = [](float waves) {
    Material material = matte(kBlack);
    material.specular = 1;
    material.roughness = 0;
    material.iridescence = 1;
    material.iridescence_ior = std::sqrt(1.5F);
    material.iridescence_thickest = waves * 550 / material.iridescence_ior;
    Scene scene = sunlit(material);
    scene.lights.clear();
    scene.environment = uniform_environment(kWhite);
    return mean_colour(picture(scene));
  };
  // Bare glass reflects 0.04. The eye's green is a band, not one wavelength, so neither extreme is quite reached.
  const Values quarter = reflectance(0.25F);
  EXPECT_LT(quarter[1], 0.002);
  EXPECT_GT(quarter[2], quarter[1]);
  EXPECT_NEAR(reflectance(0.5F)[1], 0.04, 0.002);
}

TEST_P(OnDevice, AMaterialThatIsNotUsedChangesNothing) {
  // It does change which set of kernels a GPU runs.
  Scene scene = sunlit(metal({0.9F, 0.6F, 0.3F}, 0.5F));
  scene.lights.clear();
  shapes::add(scene, shapes::quad({0, 2, 0}, {1, 0, 0}, {0, 0, 1}), lamp(kWhite));
  Material absorbing = glass(0, true);
  absorbing.attenuation_distance = 1;
  absorbing.attenuation_colour = {0.5F, 0.5F, 0.5F};
  Material coated = matte(kWhite);
  coated.clearcoat = 1;
  const Values basic = mean_colour(picture(scene, small_settings(Method::kPt)));
  for (const Material& unused : {absorbing, coated}) {
    scene.materials.push_back(unused);
    EXPECT_NEAR(mean_colour(picture(scene, small_settings(Method::kPt)))[1], basic[1], 1e-3 * basic[1]);
  }
}

TEST_P(OnDevice, AnUnlitSurfaceShowsItsTexturedBaseColourInAnyLight) {
  Scene scene = sunlit(matte({0.2F, 0.4F, 0.8F}));
  scene.materials[0].unlit = true;
  scene.materials[0].base_colour_texture = add_stripes(scene, {{255, 255, 255, 255}, {0, 0, 0, 255}});
  EXPECT_TRUE(renders_as({0.1, 0.2, 0.4}, scene));
}

}  // namespace
}  // namespace cistern::test
