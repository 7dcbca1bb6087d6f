#include <tbb/parallel_for.h>

#include <numeric>

#include "kernel/world/light.h"
#include "scene/compiled_scene.h"
#include "scene/convert.h"
#include "scene/environment.h"
#include "scene/light_tree.h"
#include "scene/tables.h"

namespace cistern {
namespace {

using kernel::float3;
using kernel::kPi;
using kernel::LightKind;
using kernel::uint;

/// What sampling needs to know of the lights, beside their records.
struct Survey {
  std::vector<double> irradiances;  ///< of the distant lights
  std::vector<double> powers;       ///< of the local ones
  std::vector<LightBound> bounds;
};

kernel::Light record(LightKind kind, float3 position, float3 first, float3 second, float3 emission) {
  return {position, uint(kind), first, 0, second, kernel::kNone, emission, kernel::kNone};
}

void add_distant_lights(const Scene& scene, CompiledScene& compiled, Survey& survey) {
  const auto zero = float3(0);
  const double integral = scene.environment ? compile_environment(*scene.environment, compiled) : 0;
  if (integral > 0) {
    const float3 turn = {std::cos(scene.environment_rotation), std::sin(scene.environment_rotation), 0};
    compiled.lights.push_back(record(LightKind::kEnvironment, zero, {float(1 / integral), 0, 0}, turn, zero));
    survey.irradiances.push_back(integral / 2);
    compiled.has_large_lights = true;
  } else {
    compiled.scalars.environment_width = 0;
  }
  for (const Light& light : scene.lights) {
    const auto lux = to_kernel(light.intensity);
    if (light.type != LightType::kDirectional || largest(lux) <= 0) continue;
    compiled.lights.push_back(record(LightKind::kDirectional, zero, -forward_of(light.transform), zero, lux));
    survey.irradiances.push_back(brightness(lux));
  }
}

void add_point_lights(const Scene& scene, CompiledScene& compiled, Survey& survey) {
  for (const Light& light : scene.lights) {
    const auto candela = to_kernel(light.intensity);
    if (light.type == LightType::kDirectional || largest(candela) <= 0) continue;
    const bool spot = light.type == LightType::kSpot;
    const auto position = placed(light.transform, {}, compiled.shift);
    const auto axis = spot ? forward_of(light.transform) : float3(0);
    const float edge = spot ? std::cos(light.outer_angle) : -1;
    const float ramp = 1 / std::max(std::cos(light.inner_angle) - edge, 1e-3F);
    const float3 falloff = {spot ? -edge * ramp : 1, 1 / light.range, 0};
    compiled.lights.push_back(record(LightKind::kPoint, position, axis * ramp, falloff, candela));
    survey.powers.push_back(2 * kPi * (1 - edge) * brightness(candela));
    survey.bounds.push_back({position, 0, axis, edge, brightness(candela), uint(survey.bounds.size())});
  }
}

/// An estimate. It never says that a textured triangle is dark, since it may have missed a bright texel.
float mean_brightness(const kernel::World& world, const kernel::Light& light) {
  constexpr uint kPoints = 32;
  if ((light.traits & kernel::kLightTextured) == 0) return brightness(light.emission);
  float sum = 0;
  for (uint i = 0; i < kPoints; ++i) {
    sum += brightness(triangle_emission(world, light, uniform_triangle(kernel::sobol_point(i, light.triangle))));
  }
  return sum / kPoints + brightness(light.emission) * 1e-3F;
}

kernel::Light triangle_light(const kernel::TreeTriangle& face, const kernel::Material& material) {
  auto light = record(LightKind::kTriangle, face.a, face.b - face.a, face.c - face.a, material.emission);
  light.instance = face.instance;
  light.triangle = face.triangle;
  light.traits |= (face.flags & kernel::kMirrored) != 0 ? kernel::kLightBack : kernel::kLightFront;
  if ((face.flags & kernel::kDoubleSided) != 0) light.traits |= kernel::kLightFront | kernel::kLightBack;
  if ((face.flags & kernel::kSeeThrough) != 0) light.traits |= kernel::kLightSeeThrough;
  if (material.emission_texture != kernel::kNone) light.traits |= kernel::kLightTextured;
  if ((face.flags & kernel::kUnlit) != 0) light.traits |= kernel::kLightTextured | kernel::kLightUnlit;
  return light;
}

void add_triangle_lights(CompiledScene& compiled, Survey& survey) {
  for (const kernel::TreeTriangle& face : compiled.faces) {
    if ((face.flags & kernel::kEmits) == 0) continue;
    kernel::Instance& instance = compiled.instances[face.instance];
    instance.light_offset = uint(compiled.lights.size()) - face.triangle;
    compiled.lights.push_back(triangle_light(face, compiled.materials[instance.material]));
  }

  const size_t distant = survey.irradiances.size();
  const size_t first = survey.bounds.size();
  survey.bounds.resize(compiled.lights.size() - distant);
  survey.powers.resize(survey.bounds.size());
  const auto world = compiled.host_world();
  tbb::parallel_for(first, survey.bounds.size(), [&](size_t i) {
    const kernel::Light& light = compiled.lights[distant + i];
    const auto normal = cross(light.first, light.second);
    const float front = (light.traits & kernel::kLightFront) != 0 ? 1 : 0;
    const float back = (light.traits & kernel::kLightBack) != 0 ? 1 : 0;
    const auto middle = (light.first + light.second) / 3;
    const float radius = std::max({length(middle), length(light.first - middle), length(light.second - middle)});
    const float intensity = mean_brightness(world, light) * safe_length(normal) / 2;
    survey.bounds[i] = {
        light.position + middle, radius, unit_or(normal, float3(0)) * (front - back), 0, intensity, uint(i)};
    survey.powers[i] = kPi * intensity * (front + back);
  });
  for (const LightBound& light : survey.bounds)
    compiled.has_large_lights |= light.radius > compiled.bounds.radius / 200;
}

/// Makes the distribution of the lights from `first` on, which get `share` of all samples.
void distribute(const std::vector<double>& weights, size_t first, float share, CompiledScene& compiled) {
  write_distribution(weights, compiled.light_totals.data() + first);
  for (size_t i = first; i < first + weights.size(); ++i) {
    const uint width = compiled.light_totals[i] - (i > first ? compiled.light_totals[i - 1] : 0);
    compiled.lights[i].chance = share * float(width) / float(kernel::kDistributionTotal);
  }
}

float variance_about(const kernel::LightCluster& root, const std::vector<LightBound>& lights) {
  double sum = 0;
  for (const LightBound& light : lights)
    sum += double{light.intensity} * kernel::square(length(light.centre - root.centre));
  return root.intensity > 0 ? float(sum / root.intensity) : 0;
}

}  // namespace

void compile_lights(const Scene& scene, CompiledScene& compiled) {
  Survey survey;
  add_distant_lights(scene, compiled, survey);
  add_point_lights(scene, compiled, survey);
  add_triangle_lights(compiled, survey);

  kernel::World& world = compiled.scalars;
  world.distant_lights = uint(survey.irradiances.size());
  world.local_lights = uint(survey.powers.size());
  world.distant_share = world.local_lights == 0 ? 1 : world.distant_lights == 0 ? 0 : 0.5F;
  compiled.light_totals.resize(compiled.lights.size());
  distribute(survey.irradiances, 0, world.distant_share, compiled);
  distribute(survey.powers, world.distant_lights, 1 - world.distant_share, compiled);
  compiled.light_tree = build_light_tree(survey.bounds);
  if (world.local_lights > 0) world.light_variance = variance_about(compiled.light_tree[0], survey.bounds);
}

}  // namespace cistern
