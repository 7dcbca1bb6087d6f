#include <cmath>
#include <numbers>

#include "render/devices.h"

// Each light shines on the origin of a Lambertian plane, which the camera sees a speck of.
namespace cistern::test {
namespace {

using std::numbers::pi;

constexpr Rgb kAlbedo = {0.8F, 0.5F, 0.25F};
constexpr std::array kScales = {1e-6F, 1.0F, 1e6F};

Scene speck_of_plane(float scale) {
  Scene scene;
  shapes::add(scene, ground(4 * scale), matte(kAlbedo));
  scene.cameras.push_back(orthographic_camera({0, 0.5F * scale, 0.2F * scale}, {0, 0, 0}, 1e-3F * scale));
  return scene;
}

Values lit_by(const Values& irradiance) {
  return {kAlbedo[0] * irradiance[0] / pi, kAlbedo[1] * irradiance[1] / pi, kAlbedo[2] * irradiance[2] / pi};
}

Values lit_by(double irradiance) { return lit_by(Values(3, irradiance)); }

/// Lambert's formula for the irradiance from a polygon of radiance 1.
double polygon_irradiance(const std::vector<Vec3>& corners) {
  double sum = 0;
  for (size_t i = 0; i < corners.size(); ++i) {
    const Vec3& a = corners[i];
    const Vec3& b = corners[(i + 1) % corners.size()];
    const double upward = a[2] * b[0] - a[0] * b[2];
    const double sine = std::hypot(a[1] * b[2] - a[2] * b[1], upward, double{a[0] * b[1] - a[1] * b[0]});
    sum += std::atan2(sine, a[0] * b[0] + a[1] * b[1] + a[2] * b[2]) * upward / sine;
  }
  return std::abs(sum) / 2;
}

/// Of 0.9 candela at unit scale, 3 away from the origin at a cosine of 2/3, and aimed straight down.
Light punctual_light(LightType type, float scale) {
  const float candela = 0.9F * scale * scale;
  return {type, shapes::looking_at({scale, 2 * scale, 2 * scale}, {scale, 0, 2 * scale}), {candela, candela, candela}};
}
constexpr double kPunctualIrradiance = 0.9 / 9 * 2 / 3;

TEST_P(OnDevice, ATriangleLightsAPlaneByLambertsFormula) {
  Mesh triangle;
  triangle.positions = {{-1, 1, -0.5F}, {1.5F, 1.5F, 0}, {0, 0.8F, 1}};
  triangle.triangles = {{0, 1, 2}};
  for (const float scale : kScales) {
    Scene scene = speck_of_plane(scale);
    shapes::add(scene, triangle, lamp({3, 3, 3}), {shapes::placement({0, 0, 0}, scale)});
    EXPECT_TRUE(renders_as(lit_by(3 * polygon_irradiance(triangle.positions)), scene)) << " at scale " << scale;
  }
}

TEST_P(OnDevice, ATexturedLampLightsAPlaneTexelByTexel) {
  const double left = polygon_irradiance({{-0.5F, 1, -1}, {0.5F, 1, -1}, {0.5F, 1, 1}, {-0.5F, 1, 1}});
  const double right = polygon_irradiance({{0.5F, 1, -1}, {1.5F, 1, -1}, {1.5F, 1, 1}, {0.5F, 1, 1}});
  const double srgb_128 = 0.21586;
  for (const float scale : kScales) {
    Scene scene = speck_of_plane(scale);
    Material material = lamp(kWhite);
    material.emission_texture = add_stripes(scene, {{255, 128, 255, 255}, {128, 255, 255, 255}});
    shapes::add(scene, shapes::quad({0.5F, 1, 0}, {1, 0, 0}, {0, 0, 1}), material,
                {shapes::placement({0, 0, 0}, scale)});
    EXPECT_TRUE(renders_as(lit_by({left + srgb_128 * right, srgb_128 * left + right, left + right}), scene))
        << " at scale " << scale;
  }
}

TEST_P(OnDevice, APointLightFallsOffWithTheSquareOfDistanceAndWithinItsRange) {
  for (const float scale : kScales) {
    Scene scene = speck_of_plane(scale);
    scene.lights = {punctual_light(LightType::kPoint, scale)};
    EXPECT_TRUE(renders_as(lit_by(kPunctualIrradiance), scene)) << " at scale " << scale;
    scene.lights[0].range = 4 * scale;
    EXPECT_TRUE(renders_as(lit_by(kPunctualIrradiance * (1 - std::pow(0.75, 4))), scene)) << " at scale " << scale;
  }
}

TEST_P(OnDevice, ASpotLightFadesBetweenItsCones) {
  const double ramp = (2.0 / 3 - std::cos(1.1)) / (std::cos(0.4) - std::cos(1.1));
  for (const float scale : kScales) {
    Scene scene = speck_of_plane(scale);
    Light& spot = scene.lights.emplace_back(punctual_light(LightType::kSpot, scale));
    spot.inner_angle = 0.4F;
    spot.outer_angle = 1.1F;
    EXPECT_TRUE(renders_as(lit_by(kPunctualIrradiance * ramp * ramp), scene)) << " at scale " << scale;
    spot.outer_angle = 0.8F;
    EXPECT_TRUE(renders_as(lit_by(0), scene)) << " at scale " << scale;
  }
}

TEST_P(OnDevice, ADirectionalLightGivesItsLuxTimesTheCosine) {
  for (const float scale : kScales) {
    Scene scene = speck_of_plane(scale);
    scene.lights = {{LightType::kDirectional, shapes::looking_at({3, 4, 0}, {0, 0, 0}), {1, 2, 3}}};
    EXPECT_TRUE(renders_as(lit_by({0.8, 1.6, 2.4}), scene)) << " at scale " << scale;
  }
}

TEST_P(OnDevice, AnEnvironmentLightsAPlaneFromItsUpperHalf) {
  // Radiance a + b y gives π (a + 2b/3), and what varies as the sine of longitude cancels.
  Image map = {16, 128, {}};
  for (std::uint32_t row = 0; row < map.height; ++row) {
    const auto up = float(std::cos(pi * (row + 0.5) / map.height));
    for (std::uint32_t column = 0; column < map.width; ++column) {
      map.pixels.push_back({1 + up, 1 - up, float(1 + std::sin(2 * pi * column / map.width))});
    }
  }
  for (const float scale : kScales) {
    Scene scene = speck_of_plane(scale);
    scene.environment = map;
    EXPECT_TRUE(renders_as(lit_by({pi * 5 / 3, pi / 3, pi}), scene)) << " at scale " << scale;
  }
}

TEST_P(OnDevice, ASceneFarFromTheOriginKeepsItsLightAndShadow) {
  Scene scene = speck_of_plane(1);
  scene.lights = {punctual_light(LightType::kPoint, 1), {LightType::kPoint, shapes::placement({-1, 1, 0})}};
  shapes::add(scene, ground(0.002F), matte(kBlack), {shapes::placement({-0.005F, 0.005F, 0})});
  const auto move = [](auto& things) {
    for (auto& thing : things) {
      for (size_t axis = 12; axis < 15; ++axis) thing.transform[axis] += 6.4e6;
    }
  };
  move(scene.instances);
  move(scene.lights);
  move(scene.cameras);
  EXPECT_TRUE(renders_as(lit_by(kPunctualIrradiance), scene));
}

}  // namespace
}  // namespace cistern::test
